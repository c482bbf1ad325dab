module reals_received_by_value
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  type, bind(c) :: point
    real(c_double) :: x, y
  end type point

  interface
    real(c_double) function call_with_point(x, y) bind(c)
      import
      implicit none
      real(c_double), value :: x, y
    end function call_with_point
  end interface

contains

  real(c_double) function rise_over(p) bind(c)
    type(point), value :: p

    rise_over = p%y - p%x
  end function rise_over

  real(c_double) function there_and_back(x, y) bind(c)
    real(c_double), intent(in) :: x, y

    there_and_back = call_with_point(x, y)
  end function there_and_back

end module reals_received_by_value
