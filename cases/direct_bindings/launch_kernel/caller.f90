module launch_kernel
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t
  use scale_calls, only: from_device, to_device
  implicit none
  private

  type, bind(c) :: dim3
    integer(c_int) :: x, y, z
  end type dim3

  interface
    type(c_ptr) function scale_kernel_address() bind(c)
      import
      implicit none
    end function scale_kernel_address

    integer(c_int) function launch(kernel, grid, block, arguments, shared, stream) bind(c, name="cudaLaunchKernel")
      import
      implicit none
      type(c_ptr), value :: kernel, stream
      type(dim3), value :: grid, block
      type(c_ptr), intent(in) :: arguments(*)
      integer(c_size_t), value :: shared
    end function launch
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr), target :: device_x
    real(c_double), target :: multiplier
    type(c_ptr) :: arguments(2)

    multiplier = factor
    status = to_device(x, n, device_x)
    arguments = [c_loc(device_x), c_loc(multiplier)]
    if (status == 0) status = launch(scale_kernel_address(), dim3(1, 1, 1), dim3(n, 1, 1), arguments, 0_c_size_t, &
        c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module launch_kernel
