module finalized_section
  use, intrinsic :: iso_c_binding, only: c_int
  use counted_buffers, only: make, model, owners
  implicit none
  private

contains

  subroutine grow(list)
    type(model), allocatable, intent(inout) :: list(:)
    type(model), allocatable :: bigger(:)

    allocate (bigger(size(list) + 1))
    bigger(:size(list)) = list
    call move_alloc(bigger, list)
  end subroutine grow

  integer(c_int) function owners_of_the_copy() bind(c)
    type(model), allocatable :: list(:)

    allocate (list(1))
    call make(list(1)%field)
    call grow(list)
    owners_of_the_copy = owners()
  end function owners_of_the_copy

end module finalized_section
