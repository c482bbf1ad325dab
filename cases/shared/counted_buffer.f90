! Device memory that counts its owners, and is freed with the last.
module counted_buffers
  use, intrinsic :: iso_c_binding, only: c_associated, c_null_ptr, c_ptr
  implicit none
  private
  public :: buffer, model, make, owners

  type :: buffer
    type(c_ptr) :: address = c_null_ptr
  contains
    procedure, private :: assign
    generic :: assignment(=) => assign
    final :: release
  end type buffer

  type :: model
    type(buffer) :: field
  end type model

  interface
    function new_buffer() bind(c)
      import :: c_ptr
      implicit none
      type(c_ptr) :: new_buffer
    end function new_buffer

    subroutine add_owner() bind(c)
      implicit none
    end subroutine add_owner

    subroutine drop_owner(address) bind(c)
      import :: c_ptr
      implicit none
      type(c_ptr), value :: address
    end subroutine drop_owner

    function owners() bind(c)
      use, intrinsic :: iso_c_binding, only: c_int
      implicit none
      integer(c_int) :: owners
    end function owners
  end interface

contains

  subroutine make(self)
    type(buffer), intent(inout) :: self

    self%address = new_buffer()
  end subroutine make

  impure elemental subroutine assign(to, from)
    class(buffer), intent(inout) :: to
    type(buffer), intent(in) :: from

    if (c_associated(from%address)) call add_owner()
    if (c_associated(to%address)) call drop_owner(to%address)
    to%address = from%address
  end subroutine assign

  impure elemental subroutine release(self)
    type(buffer), intent(inout) :: self

    if (c_associated(self%address)) call drop_owner(self%address)
    self%address = c_null_ptr
  end subroutine release

end module counted_buffers
