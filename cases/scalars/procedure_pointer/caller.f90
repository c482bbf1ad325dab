module procedure_pointer
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_funloc, c_funptr, c_int, c_loc, c_ptr
  implicit none
  private

  interface
    integer(c_int) function scale_by_callback(x, n, callback, context) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
      type(c_funptr), value :: callback
      type(c_ptr), value :: context
    end function scale_by_callback
  end interface

contains

  real(c_double) function choose_factor(part, context) bind(c)
    integer(c_int), value :: part
    type(c_ptr), value :: context
    real(c_double), pointer :: factors(:)

    call c_f_pointer(context, factors, [2])
    choose_factor = factors(merge(2, 1, part == 2))
  end function choose_factor

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), target :: factors(2)

    factors = [0.0_c_double, factor]
    status = scale_by_callback(x, n, c_funloc(choose_factor), c_loc(factors))
  end function scale_array

end module procedure_pointer
