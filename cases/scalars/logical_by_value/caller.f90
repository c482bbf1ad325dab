module logical_by_value
  use, intrinsic :: iso_c_binding, only: c_bool, c_int
  implicit none
  private

  interface
    logical(c_bool) function exactly_one(a, b) bind(c)
      import
      implicit none
      logical(c_bool), value :: a, b
    end function exactly_one
  end interface

contains

  integer(c_int) function signs_differ(x, y) bind(c)
    integer(c_int), intent(in) :: x, y

    signs_differ = merge(1, 0, logical(exactly_one(logical(x > 0, c_bool), logical(y > 0, c_bool))))
  end function signs_differ

end module logical_by_value
