  ! Not one procedure for all ranks: nvfortran lacks `select rank`, and ifx takes the result of CFI_setpointer
  ! for non-contiguous, and then passes temporaries in place of the pinned array.
  recursive subroutine ALLOCATE_RANKED(array, shape, stat, errmsg)
    ELEMENT, pointer, intent(inout) :: array DIMENSIONS
    class(*), intent(in) :: shape(:)
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    ELEMENT :: element
    integer(c_int64_t) :: extents(ARRAY_RANK)
    type(c_ptr) :: address

    call new_pinned(shape, c_sizeof(element), extents, address, stat, errmsg)
#if ARRAY_RANK == 0
    if (c_associated(address)) call c_f_pointer(address, array)
#else
    if (c_associated(address)) call c_f_pointer(address, array, extents)
#endif
  end subroutine ALLOCATE_RANKED

  recursive subroutine FREE_RANKED(array, stat, errmsg)
    ELEMENT, pointer, intent(inout) :: array DIMENSIONS
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    type(layout) :: described

    if (associated(array)) call describe(array, described)
    if (end_pinned(associated(array), described, stat, errmsg)) nullify (array)
  end subroutine FREE_RANKED
#undef ARRAY_RANK
#undef DIMENSIONS
#undef ALLOCATE_RANKED
#undef FREE_RANKED
