module default_arguments
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_malloc, host_to_device
  use scale_calls, only: from_device, launch_scale
  implicit none
  private

  interface
    integer(c_int) function copy_async(to, from, bytes, kind, stream) bind(c, name="cudaMemcpyAsync")
      import
      implicit none
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: kind
      type(c_ptr), value :: stream
    end function copy_async
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: device_x

    status = cuda_malloc(device_x, n*c_sizeof(factor))
    if (status == 0) status = copy_async(device_x, c_loc(x), n*c_sizeof(factor), host_to_device, c_null_ptr)
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module default_arguments
