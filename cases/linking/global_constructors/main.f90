program global_constructors
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use program_data, only: print_results, read_arguments
  implicit none

  interface
    integer(c_int) function run_registered(x, factor, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function run_registered
  end interface

  real(c_double) :: factor, x(8)

  call read_arguments(factor, x)
  call print_results(run_registered(x, factor, 8), 1, x)
end program global_constructors
