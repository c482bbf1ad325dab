module TYPED_MODULE
  use, intrinsic :: iso_c_binding
  use fcuda_engine, only: fcuda_describe, fcuda_engine_allocate_pinned, fcuda_engine_free_pinned, &
                          fcuda_engine_locate_row, fcuda_row, layout
  use fcuda_errors, only: conclude, read_size, rejection
  implicit none
  private
  public :: fcuda_allocate_pinned, fcuda_free_pinned, fcuda_row_of

  interface fcuda_allocate_pinned
    module procedure allocate_pinned
  end interface fcuda_allocate_pinned

  interface fcuda_free_pinned
    module procedure free_pinned
  end interface fcuda_free_pinned

  interface fcuda_row_of
    module procedure row_of
  end interface fcuda_row_of

contains

  recursive subroutine allocate_pinned(array, shape, stat, errmsg)
    ELEMENT, pointer, intent(inout) :: array(..)
    class(*), intent(in) :: shape(:)
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    ELEMENT :: element
    integer(c_int64_t) :: extents(size(shape))
    integer(c_int) :: status
    type(c_ptr) :: address
    integer :: i

    status = 0
    if (size(shape) /= rank(array)) status = rejection("the shape needs one extent for each dimension")
    if (rank(array) > 7) status = rejection("a pinned array has at most 7 dimensions")
    do i = 1, size(shape)
      if (status == 0) status = read_size(shape(i), extents(i))
    end do
    if (status == 0) then
      status = fcuda_engine_allocate_pinned(extents, size(shape, kind=c_int64_t), c_sizeof(element), address)
    end if
    if (status == 0) call point_at(array, address, extents)
    call conclude("fcuda_allocate_pinned", status, stat, errmsg)
  end subroutine allocate_pinned

  recursive subroutine free_pinned(array, stat, errmsg)
    ELEMENT, pointer, intent(inout) :: array(..)
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int) :: status
    type(layout) :: described

    if (associated(array)) then
      call fcuda_describe(array, described)
      status = fcuda_engine_free_pinned(described)
    else
      status = fcuda_engine_free_pinned()
    end if
    if (status == 0) call point_nowhere(array)
    call conclude("fcuda_free_pinned", status, stat, errmsg)
  end subroutine free_pinned

  ! Not CFI_setpointer, which would serve every rank at once: ifx takes its result for non-contiguous, and
  ! then passes temporaries in place of the pinned array.
  recursive subroutine point_at(array, address, extents)
    ELEMENT, pointer, intent(inout) :: array(..)
    type(c_ptr), intent(in) :: address
    integer(c_int64_t), intent(in) :: extents(:)

    select rank (array)
    rank (0); call c_f_pointer(address, array)
    rank (1); call c_f_pointer(address, array, extents(:1))
    rank (2); call c_f_pointer(address, array, extents(:2))
    rank (3); call c_f_pointer(address, array, extents(:3))
    rank (4); call c_f_pointer(address, array, extents(:4))
    rank (5); call c_f_pointer(address, array, extents(:5))
    rank (6); call c_f_pointer(address, array, extents(:6))
    rank (7); call c_f_pointer(address, array, extents(:7))
    end select
  end subroutine point_at

  recursive subroutine point_nowhere(array)
    ELEMENT, pointer, intent(inout) :: array(..)

    select rank (array)
    rank (0); nullify (array)
    rank (1); nullify (array)
    rank (2); nullify (array)
    rank (3); nullify (array)
    rank (4); nullify (array)
    rank (5); nullify (array)
    rank (6); nullify (array)
    rank (7); nullify (array)
    end select
  end subroutine point_nowhere

  ! A pointer dummy accepts only a pointer or a target, so the address is never that of a temporary.
  recursive type(fcuda_row) function row_of(values) result(row)
    ELEMENT, pointer, intent(in) :: values(:)
    ELEMENT :: element
    integer(c_int64_t) :: first

    row%element_bytes = c_sizeof(element)
    if (associated(values)) row%count = size(values, kind=c_int64_t)
    if (row%count == 0) return
    first = lbound(values, 1, c_int64_t)
    call fcuda_engine_locate_row(row, c_loc(values(first)), c_loc(values(first + min(row%count - 1, 1_c_int64_t))))
  end function row_of

end module TYPED_MODULE
#undef TYPED_MODULE
#undef ELEMENT
