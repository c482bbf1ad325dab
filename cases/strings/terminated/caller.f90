module terminated
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_null_char
  implicit none
  private

  interface
    integer(c_int) function scale_if_named(name, x, factor, n) bind(c)
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_if_named
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    character(len=32) :: kernel

    kernel = "scale"
    status = scale_if_named(trim(kernel)//c_null_char, x, factor, n)
  end function scale_array

end module terminated
