module in_a_structure
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_null_char
  implicit none
  private

  type, bind(c) :: field
    character(kind=c_char) :: name(8)
    real(c_double) :: factor
  end type field

  interface
    integer(c_int) function scale_field(described, x, n) bind(c)
      import
      implicit none
      type(field), intent(in) :: described
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function scale_field
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(field) :: density

    density%name = transfer("density"//c_null_char, density%name)
    density%factor = factor
    status = scale_field(density, x, n)
  end function scale_array

end module in_a_structure
