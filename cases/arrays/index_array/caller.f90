module index_array
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function gather_on_gpu(values, picks, gathered) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: values(8)
      integer(c_int), intent(in) :: picks(8)
      real(c_double), intent(out) :: gathered(8)
    end function gather_on_gpu
  end interface

contains

  integer(c_int) function rotate_values(values, rotated) result(status) bind(c)
    real(c_double), intent(in) :: values(8)
    real(c_double), intent(out) :: rotated(8)

    status = gather_on_gpu(values, [2, 3, 4, 5, 6, 7, 1, 1], rotated)
  end function rotate_values

end module index_array
