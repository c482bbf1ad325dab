module shaped_c_memory
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_ptr
  implicit none
  private

  interface
    type(c_ptr) function numbered_table() bind(c)
      import
      implicit none
    end function numbered_table
  end interface

contains

  real(c_double) function table_entry(i, j) bind(c)
    integer(c_int), intent(in) :: i, j
    real(c_double), pointer :: from_one(:, :), from_zero(:, :)

    call c_f_pointer(numbered_table(), from_one, [4, 3])
    from_zero(0:, 0:) => from_one
    table_entry = from_zero(i, j)
  end function table_entry

end module shaped_c_memory
