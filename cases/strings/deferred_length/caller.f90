module deferred_length
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    integer(c_int) function make_ruler(length, text) bind(c)
      import
      implicit none
      integer(c_int), value :: length
      character(len=:, kind=c_char), allocatable, intent(out) :: text
    end function make_ruler
  end interface

contains

  subroutine fetch_ruler(length, facts) bind(c)
    integer(c_int), intent(in) :: length
    integer(c_int), intent(out) :: facts(3)
    character(len=:, kind=c_char), allocatable :: ruler

    facts(1) = make_ruler(length, ruler)
    if (allocated(ruler)) facts(2:3) = [len(ruler), index(ruler, "|")]
  end subroutine fetch_ruler

end module deferred_length
