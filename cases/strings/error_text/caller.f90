module error_text
  use, intrinsic :: iso_c_binding, only: c_char, c_f_pointer, c_int, c_ptr, c_size_t
  implicit none
  private

  interface
    type(c_ptr) function cuda_get_error_string(status) bind(c, name="cudaGetErrorString")
      import
      implicit none
      integer(c_int), value :: status
    end function cuda_get_error_string

    integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
      import
      implicit none
      type(c_ptr), value :: text
    end function c_strlen
  end interface

contains

  function error_message(status) result(message)
    integer(c_int), intent(in) :: status
    character(len=:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    type(c_ptr) :: text
    integer :: i

    text = cuda_get_error_string(status)
    call c_f_pointer(text, letters, [c_strlen(text)])
    allocate (character(len=size(letters)) :: message)

    do i = 1, size(letters)
      message(i:i) = letters(i)
    end do
  end function error_message

  subroutine describe_error(status, codes) bind(c)
    integer(c_int), intent(in) :: status
    integer(c_int), intent(out) :: codes(40)
    character(len=40) :: line
    integer :: i

    line = error_message(status)
    do i = 1, 40
      codes(i) = iachar(line(i:i))
    end do
  end subroutine describe_error

end module error_text
