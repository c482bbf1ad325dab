module dim3_result
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

  type, bind(c) :: dim3
    integer(c_int) :: x, y, z
  end type dim3

  interface
    type(dim3) function grid_for(nx, ny, nz) bind(c)
      import
      implicit none
      integer(c_int), value :: nx, ny, nz
    end function grid_for
  end interface

contains

  subroutine choose_grid(nx, ny, nz, blocks) bind(c)
    integer(c_int), intent(in) :: nx, ny, nz
    integer(c_int), intent(out) :: blocks(3)
    type(dim3) :: grid

    grid = grid_for(nx, ny, nz)
    blocks = [grid%x, grid%y, grid%z]
  end subroutine choose_grid

end module dim3_result
