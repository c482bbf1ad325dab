program rank_to_gpu
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  use program_data, only: print_results, read_arguments
  use mpi, only: mpi_comm_rank, mpi_comm_split_type, mpi_comm_type_shared, mpi_comm_world, mpi_finalize, &
      mpi_info_null, mpi_init
  implicit none

  interface
    integer(c_int) function cuda_get_device_count(count) bind(c, name="cudaGetDeviceCount")
      import
      implicit none
      integer(c_int), intent(out) :: count
    end function cuda_get_device_count

    integer(c_int) function cuda_set_device(device) bind(c, name="cudaSetDevice")
      import
      implicit none
      integer(c_int), value :: device
    end function cuda_set_device

    integer(c_int) function scale_on_device(device, x, factor, n) bind(c)
      import
      implicit none
      integer(c_int), value :: device, n
      type(c_ptr), value :: x
      real(c_double), value :: factor
    end function scale_on_device
  end interface

  real(c_double) :: factor, x(8)
  type(c_ptr) :: device_x
  integer :: rank, node, local_rank, error
  integer(c_int) :: status, count, first, device

  call mpi_init(error)
  call mpi_comm_rank(mpi_comm_world, rank, error)
  call mpi_comm_split_type(mpi_comm_world, mpi_comm_type_shared, 0, mpi_info_null, node, error)
  call mpi_comm_rank(node, local_rank, error)
  call read_arguments(factor, x)
  first = 4*rank + 1
  status = cuda_get_device_count(count)
  device = mod(local_rank, max(count, 1))
  if (status == 0) status = cuda_set_device(device)
  if (status == 0) status = to_device(x(first), 4, device_x)
  if (status == 0) status = scale_on_device(device, device_x, factor, 4)
  if (status == 0) status = from_device(device_x, x(first), 4)
  call print_results(status, first, x(first:first + 3))
  call mpi_finalize(error)
end program rank_to_gpu
