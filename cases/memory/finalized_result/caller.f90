module finalized_result
  use, intrinsic :: iso_c_binding, only: c_int
  use counted_buffers, only: buffer, make, owners
  implicit none
  private

contains

  function made() result(new)
    type(buffer) :: new

    call make(new)
  end function made

  integer(c_int) function owners_of_the_copy() bind(c)
    type(buffer) :: copy

    copy = made()
    owners_of_the_copy = owners()
  end function owners_of_the_copy

end module finalized_result
