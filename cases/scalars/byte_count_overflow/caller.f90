module byte_count_overflow
  use, intrinsic :: iso_c_binding, only: c_int, c_size_t
  implicit none
  private

  interface
    subroutine note_size(bytes, noted) bind(c)
      import
      implicit none
      integer(c_size_t), value :: bytes
      integer(c_size_t), intent(out) :: noted
    end subroutine note_size
  end interface

contains

  subroutine count_bytes(n, noted) bind(c)
    integer(c_int), intent(in) :: n
    integer(c_size_t), intent(out) :: noted

    call note_size(8*int(n, c_size_t), noted)
  end subroutine count_bytes

end module byte_count_overflow
