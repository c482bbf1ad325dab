! What all handles have in common: assignment, the end of their scope, freeing. Not for users: `use fcuda`.
module fcuda_handles
  use, intrinsic :: iso_c_binding, only: c_int64_t, c_null_ptr, c_ptr
  use fcuda_engine, only: fcuda_engine_address, fcuda_engine_drop, fcuda_engine_free, &
                          fcuda_engine_is_allocated, fcuda_engine_share, no_stream
  use fcuda_errors, only: conclude
  implicit none
  private
  public :: fcuda_array, fcuda_ragged, fcuda_stream, fcuda_event, fcuda_allocated, fcuda_free, fcuda_pointer
  public :: stream_number

  type :: handle
    integer(c_int64_t) :: fcuda_number = 0  ! of its name in the engine's registry
  contains
    final :: drop
  end type handle

  ! Each has its own assignment: gfortran and ifx overlook an inherited one in a component of the user's type.
  type, extends(handle) :: fcuda_array
  contains
    procedure, private :: assign_array
    generic :: assignment(=) => assign_array
  end type fcuda_array

  type, extends(handle) :: fcuda_ragged
  contains
    procedure, private :: assign_ragged
    generic :: assignment(=) => assign_ragged
  end type fcuda_ragged

  type, extends(handle) :: fcuda_stream
  contains
    procedure, private :: assign_stream
    generic :: assignment(=) => assign_stream
  end type fcuda_stream

  type, extends(handle) :: fcuda_event
  contains
    procedure, private :: assign_event
    generic :: assignment(=) => assign_event
  end type fcuda_event

contains

  impure elemental subroutine drop(self)
    type(handle), intent(inout) :: self

    if (self%fcuda_number /= 0) call fcuda_engine_drop(self%fcuda_number)
  end subroutine drop

  impure elemental subroutine assign_array(to, from)
    class(fcuda_array), intent(inout) :: to
    type(fcuda_array), intent(in) :: from

    call fcuda_engine_share(to%fcuda_number, from%fcuda_number)
  end subroutine assign_array

  impure elemental subroutine assign_ragged(to, from)
    class(fcuda_ragged), intent(inout) :: to
    type(fcuda_ragged), intent(in) :: from

    call fcuda_engine_share(to%fcuda_number, from%fcuda_number)
  end subroutine assign_ragged

  impure elemental subroutine assign_stream(to, from)
    class(fcuda_stream), intent(inout) :: to
    type(fcuda_stream), intent(in) :: from

    call fcuda_engine_share(to%fcuda_number, from%fcuda_number)
  end subroutine assign_stream

  impure elemental subroutine assign_event(to, from)
    class(fcuda_event), intent(inout) :: to
    type(fcuda_event), intent(in) :: from

    call fcuda_engine_share(to%fcuda_number, from%fcuda_number)
  end subroutine assign_event

  pure integer(c_int64_t) function stream_number(stream)
    type(fcuda_stream), intent(in), optional :: stream

    stream_number = no_stream
    if (present(stream)) stream_number = stream%fcuda_number
  end function stream_number

  logical function fcuda_allocated(self)
    class(handle), intent(in) :: self

    fcuda_allocated = fcuda_engine_is_allocated(self%fcuda_number) /= 0
  end function fcuda_allocated

  subroutine fcuda_free(self, stat, errmsg)
    class(handle), intent(inout) :: self
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg

    call conclude("fcuda_free", fcuda_engine_free(self%fcuda_number), stat, errmsg)
  end subroutine fcuda_free

  ! The device address of an array's first element, a cudaStream_t or a cudaEvent_t.
  type(c_ptr) function fcuda_pointer(self, stat, errmsg) result(address)
    class(handle), intent(in) :: self
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg

    address = c_null_ptr
    call conclude("fcuda_pointer", fcuda_engine_address(self%fcuda_number, address), stat, errmsg)
  end function fcuda_pointer

end module fcuda_handles
