module module_handles
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr
  use fcuda, only: fcuda_allocated, fcuda_array, fcuda_download, fcuda_free, fcuda_pointer, fcuda_trim, fcuda_upload
  use user_kernels, only: device_holding
  implicit none
  private

  type :: patch
    type(fcuda_array) :: field
  end type patch

contains

  function holding(x) result(made)
    integer(c_int), intent(in) :: x
    type(patch) :: made, draft

    call fcuda_upload(draft%field, x)
    made = draft
  end function holding

  function handed_on(array) result(same)
    type(fcuda_array), value :: array
    type(fcuda_array) :: same

    same = array
  end function handed_on

  ! Each statement leaves the patches in the order 2, 3, 1.
  subroutine rotate(statement, patches)
    integer(c_int), intent(in) :: statement
    type(patch), allocatable, intent(inout) :: patches(:)
    type(patch), allocatable :: other(:)
    type(fcuda_array) :: levels(3)
    integer :: i

    select case (statement)
    case (0)
      levels = patches%field
      levels = cshift(levels, 1)
      patches%field = levels
    case (1)
      patches = [patches, patches(1)]
      patches = patches(2:)
    case (2)
      allocate (other, source=cshift(patches, 1))
      call move_alloc(other, patches)
    case (3)
      allocate (other(3))
      other(:2) = patches(2:)
      other(3) = patches(1)
      call move_alloc(other, patches)
    case default
      other = patches
      do i = 1, 3
        patches(i)%field = handed_on(other(mod(i, 3) + 1)%field)
      end do
    end select
  end subroutine rotate

  subroutine rotate_and_free(statement, x, seen, left) bind(c)
    integer(c_int), value :: statement
    integer(c_int), intent(in) :: x(3)
    integer(c_int), intent(inout) :: seen(3), left(2)
    type(patch), allocatable :: patches(:)
    type(fcuda_array) :: copy
    type(c_ptr) :: address
    integer :: i

    allocate (patches(3))
    do i = 1, 3
      patches(i) = holding(x(i))
    end do
    call rotate(statement, patches)
    left = 0
    do i = 1, 3
      call fcuda_download(seen(i), patches(i)%field)
      copy = patches(i)%field
      address = fcuda_pointer(copy)
      call fcuda_free(copy)
      call fcuda_trim()
      if (fcuda_allocated(patches(i)%field)) left(1) = left(1) + 1
      if (device_holding(address) >= 0) left(2) = left(2) + 1
    end do
  end subroutine rotate_and_free

end module module_handles
