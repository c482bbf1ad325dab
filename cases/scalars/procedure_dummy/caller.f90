module procedure_dummy
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  abstract interface
    real(c_double) function transformation(x) bind(c)
      import
      implicit none
      real(c_double), value :: x
    end function transformation
  end interface

  interface
    integer(c_int) function scale_by_result(x, n, transform, argument) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
      procedure(transformation) :: transform
      real(c_double), value :: argument
    end function scale_by_result
  end interface

contains

  real(c_double) function negated(y) bind(c)
    real(c_double), value :: y

    negated = -y
  end function negated

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = scale_by_result(x, n, negated, -factor)
  end function scale_array

end module procedure_dummy
