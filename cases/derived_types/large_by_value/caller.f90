module large_by_value
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: box
    real(c_double) :: lower(3), upper(3)
  end type box

  interface
    real(c_double) function grown_width(b, axis, margin) bind(c)
      import
      implicit none
      type(box), value :: b
      integer(c_int), value :: axis
      real(c_double), value :: margin
    end function grown_width
  end interface

contains

  subroutine widths_of(corners, margin, widths) bind(c)
    real(c_double), intent(in) :: corners(6), margin
    real(c_double), intent(out) :: widths(2)
    type(box) :: domain

    domain%lower = corners(1:3)
    domain%upper = corners(4:6)
    widths(1) = grown_width(domain, 2, margin)
    widths(2) = domain%upper(3) - domain%lower(3)
  end subroutine widths_of

end module large_by_value
