module after_stack_arguments
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  implicit none
  private

  type, bind(c) :: pair
    real(c_double) :: x, y
  end type pair

  interface
    subroutine take_pair(seen, a, b, c, d, e, f, p) bind(c)
      import
      implicit none
      integer(c_int64_t), value :: a, b, c, d, e, f
      type(pair), value :: p
      real(c_double), intent(out) :: seen(3)
    end subroutine take_pair
  end interface

contains

  subroutine pass_pair(first, seen) bind(c)
    integer(c_int), intent(in) :: first
    real(c_double), intent(out) :: seen(3)
    integer(c_int64_t) :: k
    type(pair) :: p

    k = first
    p%x = first + 1
    p%y = first + 2
    call take_pair(seen, k, k, k, k, k, k, p)
  end subroutine pass_pair

end module after_stack_arguments
