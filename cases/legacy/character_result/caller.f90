module character_result
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

contains

  subroutine name_device(number, codes) bind(c)
    integer(c_int), intent(in) :: number
    integer(c_int), intent(out) :: codes(8)
    character(len=8), external :: devnam
    character(len=8) :: name
    integer :: i

    name = devnam(number)
    do i = 1, 8
      codes(i) = iachar(name(i:i))
    end do
  end subroutine name_device

end module character_result
