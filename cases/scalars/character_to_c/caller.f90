module character_to_c
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    integer(c_int) function code_of_choice(transposed) bind(c)
      import
      implicit none
      integer(c_int), value :: transposed
    end function code_of_choice
  end interface

contains

  character(kind=c_char) function choose_operation(transposed) bind(c)
    integer(c_int), value :: transposed

    choose_operation = "N"
    if (transposed /= 0) choose_operation = "T"
  end function choose_operation

  integer(c_int) function ask_for_choice(transposed) bind(c)
    integer(c_int), intent(in) :: transposed

    ask_for_choice = code_of_choice(transposed)
  end function ask_for_choice

end module character_to_c
