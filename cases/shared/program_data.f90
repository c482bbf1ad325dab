! The input and output of the cases that are programs.
module program_data
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private
  public :: read_arguments, print_results

contains

  subroutine read_arguments(factor, x)
    real(c_double), intent(out) :: factor, x(:)
    character(len=40) :: text
    integer :: i

    call get_command_argument(1, text)
    read (text, *) factor
    do i = 1, size(x)
      call get_command_argument(i + 1, text)
      read (text, *) x(i)
    end do
  end subroutine read_arguments

  ! x is the part of the result that starts at element `first`.
  subroutine print_results(status, first, x)
    integer(c_int), intent(in) :: status, first
    real(c_double), intent(in) :: x(:)
    integer :: i

    print "(a, i6)", "status", status
    do i = 1, size(x)
      print "(a, i6, es26.17)", "result", first + i - 1, x(i)
    end do
  end subroutine print_results

end module program_data
