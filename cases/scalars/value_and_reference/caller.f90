module value_and_reference
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function advance(velocity, steps, position, calls) bind(c)
      import :: c_double, c_int
      implicit none
      real(c_double), value :: velocity
      integer(c_int), value :: steps
      real(c_double), intent(inout) :: position
      integer(c_int), intent(inout) :: calls
    end function advance
  end interface

contains

  integer(c_int) function move_particle(velocity, steps, position, calls) result(status) bind(c)
    real(c_double), intent(in) :: velocity
    integer(c_int), intent(in) :: steps
    real(c_double), intent(inout) :: position
    integer(c_int), intent(inout) :: calls

    status = advance(velocity, steps, position, calls)
  end function move_particle

end module value_and_reference
