module padded_by_value
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int, c_int64_t
  implicit none
  private

  type, bind(c) :: pair
    real(c_float) :: x
    integer(c_int64_t) :: y
  end type pair

  interface
    subroutine take_pair(seen, p) bind(c)
      import
      implicit none
      type(pair), value :: p
      real(c_double), intent(out) :: seen(3)
    end subroutine take_pair
  end interface

contains

  subroutine pass_pair(first, seen) bind(c)
    integer(c_int), intent(in) :: first
    real(c_double), intent(out) :: seen(3)
    type(pair) :: p

    p%x = first + 1
    p%y = first + 2
    call take_pair(seen, p)
  end subroutine pass_pair

end module padded_by_value
