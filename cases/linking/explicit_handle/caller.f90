module explicit_handle
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use handle_owner, only: create_field, fetch_and_free_field, field, field_handle
  implicit none
  private

  interface
    integer(c_int) function shift_field(handle, shift) bind(c)
      import :: c_double, c_int, field_handle
      implicit none
      type(field_handle), intent(in) :: handle
      real(c_double), value :: shift
    end function shift_field
  end interface

contains

  integer(c_int) function shift_on_device(x, n, shift, shifted, last_shift) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), value :: shift
    real(c_double), intent(out) :: shifted(n), last_shift

    status = create_field(field, x, n)
    if (status == 0) status = shift_field(field, shift)
    if (status == 0) status = fetch_and_free_field(field, shifted, last_shift)
  end function shift_on_device

end module explicit_handle
