module reallocation
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr
  implicit none
  private

  interface
    subroutine remember(address) bind(c)
      import
      implicit none
      type(c_ptr), value :: address
    end subroutine remember

    integer(c_int) function scale_remembered(factor, n) bind(c)
      import
      implicit none
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_remembered
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable, target :: field(:), padded(:)

    allocate (field(n), padded(100*n))
    padded = 0
    padded(:n) = x
    call remember(c_loc(field))
    field(:) = padded(:n)
    status = scale_remembered(factor, n)
    x = field(:n)
  end function scale_array

end module reallocation
