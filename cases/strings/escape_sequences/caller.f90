module escape_sequences
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_new_line, c_null_char
  implicit none
  private

  interface
    integer(c_int) function count_lines(text) bind(c)
      import
      implicit none
      character(kind=c_char), intent(in) :: text(*)
    end function count_lines
  end interface

contains

  integer(c_int) function lines_of_source() bind(c)
    lines_of_source = count_lines(".version 8.0"//c_new_line//".target sm_75"//c_new_line//c_null_char)
  end function lines_of_source

end module escape_sequences
