module deallocate_in_c
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function release(x) bind(c)
      import
      implicit none
      real(c_double), allocatable, intent(inout) :: x(:)
    end function release
  end interface

contains

  subroutine allocate_and_release(n, facts) bind(c)
    integer(c_int), intent(in) :: n
    integer(c_int), intent(out) :: facts(2)
    real(c_double), allocatable :: work(:)

    allocate (work(n))
    facts(1) = release(work)
    facts(2) = merge(1, 0, allocated(work))
  end subroutine allocate_and_release

end module deallocate_in_c
