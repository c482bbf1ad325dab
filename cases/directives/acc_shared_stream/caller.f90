module acc_shared_stream
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr
  use scale_calls, only: launch_pause, launch_scale
  implicit none
  private

  interface
    type(c_ptr) function acc_get_cuda_stream(queue) bind(c)
      import
      implicit none
      integer(c_int), value :: queue
    end function acc_get_cuda_stream
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: stream
    integer :: i

    !$acc data copy(x)
    !$acc parallel loop async(1)
    do i = 1, n
      x(i) = -x(i)
    end do
    stream = acc_get_cuda_stream(1)
    status = launch_pause(stream)
    !$acc host_data use_device(x)
    if (status == 0) status = launch_scale(c_loc(x), -factor, n, stream)
    !$acc end host_data
    !$acc wait(1)
    !$acc end data
  end function scale_array

end module acc_shared_stream
