module component_section
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type :: particle
    real(c_double) :: mass, charge
  end type particle

  interface
    real(c_double) function sum_elements(x) bind(c)
      import :: c_double
      implicit none
      real(c_double), intent(in) :: x(:)
    end function sum_elements
  end interface

contains

  subroutine sum_charges(n, masses, charges, total, masses_after) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: masses(n), charges(n)
    real(c_double), intent(out) :: total, masses_after(n)
    type(particle), allocatable :: p(:)
    integer :: i

    allocate (p(n))
    do i = 1, n
      p(i) = particle(masses(i), charges(i))
    end do
    total = sum_elements(p%charge)
    do i = 1, n
      masses_after(i) = p(i)%mass
    end do
  end subroutine sum_charges

end module component_section
