module rejected_addresses
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_loc, c_ptr
  implicit none
  private

  interface
    integer(c_int) function scale_at(address, factor, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: address
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_at
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    real(c_double), pointer :: view(:)

    call c_f_pointer(c_loc(x), view, [n])
    status = scale_at(c_loc(view), factor, n)
  end function scale_array

end module rejected_addresses
