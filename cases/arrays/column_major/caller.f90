module column_major
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function number_on_gpu(a, rows, columns) bind(c)
      import
      implicit none
      real(c_double), intent(out) :: a(*)
      integer(c_int), value :: rows, columns
    end function number_on_gpu
  end interface

contains

  integer(c_int) function number_matrix(rows, columns, a) result(status) bind(c)
    integer(c_int), intent(in) :: rows, columns
    real(c_double), intent(out) :: a(rows, columns)

    status = number_on_gpu(a, rows, columns)
  end function number_matrix

end module column_major
