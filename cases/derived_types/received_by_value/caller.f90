module received_by_value
  use, intrinsic :: iso_c_binding, only: c_int, c_int16_t
  implicit none
  private

  type, bind(c) :: cell
    integer(c_int16_t) :: row, column
  end type cell

  interface
    integer(c_int) function call_with_cell(count) bind(c)
      import
      implicit none
      integer(c_int), value :: count
    end function call_with_cell

    integer(c_int) function add_parts(count, place) bind(c)
      import
      implicit none
      integer(c_int), intent(in) :: count
      type(cell), intent(in) :: place
    end function add_parts
  end interface

contains

  integer(c_int) function visit_cell(count, place) bind(c)
    integer(c_int), value :: count
    type(cell), value :: place

    visit_cell = add_parts(count, place)
  end function visit_cell

  integer(c_int) function there_and_back(count) bind(c)
    integer(c_int), intent(in) :: count

    there_and_back = call_with_cell(count)
  end function there_and_back

end module received_by_value
