module intent_out_allocatable
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function arrives_deallocated(x) bind(c)
      import
      implicit none
      real(c_double), allocatable, intent(out) :: x(:)
    end function arrives_deallocated
  end interface

contains

  integer(c_int) function pass_allocated(n) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), allocatable :: work(:)

    allocate (work(n))
    pass_allocated = arrives_deallocated(work)
  end function pass_allocated

end module intent_out_allocatable
