module negative_strides
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    subroutine pack_elements(x, packed) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(:)
      real(c_double), intent(out) :: packed(*)
    end subroutine pack_elements
  end interface

contains

  subroutine every_second_backwards(values, packed) bind(c)
    real(c_double), intent(in) :: values(9)
    real(c_double), intent(out) :: packed(5)

    call pack_elements(values(9:1:-2), packed)
  end subroutine every_second_backwards

end module negative_strides
