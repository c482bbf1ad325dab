module structure_call_cost
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: pair
    real(c_double) :: total, step
  end type pair

  interface
    real(c_double) function add_pair(both) bind(c)
      import :: c_double, pair
      implicit none
      type(pair), value :: both
    end function add_pair
  end interface

contains

  real(c_double) function by_structure(steps, n) result(total) bind(c)
    real(c_double), intent(in) :: steps(64)
    integer(c_int), value :: n
    integer :: i

    total = 0
    do i = 1, n
      total = add_pair(pair(total, steps(1)))
    end do
  end function by_structure

end module structure_call_cost
