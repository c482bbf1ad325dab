module enumerations
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  enum, bind(c)
    enumerator :: keep, negate
    enumerator :: halve = 10, triple
  end enum

  interface
    real(c_double) function apply(operation, x) bind(c)
      import
      implicit none
      integer(kind(keep)), value :: operation
      real(c_double), value :: x
    end function apply
  end interface

contains

  subroutine apply_each(x, results) bind(c)
    real(c_double), intent(in) :: x
    real(c_double), intent(out) :: results(4)

    results = [apply(keep, x), apply(negate, x), apply(halve, x), apply(triple, x)]
  end subroutine apply_each

end module enumerations
