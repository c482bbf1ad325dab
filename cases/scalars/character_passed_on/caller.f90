module character_passed_on
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    integer(c_int) function code_of(letter) bind(c)
      import
      implicit none
      character(kind=c_char), value :: letter
    end function code_of
  end interface

contains

  integer(c_int) function pass_letter_on(option) bind(c)
    character(kind=c_char), intent(in) :: option

    pass_letter_on = code_of(option)
  end function pass_letter_on

end module character_passed_on
