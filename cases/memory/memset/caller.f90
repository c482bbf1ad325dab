module memset
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr, c_size_t, c_sizeof
  use scale_calls, only: from_device, to_device
  implicit none
  private

  interface
    integer(c_int) function cuda_memset(address, byte, bytes) bind(c, name="cudaMemset")
      import
      implicit none
      type(c_ptr), value :: address
      integer(c_int), value :: byte
      integer(c_size_t), value :: bytes
    end function cuda_memset
  end interface

contains

  integer(c_int) function clear_array(n, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x

    status = to_device(x, n, device_x)
    if (status == 0) status = cuda_memset(device_x, 0, n*c_sizeof(x(1)))
    if (status == 0) status = from_device(device_x, x, n)
  end function clear_array

end module memset
