module section
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    real(c_double) function sum_second_row(a) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: a(:, :)
    end function sum_second_row
  end interface

contains

  real(c_double) function sum_vector(x) bind(c)
    real(c_double), intent(in) :: x(:)

    sum_vector = sum(x)
  end function sum_vector

  real(c_double) function second_row_of(matrix) bind(c)
    real(c_double), intent(in) :: matrix(3, 4)

    second_row_of = sum_second_row(matrix)
  end function second_row_of

end module section
