module intent_is_a_promise
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

  interface
    subroutine count_launch(launches) bind(c)
      import
      implicit none
      integer(c_int), intent(inout) :: launches
    end subroutine count_launch
  end interface

contains

  integer(c_int) function count_two_launches(before) result(total) bind(c)
    integer(c_int), intent(in) :: before
    integer(c_int) :: count

    count = before
    call count_launch(count)
    call count_launch(count)
    total = count
  end function count_two_launches

end module intent_is_a_promise
