module pinned_case
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_ptr, c_sizeof
  use cuda_stream_calls, only: cuda_free_host, cuda_malloc_host
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: address
    real(c_double), pointer :: pinned(:)

    status = cuda_malloc_host(address, n*c_sizeof(factor))
    if (status /= 0) return
    call c_f_pointer(address, pinned, [n])
    pinned = x
    status = scale_on_gpu(pinned, factor, n)
    x = pinned
    if (status == 0) status = cuda_free_host(address)
  end function scale_array

end module pinned_case
