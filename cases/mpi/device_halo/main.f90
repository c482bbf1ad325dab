program device_halo
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_null_ptr, c_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  use scale_calls, only: from_device, launch_scale, to_device
  use program_data, only: print_results, read_arguments
  use mpi, only: mpi_comm_rank, mpi_comm_world, mpi_double_precision, mpi_finalize, mpi_init, mpi_sendrecv, &
      mpi_status_ignore
  implicit none

  interface
    integer(c_int) function mpi_needs_host_memory() bind(c)
      import
      implicit none
    end function mpi_needs_host_memory
  end interface

  real(c_double) :: factor, x(8)
  real(c_double), pointer, contiguous :: sent(:), received(:)
  type(c_ptr) :: edge, halo
  integer :: rank, error
  integer(c_int) :: status

  call mpi_init(error)
  call mpi_comm_rank(mpi_comm_world, rank, error)
  call read_arguments(factor, x)
  ! Each rank computes its neighbour's half.
  status = max(to_device(x(4*(1 - rank) + 1), 4, edge), to_device(x, 4, halo))
  if (status == 0) status = launch_scale(edge, factor, 4, c_null_ptr)
  if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  if (status /= 0) error stop "CUDA failed"
  if (mpi_needs_host_memory() /= 0) then
    print "(a)", "skip this MPI does not say that it is CUDA-aware"
  else
    call c_f_pointer(edge, sent, [4])
    call c_f_pointer(halo, received, [4])
    call mpi_sendrecv(sent, 4, mpi_double_precision, 1 - rank, 0, received, 4, mpi_double_precision, 1 - rank, 0, &
        mpi_comm_world, mpi_status_ignore, error)
    status = from_device(halo, x, 4)
    call print_results(status, 4*rank + 1, x(:4))
  end if
  call mpi_finalize(error)
end program device_halo
