module small_by_value
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int
  implicit none
  private

  type, bind(c) :: work
    real(c_float) :: sign
    integer(c_int) :: count
    real(c_double) :: factor
  end type work

  interface
    integer(c_int) function scale_by_value(task, x) bind(c)
      import
      implicit none
      type(work), value :: task
      real(c_double), intent(inout) :: x(*)
    end function scale_by_value
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = scale_by_value(work(-1, n, -factor), x)
  end function scale_array

end module small_by_value
