module solver
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private
  public :: plain, labelled

contains

  subroutine plain(n)
    integer(c_int), intent(inout) :: n

    n = n + 1
  end subroutine plain

  subroutine labelled(n) bind(c, name="solver_labelled")
    integer(c_int), intent(inout) :: n

    call plain(n)
  end subroutine labelled

end module solver
