module zero_size
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function clear_on_gpu(x, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function clear_on_gpu
  end interface

contains

  integer(c_int) function clear_array(n, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(inout) :: x(n)

    status = clear_on_gpu(x, n)
  end function clear_array

end module zero_size
