! Host arrays streamed through the user's kernel. Not for users: `use fcuda`.
#include "any_type.inc"
module fcuda_pipelines
  use, intrinsic :: iso_c_binding, only: c_funloc, c_int, c_int64_t, c_loc, c_null_ptr, c_ptr
  use fcuda_engine, only: fcuda_engine_pipeline, fcuda_find_openmp, layout
  use fcuda_errors, only: conclude, read_size
  use fcuda_handles, only: fcuda_stream, stream_number
  use fcuda_layouts, only: describe
  implicit none
  private
  public :: fcuda_chunk, fcuda_launcher, fcuda_pipeline

  ! As struct fcuda_chunk in fcuda.h.
  type, bind(c) :: fcuda_chunk
    type(c_ptr) :: in(4), out(4), inout(4)
    integer(c_int64_t) :: offset, count
    type(c_ptr) :: stream, context
  end type fcuda_chunk

  abstract interface
    ! Launches the kernel for one chunk into chunk%stream, and returns 0 or a cudaError_t.
    integer(c_int) function fcuda_launcher(chunk) bind(c)
      import :: c_int, fcuda_chunk
      implicit none
      type(fcuda_chunk), intent(in) :: chunk
    end function fcuda_launcher
  end interface

contains

  ! The arrays are arguments of this one call, so that a compiler's temporary lives as long as it is needed.
  recursive subroutine fcuda_pipeline(launch, in1, in2, in3, in4, out1, out2, out3, out4, inout1, &
                                      inout2, inout3, inout4, context, multiple_of, stream, stat, errmsg)
    procedure(fcuda_launcher) :: launch
    TYPE(*), intent(in), optional, target :: in1(..), in2(..), in3(..), in4(..)
    TYPE(*), intent(inout), optional, target :: out1(..), out2(..), out3(..), out4(..)
    TYPE(*), intent(inout), optional, target :: inout1(..), inout2(..), inout3(..), inout4(..)
    ! It may be a constant, or something that the launcher changes.
    ! allow(missing-intent)
    type(*), optional, target :: context
    class(*), intent(in), optional :: multiple_of
    type(fcuda_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    type(layout) :: arrays(12)
    type(c_ptr) :: address
    integer(c_int64_t) :: granule
    integer(c_int) :: status

    arrays%element_bytes = 0
    if (present(in1)) call describe(in1, arrays(1))
    if (present(in2)) call describe(in2, arrays(2))
    if (present(in3)) call describe(in3, arrays(3))
    if (present(in4)) call describe(in4, arrays(4))
    if (present(out1)) call describe(out1, arrays(5))
    if (present(out2)) call describe(out2, arrays(6))
    if (present(out3)) call describe(out3, arrays(7))
    if (present(out4)) call describe(out4, arrays(8))
    if (present(inout1)) call describe(inout1, arrays(9))
    if (present(inout2)) call describe(inout2, arrays(10))
    if (present(inout3)) call describe(inout3, arrays(11))
    if (present(inout4)) call describe(inout4, arrays(12))
    address = c_null_ptr
    if (present(context)) address = c_loc(context)
    granule = 1
    status = 0
    if (present(multiple_of)) status = read_size(multiple_of, granule)
    if (status == 0) then
      status = fcuda_engine_pipeline(c_funloc(launch), arrays, address, granule, stream_number(stream), &
                                     fcuda_find_openmp())
    end if
    call conclude("fcuda_pipeline", status, stat, errmsg)
  end subroutine fcuda_pipeline

end module fcuda_pipelines
