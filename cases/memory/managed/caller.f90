module managed_case
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize
  use scale_calls, only: launch_scale
  implicit none
  private

  interface
    integer(c_int) function cuda_malloc_managed(address, bytes, flags) bind(c, name="cudaMallocManaged")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
      integer(c_int), value :: flags
    end function cuda_malloc_managed
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: attach_global = 1
    type(c_ptr) :: address
    real(c_double), pointer :: managed(:)

    status = cuda_malloc_managed(address, n*c_sizeof(factor), attach_global)
    if (status /= 0) return
    call c_f_pointer(address, managed, [n])
    managed = x
    status = launch_scale(address, factor, n, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    x = managed
    if (status == 0) status = cuda_free(address)
  end function scale_array

end module managed_case
