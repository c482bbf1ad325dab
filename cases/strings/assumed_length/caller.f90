module assumed_length
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    integer(c_int) function count_letter(text, code) bind(c)
      import
      implicit none
      character(len=*, kind=c_char), intent(in) :: text
      integer(c_int), value :: code
    end function count_letter
  end interface

contains

  integer(c_int) function count_in_start(n, code) bind(c)
    integer(c_int), intent(in) :: n, code
    character(len=12, kind=c_char) :: letters

    letters = "abaabaaabaaa"
    count_in_start = count_letter(letters(:n), code)
  end function count_in_start

end module assumed_length
