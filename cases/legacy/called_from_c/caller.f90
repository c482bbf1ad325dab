module called_from_c
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

  interface
    integer(c_int) function run_and_report(letters) bind(c)
      import
      implicit none
      integer(c_int), value :: letters
    end function run_and_report
  end interface

contains

  integer(c_int) function reported_length(letters) bind(c)
    integer(c_int), intent(in) :: letters

    reported_length = run_and_report(letters)
  end function reported_length

end module called_from_c
