module vector_add_kept
  use, intrinsic :: iso_c_binding, only: c_float, c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, cuda_stream_synchronize, device_to_host, host_to_device
  use vector_add_launches, only: add_resident
  implicit none
  private

contains

  integer(c_int) function add_with_kept_buffers(a, b, c, device_a, device_b, device_c, n) result(status) bind(c)
    type(c_ptr), value :: a, b, c, device_a, device_b, device_c
    integer(c_size_t), value :: n

    status = cuda_memcpy(device_a, a, 4*n, host_to_device)
    if (status == 0) status = cuda_memcpy(device_b, b, 4*n, host_to_device)
    if (status == 0) status = add_resident(device_a, device_b, device_c, n, c_null_ptr)
    if (status == 0) status = cuda_memcpy(c, device_c, 4*n, device_to_host)
  end function add_with_kept_buffers

  integer(c_int) function add_and_wait(device_a, device_b, device_c, n) result(status) bind(c)
    type(c_ptr), value :: device_a, device_b, device_c
    integer(c_size_t), value :: n

    status = add_resident(device_a, device_b, device_c, n, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function add_and_wait

  ! As many threads as the module copies with, or one if the compiler has no OpenMP.
  integer(c_int) function count_threads() result(threads) bind(c)
    !$ use omp_lib, only: omp_get_max_threads

    threads = 1
    !$ threads = omp_get_max_threads()
  end function count_threads

  subroutine add_on_all_cores(a, b, c, n) bind(c)
    integer(c_int), intent(in) :: n
    real(c_float), intent(in) :: a(n), b(n)
    real(c_float), intent(inout) :: c(n)
    integer :: i

    !$omp parallel do simd schedule(static)
    do i = 1, n
      c(i) = a(i) + b(i)
    end do
  end subroutine add_on_all_cores

end module vector_add_kept
