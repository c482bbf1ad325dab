module late_errors
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_intptr_t, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_malloc, cuda_stream_synchronize
  use scale_calls, only: launch_pause, launch_scale
  implicit none
  private

contains

  subroutine launch_on_nothing(statuses) bind(c)
    integer(c_int), intent(out) :: statuses(3)
    type(c_ptr) :: nowhere, address

    ! The first page is never mapped.
    nowhere = transfer(256_c_intptr_t, nowhere)
    statuses(1) = launch_pause(c_null_ptr)
    if (statuses(1) == 0) statuses(1) = launch_scale(nowhere, 2.0_c_double, 1, c_null_ptr)
    statuses(2) = cuda_stream_synchronize(c_null_ptr)
    statuses(3) = cuda_malloc(address, 8_c_size_t)
  end subroutine launch_on_nothing

end module late_errors
