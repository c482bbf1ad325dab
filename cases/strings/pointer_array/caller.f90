module pointer_array
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_loc, c_null_char, c_ptr
  implicit none
  private

  interface
    subroutine measure_options(options, count, lengths) bind(c)
      import
      implicit none
      type(c_ptr), intent(in) :: options(*)
      integer(c_int), value :: count
      integer(c_int), intent(out) :: lengths(*)
    end subroutine measure_options
  end interface

contains

  subroutine pass_options(lengths) bind(c)
    integer(c_int), intent(out) :: lengths(2)
    character(len=16, kind=c_char), target :: texts(2)
    type(c_ptr) :: addresses(2)
    integer :: i

    texts(1) = "-lineinfo"//c_null_char
    texts(2) = "-G"//c_null_char
    do i = 1, 2
      addresses(i) = c_loc(texts(i))
    end do
    call measure_options(addresses, 2, lengths)
  end subroutine pass_options

end module pointer_array
