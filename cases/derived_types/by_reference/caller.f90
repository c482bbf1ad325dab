module by_reference
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: work
    integer(c_int) :: first
    integer(c_int) :: count
    real(c_double) :: factor
  end type work

  interface
    integer(c_int) function scale_part(part, x) bind(c)
      import
      implicit none
      type(work), intent(in) :: part
      real(c_double), intent(inout) :: x(*)
    end function scale_part
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = scale_part(work(first=0, count=100, factor=factor), x)
    if (status == 0) status = scale_part(work(first=100, count=n - 100, factor=factor), x)
  end function scale_array

end module by_reference
