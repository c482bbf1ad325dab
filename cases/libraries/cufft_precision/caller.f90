module cufft_precision
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr
  use scale_calls, only: from_device, launch_scale, to_device
  use cufft_plans, only: cufft_destroy, cufft_plan_1d
  implicit none
  private

  integer(c_int), parameter :: transform = 105, forward = -1, inverse = 1

  interface
    integer(c_int) function execute(plan, from, to, direction) bind(c, name="cufftExecZ2Z")
      import
      implicit none
      integer(c_int), value :: plan, direction
      type(c_ptr), value :: from, to
    end function execute
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: length = 4
    type(c_ptr) :: device_x
    integer(c_int) :: plan

    status = to_device(x, n, device_x)
    if (status == 0) status = cufft_plan_1d(plan, length, transform, n/2/length)
    if (status == 0) status = execute(plan, device_x, device_x, forward)
    if (status == 0) status = execute(plan, device_x, device_x, inverse)
    if (status == 0) status = launch_scale(device_x, factor/length, n, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = cufft_destroy(plan)
  end function scale_array

end module cufft_precision
