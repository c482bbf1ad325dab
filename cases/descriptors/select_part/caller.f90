module select_part
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  type, bind(c) :: particle
    real(c_double) :: mass, charge
  end type particle

  interface
    real(c_double) function total_charge(p) bind(c)
      import
      implicit none
      type(particle), intent(in) :: p(:)
    end function total_charge
  end interface

contains

  real(c_double) function sum_values(x) bind(c)
    real(c_double), intent(in) :: x(:)

    sum_values = sum(x)
  end function sum_values

  real(c_double) function charge_of(particles) bind(c)
    type(particle), intent(in) :: particles(3)

    charge_of = total_charge(particles)
  end function charge_of

end module select_part
