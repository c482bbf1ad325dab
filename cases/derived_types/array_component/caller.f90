module array_component
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: stencil
    integer(c_int) :: order
    real(c_double) :: weights(3, 2)
  end type stencil

  interface
    real(c_double) function weight_at(s, i, j) bind(c)
      import
      implicit none
      type(stencil), intent(in) :: s
      integer(c_int), value :: i, j
    end function weight_at
  end interface

contains

  subroutine read_weights(given, seen) bind(c)
    real(c_double), intent(in) :: given(3, 2)
    real(c_double), intent(out) :: seen(3, 2)
    type(stencil) :: s
    integer :: i, j

    s%order = 2
    s%weights = given
    do j = 1, 2
      do i = 1, 3
        seen(i, j) = weight_at(s, i - 1, j - 1)
      end do
    end do
  end subroutine read_weights

end module array_component
