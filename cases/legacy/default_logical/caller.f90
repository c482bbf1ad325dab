module default_logical
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

contains

  subroutine pass_flags(number, bits) bind(c)
    integer(c_int), intent(in) :: number
    integer(c_int), intent(out) :: bits(2)
    external :: peek

    call peek(number > 0, bits(1))
    call peek(number < 0, bits(2))
  end subroutine pass_flags

end module default_logical
