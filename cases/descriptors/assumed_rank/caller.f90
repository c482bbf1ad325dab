module assumed_rank
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_any_rank(x, factor) bind(c)
      import
      implicit none
      real(c_double), intent(inout), contiguous :: x(..)
      real(c_double), value :: factor
    end function scale_any_rank
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double) :: matrix(9, 51), cube(5, 10, 10)

    matrix = reshape(x(2:460), shape(matrix))
    cube = reshape(x(461:), shape(cube))
    status = scale_any_rank(x(1), factor)
    if (status == 0) status = scale_any_rank(matrix, factor)
    if (status == 0) status = scale_any_rank(cube, factor)
    x(2:) = [matrix, cube]
  end function scale_array

end module assumed_rank
