module padded
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    subroutine name_device(number, buffer, length) bind(c)
      import
      implicit none
      integer(c_int), value :: number, length
      character(kind=c_char), intent(out) :: buffer(*)
    end subroutine name_device
  end interface

contains

  integer(c_int) function length_of_name(number) result(length) bind(c)
    integer(c_int), intent(in) :: number
    character(len=16, kind=c_char) :: name

    call name_device(number, name, len(name))
    length = len_trim(name)
  end function length_of_name

end module padded
