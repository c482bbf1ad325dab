module pointer_dummy
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function point_at_table(p) bind(c)
      import
      implicit none
      real(c_double), pointer, intent(out) :: p(:)
    end function point_at_table
  end interface

contains

  subroutine view_table(facts) bind(c)
    real(c_double), intent(out) :: facts(4)
    real(c_double), pointer :: table(:)

    facts(1) = point_at_table(table)
    facts(2) = lbound(table, 1)
    facts(3) = ubound(table, 1)
    facts(4) = sum(table)
  end subroutine view_table

end module pointer_dummy
