module layout
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_float, c_int16_t, c_int8_t, c_loc, c_ptr, &
      c_size_t, c_sizeof
  implicit none
  private

  type, bind(c) :: cell
    integer(c_int8_t) :: level
    real(c_double) :: volume
    integer(c_int16_t) :: material
    real(c_float) :: fraction
    logical(c_bool) :: active
    type(c_ptr) :: neighbours
    character(kind=c_char) :: tag
  end type cell

  interface
    integer(c_size_t) function distance(from, to) bind(c)
      import
      implicit none
      type(c_ptr), value :: from, to
    end function distance
  end interface

contains

  subroutine measure_cell(offsets) bind(c)
    integer(c_size_t), intent(out) :: offsets(8)
    type(cell), target :: c
    type(c_ptr) :: start

    start = c_loc(c)
    offsets(1) = distance(start, c_loc(c%level))
    offsets(2) = distance(start, c_loc(c%volume))
    offsets(3) = distance(start, c_loc(c%material))
    offsets(4) = distance(start, c_loc(c%fraction))
    offsets(5) = distance(start, c_loc(c%active))
    offsets(6) = distance(start, c_loc(c%neighbours))
    offsets(7) = distance(start, c_loc(c%tag))
    offsets(8) = c_sizeof(c)
  end subroutine measure_cell

end module layout
