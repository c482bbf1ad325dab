module mapped_case
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_stream_synchronize
  use cuda_stream_calls, only: cuda_free_host
  use scale_calls, only: launch_pause, launch_scale
  implicit none
  private

  interface
    integer(c_int) function cuda_host_alloc(address, bytes, flags) bind(c, name="cudaHostAlloc")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
      integer(c_int), value :: flags
    end function cuda_host_alloc

    integer(c_int) function device_pointer_of(device, host, flags) bind(c, name="cudaHostGetDevicePointer")
      import
      implicit none
      type(c_ptr), intent(out) :: device
      type(c_ptr), value :: host
      integer(c_int), value :: flags
    end function device_pointer_of
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: mapped = 2
    type(c_ptr) :: host_x, device_x
    real(c_double), pointer :: shared(:)

    status = cuda_host_alloc(host_x, n*c_sizeof(factor), mapped)
    if (status == 0) status = device_pointer_of(device_x, host_x, 0)
    if (status /= 0) return
    call c_f_pointer(host_x, shared, [n])
    shared = x
    status = launch_pause(c_null_ptr)
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    x = shared
    if (status == 0) status = cuda_free_host(host_x)
  end function scale_array

end module mapped_case
