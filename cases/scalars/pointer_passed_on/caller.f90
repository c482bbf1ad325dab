module pointer_passed_on
  use, intrinsic :: iso_c_binding, only: c_double, c_ptr
  implicit none
  private

  interface
    real(c_double) function negate_at(address) bind(c)
      import
      implicit none
      type(c_ptr), value :: address
    end function negate_at
  end interface

contains

  real(c_double) function pass_handle_on(handle) bind(c)
    type(c_ptr), intent(in) :: handle

    pass_handle_on = negate_at(handle)
  end function pass_handle_on

end module pointer_passed_on
