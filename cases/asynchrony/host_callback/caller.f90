module host_callback
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_funloc, c_funptr, c_int, c_loc, c_null_ptr, c_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  use scale_calls, only: launch_pause, scale_on_gpu
  implicit none
  private

  type :: job
    real(c_double) :: factor
    real(c_double), pointer :: values(:) => null()
  end type job

  interface
    integer(c_int) function cuda_launch_host_func(stream, callback, data) bind(c, name="cudaLaunchHostFunc")
      import
      implicit none
      type(c_ptr), value :: stream, data
      type(c_funptr), value :: callback
    end function cuda_launch_host_func
  end interface

contains

  subroutine scale_on_host(data) bind(c)
    type(c_ptr), value :: data
    type(job), pointer :: task
    integer :: i

    call c_f_pointer(data, task)
    do i = 1, size(task%values)
      task%values(i) = task%factor*task%values(i)
    end do
  end subroutine scale_on_host

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(job), target, asynchronous :: task

    task%factor = -factor
    task%values => x
    status = scale_on_gpu(x, -1.0_c_double, n)
    if (status == 0) status = launch_pause(c_null_ptr)
    if (status == 0) status = cuda_launch_host_func(c_null_ptr, c_funloc(scale_on_host), c_loc(task))
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    task%factor = 0
  end function scale_array

end module host_callback
