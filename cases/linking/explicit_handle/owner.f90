! Owns the device data. Other modules get at it through the handle.
module handle_owner
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  implicit none
  private
  public :: field, field_handle, create_field, fetch_and_free_field

  type, bind(c) :: field_handle
    type(c_ptr) :: values, last_shift
    integer(c_int) :: n
  end type field_handle

  type(field_handle) :: field

  interface
    integer(c_int) function create_field(handle, x, n) bind(c)
      import :: c_double, c_int, field_handle
      implicit none
      type(field_handle), intent(out) :: handle
      integer(c_int), value :: n
      real(c_double), intent(in) :: x(n)
    end function create_field

    integer(c_int) function fetch_and_free_field(handle, x, last_shift) bind(c)
      import :: c_double, c_int, field_handle
      implicit none
      type(field_handle), intent(in) :: handle
      real(c_double), intent(out) :: x(*)
      real(c_double), intent(out) :: last_shift
    end function fetch_and_free_field
  end interface

end module handle_owner
