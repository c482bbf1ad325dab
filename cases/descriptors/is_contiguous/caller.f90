module is_contiguous
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function has_no_gaps(a) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: a(:, :)
    end function has_no_gaps
  end interface

contains

  subroutine test_sections(a, answers) bind(c)
    real(c_double), intent(in) :: a(4, 5)
    integer(c_int), intent(out) :: answers(4)

    answers = [has_no_gaps(a), has_no_gaps(a(:, 2:3)), has_no_gaps(a(1:3, :)), has_no_gaps(a(:, 1:5:2))]
  end subroutine test_sections

end module is_contiguous
