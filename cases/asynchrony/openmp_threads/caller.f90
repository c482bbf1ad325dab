module openmp_threads
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize, device_to_host
  use cuda_stream_calls, only: cuda_memcpy_async, cuda_stream_create, cuda_stream_destroy, non_blocking
  use scale_calls, only: launch_scale, to_device
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: stream, part
    integer(c_int) :: own, first
    integer(c_size_t) :: bytes

    bytes = n/4*c_sizeof(factor)
    status = 0
    !$omp parallel do num_threads(4) private(stream, part, own) reduction(max:status)
    do first = 1, n, n/4
      own = cuda_stream_create(stream, non_blocking)
      if (own == 0) own = to_device(x(first), n/4, part)
      if (own == 0) own = launch_scale(part, factor, n/4, stream)
      if (own == 0) own = cuda_memcpy_async(c_loc(x(first)), part, bytes, device_to_host, stream)
      if (own == 0) own = cuda_stream_synchronize(stream)
      status = max(status, own, cuda_free(part), cuda_stream_destroy(stream))
    end do
  end function scale_array

end module openmp_threads
