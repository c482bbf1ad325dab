module error_per_thread
  use, intrinsic :: iso_c_binding, only: c_int
  use omp_lib, only: omp_get_thread_num
  implicit none
  private

  interface
    integer(c_int) function cuda_set_device(device) bind(c, name="cudaSetDevice")
      import
      implicit none
      integer(c_int), value :: device
    end function cuda_set_device

    integer(c_int) function cuda_get_last_error() bind(c, name="cudaGetLastError")
      import
      implicit none
    end function cuda_get_last_error
  end interface

contains

  subroutine fail_in_one_thread(errors) bind(c)
    integer(c_int), intent(out) :: errors(0:1)
    integer(c_int) :: ignored

    errors = -1
    !$omp parallel num_threads(2) private(ignored)
    if (omp_get_thread_num() == 1) ignored = cuda_set_device(9999)
    !$omp barrier
    errors(omp_get_thread_num()) = cuda_get_last_error()
    !$omp end parallel
  end subroutine fail_in_one_thread

end module error_per_thread
