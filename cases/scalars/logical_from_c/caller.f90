module logical_from_c
  use, intrinsic :: iso_c_binding, only: c_bool, c_int
  implicit none
  private

  interface
    subroutine test_sign(number, is_positive) bind(c)
      import
      implicit none
      integer(c_int), value :: number
      logical(c_bool), intent(out) :: is_positive
    end subroutine test_sign
  end interface

contains

  subroutine classify(number, truths) bind(c)
    integer(c_int), intent(in) :: number
    integer(c_int), intent(out) :: truths(3)
    logical(c_bool) :: positive

    call test_sign(number, positive)
    truths(1) = merge(1, 0, logical(positive))
    truths(2) = merge(1, 0, logical(.not. positive))
    truths(3) = merge(1, 0, positive .eqv. (number > 0))
  end subroutine classify

end module logical_from_c
