module cublas_stream
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize
  use cuda_stream_calls, only: cuda_stream_create, cuda_stream_destroy, non_blocking
  use scale_calls, only: from_device, launch_pause, launch_scale, to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function cublas_set_stream(handle, stream) bind(c, name="cublasSetStream_v2")
      import
      implicit none
      type(c_ptr), value :: handle, stream
    end function cublas_set_stream

    integer(c_int) function cublas_dcopy(handle, n, x, incx, y, incy) bind(c, name="cublasDcopy_v2")
      import
      implicit none
      type(c_ptr), value :: handle, x, y
      integer(c_int), value :: n, incx, incy
    end function cublas_dcopy
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: handle, stream, device_x, copy

    status = max(cublas_create(handle), cuda_stream_create(stream, non_blocking))
    if (status == 0) status = max(to_device(x, n, device_x), to_device(x, n, copy))
    if (status == 0) status = cublas_set_stream(handle, stream)
    ! The first call loads the library's kernel, which may wait for the whole GPU.
    if (status == 0) status = cublas_dcopy(handle, n, copy, 1, device_x, 1)
    if (status == 0) status = launch_pause(stream)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = cublas_dcopy(handle, n, device_x, 1, copy, 1)
    if (status == 0) status = cuda_stream_synchronize(stream)
    if (status == 0) status = from_device(copy, x, n)
    if (status == 0) status = max(cuda_free(device_x), cublas_destroy(handle), cuda_stream_destroy(stream))
  end function scale_array

end module cublas_stream
