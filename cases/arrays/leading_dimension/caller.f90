module leading_dimension
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_block(a, lda, rows, columns, factor) bind(c)
      import
      implicit none
      integer(c_int), value :: lda, rows, columns
      real(c_double), intent(inout) :: a(*)
      real(c_double), value :: factor
    end function scale_block
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable :: whole(:, :)

    allocate (whole(50, 30))
    whole = 0
    whole(3:42, 2:25) = reshape(x, [40, 24])
    status = scale_block(whole(3, 2), size(whole, 1), 40, 24, factor)
    x = reshape(whole(3:42, 2:25), [n])
  end function scale_array

end module leading_dimension
