module allocatable_dummy
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    real(c_double) function element_or_zero(x, i) bind(c)
      import
      implicit none
      real(c_double), allocatable, intent(in) :: x(:)
      integer(c_int), value :: i
    end function element_or_zero
  end interface

contains

  subroutine read_elements(values, seen) bind(c)
    real(c_double), intent(in) :: values(5)
    real(c_double), intent(out) :: seen(3)
    real(c_double), allocatable :: u(:)

    seen(1) = element_or_zero(u, 0)
    allocate (u(-2:2))
    u(:) = values
    seen(2) = element_or_zero(u, -2)
    seen(3) = element_or_zero(u, 1)
  end subroutine read_elements

end module allocatable_dummy
