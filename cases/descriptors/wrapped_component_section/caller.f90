module wrapped_component_section
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type :: particle
    real(c_double) :: mass, charge
  end type particle

  interface
    real(c_double) function sum_elements(x) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(:)
    end function sum_elements
  end interface

contains

  real(c_double) function sum_of(x)
    real(c_double), intent(in) :: x(:)

    sum_of = sum_elements(x)
  end function sum_of

  subroutine sum_charges(n, masses, charges, total, masses_after) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: masses(n), charges(n)
    real(c_double), intent(out) :: total, masses_after(n)
    type(particle), allocatable :: p(:)

    allocate (p(n))
    p%mass = masses
    p%charge = charges
    total = sum_of(p%charge)
    masses_after = p%mass
  end subroutine sum_charges

end module wrapped_component_section
