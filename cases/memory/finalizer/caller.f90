module finalizer
  use, intrinsic :: iso_c_binding, only: c_associated, c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_malloc
  implicit none
  private

  type :: device_buffer
    type(c_ptr) :: address = c_null_ptr
  contains
    final :: release
  end type device_buffer

  interface
    subroutine counted_free(address) bind(c)
      import
      implicit none
      type(c_ptr), value :: address
    end subroutine counted_free
  end interface

contains

  subroutine release(buffer)
    type(device_buffer), intent(inout) :: buffer

    if (c_associated(buffer%address)) call counted_free(buffer%address)
    buffer%address = c_null_ptr
  end subroutine release

  integer(c_int) function use_a_buffer() result(status) bind(c)
    type(device_buffer) :: owner

    status = cuda_malloc(owner%address, 1024_c_size_t)
  end function use_a_buffer

end module finalizer
