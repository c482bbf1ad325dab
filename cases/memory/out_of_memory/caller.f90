module out_of_memory
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_malloc
  use scale_calls, only: scale_on_gpu
  implicit none
  private

  interface
    integer(c_int) function cuda_get_last_error() bind(c, name="cudaGetLastError")
      import
      implicit none
    end function cuda_get_last_error
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: no_memory = 2
    type(c_ptr) :: cache

    ! No card has a pebibyte, so this takes nothing from other jobs.
    status = cuda_malloc(cache, 2_c_size_t**50)
    if (status /= no_memory) return
    if (cuda_get_last_error() /= no_memory) return
    status = scale_on_gpu(x, factor, n)
  end function scale_array

end module out_of_memory
