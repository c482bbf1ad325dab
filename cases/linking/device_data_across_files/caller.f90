module device_data_across_files
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use field_owner, only: create_field, fetch_and_free_field
  implicit none
  private

  interface
    integer(c_int) function shift_field(shift, n) bind(c)
      import :: c_double, c_int
      implicit none
      real(c_double), value :: shift
      integer(c_int), value :: n
    end function shift_field
  end interface

contains

  integer(c_int) function shift_on_device(x, n, shift, shifted, last_shift) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), value :: shift
    real(c_double), intent(out) :: shifted(n), last_shift

    status = create_field(x, n)
    if (status == 0) status = shift_field(shift, n)
    if (status == 0) status = fetch_and_free_field(shifted, n, last_shift)
  end function shift_on_device

end module device_data_across_files
