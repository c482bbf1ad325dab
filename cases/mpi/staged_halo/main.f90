program staged_halo
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, cuda_stream_synchronize, device_to_host, host_to_device
  use cuda_stream_calls, only: cuda_malloc_host, cuda_memcpy_async
  use scale_calls, only: from_device, launch_pause, launch_scale, to_device
  use program_data, only: print_results, read_arguments
  use mpi, only: mpi_comm_rank, mpi_comm_world, mpi_double_precision, mpi_finalize, mpi_init, mpi_sendrecv_replace, &
      mpi_status_ignore
  implicit none

  real(c_double) :: factor, x(8)
  real(c_double), pointer, contiguous, asynchronous :: halo(:)
  type(c_ptr) :: device_x, pinned
  integer :: rank, error
  integer(c_int) :: status

  call mpi_init(error)
  call mpi_comm_rank(mpi_comm_world, rank, error)
  call read_arguments(factor, x)
  if (cuda_malloc_host(pinned, 32_c_size_t) /= 0) error stop "cudaMallocHost failed"
  call c_f_pointer(pinned, halo, [4])
  halo = 0
  ! Each rank computes its neighbour's half.
  status = to_device(x(4*(1 - rank) + 1), 4, device_x)
  if (status == 0) status = launch_pause(c_null_ptr)
  if (status == 0) status = launch_scale(device_x, factor, 4, c_null_ptr)
  if (status == 0) status = cuda_memcpy_async(pinned, device_x, 32_c_size_t, device_to_host, c_null_ptr)
  if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  call mpi_sendrecv_replace(halo, 4, mpi_double_precision, 1 - rank, 0, 1 - rank, 0, mpi_comm_world, &
      mpi_status_ignore, error)
  if (status == 0) status = cuda_memcpy(device_x, pinned, 32_c_size_t, host_to_device)
  if (status == 0) status = from_device(device_x, x, 4)
  call print_results(status, 4*rank + 1, x(:4))
  call mpi_finalize(error)
end program staged_halo
