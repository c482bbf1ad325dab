module transposes
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    subroutine multiply(a, x, y) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: a(3, 2), x(2)
      real(c_double), intent(out) :: y(3)
    end subroutine multiply

    subroutine multiply_row_major(a, x, y) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: a(2, 3), x(2)
      real(c_double), intent(out) :: y(3)
    end subroutine multiply_row_major
  end interface

contains

  subroutine both_products(a, x, y) bind(c)
    real(c_double), intent(in) :: a(3, 2), x(2)
    real(c_double), intent(out) :: y(3, 2)

    call multiply(a, x, y(:, 1))
    call multiply_row_major(transpose(a), x, y(:, 2))
  end subroutine both_products

end module transposes
