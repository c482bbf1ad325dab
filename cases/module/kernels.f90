module user_kernels
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t, c_ptr
  use fcuda, only: fcuda_launcher
  implicit none
  private
  public :: add_late, create_non_blocking_stream, device_holding, launch_combine

  procedure(fcuda_launcher), bind(c) :: launch_combine

  interface
    subroutine add_late(from, to, n, shift, stream) bind(c)
      import :: c_double, c_int64_t, c_ptr
      implicit none
      type(c_ptr), value :: from, to, stream
      integer(c_int64_t), value :: n
      real(c_double), value :: shift
    end subroutine add_late

    type(c_ptr) function create_non_blocking_stream() bind(c)
      import :: c_ptr
      implicit none
    end function create_non_blocking_stream

    integer(c_int) function device_holding(address) bind(c)
      import :: c_int, c_ptr
      implicit none
      type(c_ptr), value :: address
    end function device_holding
  end interface

end module user_kernels
