module opaque_handle
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  implicit none
  private

  interface
    type(c_ptr) function scaler_create(factor) bind(c)
      import
      implicit none
      real(c_double), value :: factor
    end function scaler_create

    integer(c_int) function scaler_apply(self, x, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: self
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function scaler_apply

    subroutine scaler_destroy(handle) bind(c)
      import
      implicit none
      type(c_ptr), value :: handle
    end subroutine scaler_destroy
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: scaler

    scaler = scaler_create(factor)
    status = scaler_apply(scaler, x, n)
    call scaler_destroy(scaler)
  end function scale_array

end module opaque_handle
