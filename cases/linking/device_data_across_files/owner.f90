! Owns the device data, together with owner.cu.
module field_owner
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private
  public :: create_field, fetch_and_free_field

  interface
    integer(c_int) function create_field(x, n) bind(c)
      import :: c_double, c_int
      implicit none
      integer(c_int), value :: n
      real(c_double), intent(in) :: x(n)
    end function create_field

    integer(c_int) function fetch_and_free_field(x, n, last_shift) bind(c)
      import :: c_double, c_int
      implicit none
      integer(c_int), value :: n
      real(c_double), intent(out) :: x(n), last_shift
    end function fetch_and_free_field
  end interface

end module field_owner
