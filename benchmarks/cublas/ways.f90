module cublas_ways
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, cuda_stream_synchronize, device_to_host, host_to_device
  use cublas_handles, only: cublas_create
  implicit none
  private

  interface
    integer(c_int) function dgemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) bind(c, &
        name="cublasDgemm_v2")
      import
      implicit none
      type(c_ptr), value :: handle, a, b, c
      integer(c_int), value :: op_a, op_b, m, n, k, lda, ldb, ldc
      real(c_double), intent(in) :: alpha, beta
    end function dgemm
  end interface

contains

  integer(c_int) function start_cublas(handle) result(status) bind(c)
    type(c_ptr), intent(out) :: handle

    status = cublas_create(handle)
  end function start_cublas

  integer(c_int) function on_resident(handle, n, a, b, c) result(status) bind(c)
    type(c_ptr), value :: handle, a, b, c
    integer(c_int), value :: n

    status = dgemm(handle, 0, 0, n, n, n, 1.0_c_double, a, n, b, n, 0.0_c_double, c, n)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function on_resident

  ! The device memory is kept between calls.
  integer(c_int) function with_copies(handle, n, a, b, c, on_a, on_b, on_c) result(status) bind(c)
    type(c_ptr), value :: handle, a, b, c, on_a, on_b, on_c
    integer(c_int), value :: n
    integer(c_size_t) :: bytes

    bytes = 8*int(n, c_size_t)*n
    status = cuda_memcpy(on_a, a, bytes, host_to_device)
    if (status == 0) status = cuda_memcpy(on_b, b, bytes, host_to_device)
    if (status == 0) status = on_resident(handle, n, on_a, on_b, on_c)
    if (status == 0) status = cuda_memcpy(c, on_c, bytes, device_to_host)
  end function with_copies

end module cublas_ways
