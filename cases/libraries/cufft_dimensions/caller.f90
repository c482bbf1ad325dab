module cufft_dimensions
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  use cufft_plans, only: cufft_destroy
  implicit none
  private

  interface
    integer(c_int) function cufft_plan_2d(plan, slow, fast, transform) bind(c, name="cufftPlan2d")
      import
      implicit none
      integer(c_int), intent(out) :: plan
      integer(c_int), value :: slow, fast, transform
    end function cufft_plan_2d

    integer(c_int) function cufft_exec_z2z(plan, from, to, direction) bind(c, name="cufftExecZ2Z")
      import
      implicit none
      integer(c_int), value :: plan, direction
      type(c_ptr), value :: from, to
    end function cufft_exec_z2z
  end interface

contains

  ! The first dimension holds the real and the imaginary part.
  integer(c_int) function transform_field(a) result(status) bind(c)
    integer(c_int), parameter :: nx = 4, ny = 2, z2z = 105, forward = -1
    real(c_double), intent(inout) :: a(2, nx, ny)
    type(c_ptr) :: device_a
    integer(c_int) :: plan

    status = to_device(a, size(a), device_a)
    if (status == 0) status = cufft_plan_2d(plan, ny, nx, z2z)
    if (status == 0) status = cufft_exec_z2z(plan, device_a, device_a, forward)
    if (status == 0) status = from_device(device_a, a, size(a))
    if (status == 0) status = cufft_destroy(plan)
  end function transform_field

end module cufft_dimensions
