module finalized_component
  use, intrinsic :: iso_c_binding, only: c_int
  use counted_buffers, only: make, model, owners
  implicit none
  private

contains

  subroutine build(whole)
    type(model), intent(inout) :: whole
    type(model) :: draft

    call make(draft%field)
    whole = draft
  end subroutine build

  integer(c_int) function owners_of_the_copy() bind(c)
    type(model) :: copy

    call build(copy)
    owners_of_the_copy = owners()
  end function owners_of_the_copy

end module finalized_component
