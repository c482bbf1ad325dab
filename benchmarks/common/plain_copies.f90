! cudaMemcpy from Fortran, as a competent user calls it. Each returns when the data has arrived.
module plain_copies
  use, intrinsic :: iso_c_binding, only: c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, cuda_stream_synchronize, device_to_host, host_to_device
  implicit none
  private
  public :: upload_ordinary, upload_pinned, download_any

contains

  ! From ordinary memory, cudaMemcpy may return while the last bytes are still on their way.
  integer(c_int) function upload_ordinary(device, host, bytes) result(status) bind(c)
    type(c_ptr), value :: device, host
    integer(c_size_t), value :: bytes

    status = cuda_memcpy(device, host, bytes, host_to_device)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function upload_ordinary

  integer(c_int) function upload_pinned(device, host, bytes) result(status) bind(c)
    type(c_ptr), value :: device, host
    integer(c_size_t), value :: bytes

    status = cuda_memcpy(device, host, bytes, host_to_device)
  end function upload_pinned

  integer(c_int) function download_any(device, host, bytes) result(status) bind(c)
    type(c_ptr), value :: device, host
    integer(c_size_t), value :: bytes

    status = cuda_memcpy(host, device, bytes, device_to_host)
  end function download_any

end module plain_copies
