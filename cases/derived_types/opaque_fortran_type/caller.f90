module opaque_fortran_type
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_loc, c_ptr
  implicit none
  private

  type :: model
    real(c_double), allocatable :: factors(:)
  end type model

  interface
    integer(c_int) function scale_for_model(x, n, object) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
      type(c_ptr), value :: object
    end function scale_for_model
  end interface

contains

  real(c_double) function model_factor(object) bind(c)
    type(c_ptr), value :: object
    type(model), pointer :: m

    call c_f_pointer(object, m)
    model_factor = m%factors(2)
  end function model_factor

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(model), target :: m

    allocate (m%factors(2))
    m%factors = [0.0_c_double, factor]
    status = scale_for_model(x, n, c_loc(m))
  end function scale_array

end module opaque_fortran_type
