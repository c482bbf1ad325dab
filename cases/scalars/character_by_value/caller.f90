module character_by_value
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    character(kind=c_char) function shift_letter(letter, steps) bind(c)
      import
      implicit none
      character(kind=c_char), value :: letter
      integer(c_int), value :: steps
    end function shift_letter
  end interface

contains

  integer(c_int) function shifted_code(code, steps) bind(c)
    integer(c_int), intent(in) :: code, steps
    character(kind=c_char) :: chosen

    chosen = char(code, c_char)
    shifted_code = ichar(shift_letter(chosen, steps))
  end function shifted_code

end module character_by_value
