module assumed_shape
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_matrix(a, factor) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: a(:, :)
      real(c_double), value :: factor
    end function scale_matrix
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable :: whole(:, :)

    allocate (whole(-5:90, 50))
    whole = 0
    whole(1:80:2, 3:26) = reshape(x, [40, 24])
    status = scale_matrix(whole(1:80:2, 3:26), factor)
    x = reshape(whole(1:80:2, 3:26), [n])
  end function scale_array

end module assumed_shape
