! Unlike the other libraries' handles, a cuFFT plan is an int.
module cufft_plans
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private
  public :: cufft_plan_1d, cufft_destroy

  interface
    integer(c_int) function cufft_plan_1d(plan, n, transform, batch) bind(c, name="cufftPlan1d")
      import
      implicit none
      integer(c_int), intent(out) :: plan
      integer(c_int), value :: n, transform, batch
    end function cufft_plan_1d

    integer(c_int) function cufft_destroy(plan) bind(c, name="cufftDestroy")
      import
      implicit none
      integer(c_int), value :: plan
    end function cufft_destroy
  end interface

end module cufft_plans
