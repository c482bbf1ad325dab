module pointer_component
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr
  implicit none
  private

  type, bind(c) :: vector
    integer(c_int) :: length
    type(c_ptr) :: values
  end type vector

  interface
    integer(c_int) function scale_vector(v, factor) bind(c)
      import
      implicit none
      type(vector), intent(in) :: v
      real(c_double), value :: factor
    end function scale_vector
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(vector) :: v

    v%length = n
    v%values = c_loc(x)
    status = scale_vector(v, factor)
  end function scale_array

end module pointer_component
