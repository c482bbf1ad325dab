module class_by_value
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t, c_loc, c_ptr
  implicit none
  private

  type, bind(c) :: span
    type(c_ptr) :: values
    integer(c_int64_t) :: count
  end type span

  interface
    integer(c_int) function scale_span(s, factor) bind(c)
      import
      implicit none
      type(span), value :: s
      real(c_double), value :: factor
    end function scale_span
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(span) :: whole

    whole%values = c_loc(x)
    whole%count = n
    status = scale_span(whole, factor)
  end function scale_array

end module class_by_value
