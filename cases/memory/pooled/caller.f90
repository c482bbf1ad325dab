module pooled
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_stream_synchronize, device_to_host, host_to_device
  use cuda_stream_calls, only: cuda_memcpy_async, cuda_stream_create, cuda_stream_destroy, non_blocking
  use scale_calls, only: launch_scale
  implicit none
  private

  interface
    integer(c_int) function cuda_malloc_async(address, bytes, stream) bind(c, name="cudaMallocAsync")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream
    end function cuda_malloc_async

    integer(c_int) function cuda_free_async(address, stream) bind(c, name="cudaFreeAsync")
      import
      implicit none
      type(c_ptr), value :: address, stream
    end function cuda_free_async
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: stream, device_x
    integer(c_size_t) :: bytes

    bytes = n*c_sizeof(factor)
    status = cuda_stream_create(stream, non_blocking)
    if (status == 0) status = cuda_malloc_async(device_x, bytes, stream)
    if (status == 0) status = cuda_memcpy_async(device_x, c_loc(x), bytes, host_to_device, stream)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = cuda_memcpy_async(c_loc(x), device_x, bytes, device_to_host, stream)
    if (status == 0) status = cuda_free_async(device_x, stream)
    if (status == 0) status = cuda_stream_synchronize(stream)
    if (status == 0) status = cuda_stream_destroy(stream)
  end function scale_array

end module pooled
