module driver_memory
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free
  use scale_calls, only: from_device, launch_scale
  implicit none
  private

  interface
    integer(c_int) function cu_mem_alloc(address, bytes) bind(c, name="cuMemAlloc_v2")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
    end function cu_mem_alloc

    integer(c_int) function cu_memcpy_h_to_d(to, from, bytes) bind(c, name="cuMemcpyHtoD_v2")
      import
      implicit none
      type(c_ptr), value :: to
      real(c_double), intent(in) :: from(*)
      integer(c_size_t), value :: bytes
    end function cu_memcpy_h_to_d
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x

    ! The driver API needs a current context, and shares the runtime's.
    status = cuda_free(c_null_ptr)
    if (status == 0) status = cu_mem_alloc(device_x, n*c_sizeof(factor))
    if (status == 0) status = cu_memcpy_h_to_d(device_x, x, n*c_sizeof(factor))
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module driver_memory
