module aligned_on_the_host
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    subroutine copy_pair(from, to) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: from(2)
      real(c_double), intent(out) :: to(2)
    end subroutine copy_pair
  end interface

contains

  subroutine copy_middle(x, middle) bind(c)
    real(c_double), intent(in) :: x(4)
    real(c_double), intent(out) :: middle(2)

    call copy_pair(x(2), middle)
  end subroutine copy_middle

end module aligned_on_the_host
