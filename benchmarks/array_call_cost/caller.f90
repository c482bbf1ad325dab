! Each loop makes n calls, and returns n times steps(1).
module array_call_cost
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    real(c_double) function add_first(total, steps) bind(c)
      import :: c_double
      implicit none
      real(c_double), value :: total
      real(c_double), intent(in) :: steps(32)
    end function add_first

    real(c_double) function add_first_described(total, steps) bind(c)
      import :: c_double
      implicit none
      real(c_double), value :: total
      real(c_double), intent(in) :: steps(:)
    end function add_first_described
  end interface

contains

  real(c_double) function by_explicit_shape(steps, n) result(total) bind(c)
    real(c_double), intent(in) :: steps(64)
    integer(c_int), value :: n
    integer :: i

    total = 0
    do i = 1, n
      total = add_first(total, steps)
    end do
  end function by_explicit_shape

  real(c_double) function by_descriptor(steps, n) result(total) bind(c)
    real(c_double), intent(in) :: steps(64)
    integer(c_int), value :: n
    integer :: i

    total = 0
    do i = 1, n
      total = add_first_described(total, steps(1:64:2))
    end do
  end function by_descriptor

  real(c_double) function by_copy_in(steps, n) result(total) bind(c)
    real(c_double), intent(in) :: steps(64)
    integer(c_int), value :: n
    integer :: i

    total = 0
    do i = 1, n
      total = add_first(total, steps(1:64:2))
    end do
  end function by_copy_in

end module array_call_cost
