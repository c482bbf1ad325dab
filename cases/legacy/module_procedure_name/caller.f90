module module_procedure_name
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

  interface
    integer(c_int) function call_back(n) bind(c)
      import
      implicit none
      integer(c_int), value :: n
    end function call_back
  end interface

contains

  integer(c_int) function round_trip(n) bind(c)
    integer(c_int), intent(in) :: n

    round_trip = call_back(n)
  end function round_trip

end module module_procedure_name
