module function_pointer_from_c
  use, intrinsic :: iso_c_binding, only: c_associated, c_double, c_f_procpointer, c_funptr, c_int
  implicit none
  private

  abstract interface
    integer(c_int) function operation(x, factor, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function operation
  end interface

  interface
    type(c_funptr) function find_operation(number) bind(c)
      import
      implicit none
      integer(c_int), value :: number
    end function find_operation
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    procedure(operation), pointer :: chosen
    type(c_funptr) :: address
    integer :: number

    status = 0
    do number = 0, 2
      address = find_operation(number)
      if (c_associated(address)) then
        call c_f_procpointer(address, chosen)
        status = chosen(x, factor, n)
      end if
    end do
  end function scale_array

end module function_pointer_from_c
