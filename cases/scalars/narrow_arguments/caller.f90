module narrow_arguments
  use, intrinsic :: iso_c_binding, only: c_int, c_int8_t
  implicit none
  private

  interface
    integer(c_int) function whole_register(narrow) bind(c)
      import
      implicit none
      integer(c_int8_t), value :: narrow  ! fcuda-check: ignore(width), since the callee looks at the whole register
    end function whole_register
  end interface

contains

  integer(c_int) function pass_low_byte(wide) bind(c)
    integer(c_int), intent(in) :: wide

    pass_low_byte = whole_register(int(wide - 256, c_int8_t))
  end function pass_low_byte

end module narrow_arguments
