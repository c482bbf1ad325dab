! The interfaces of scale.cu, which scale.h describes.
module scale_calls
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  implicit none
  private
  public :: launch_scale, launch_pause, to_device, from_device, scale_on_gpu

  interface
    integer(c_int) function launch_scale(device_x, factor, n, stream) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x, stream
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function launch_scale

    integer(c_int) function launch_pause(stream) bind(c)
      import
      implicit none
      type(c_ptr), value :: stream
    end function launch_pause

    integer(c_int) function to_device(x, n, device_x) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(*)
      integer(c_int), value :: n
      type(c_ptr), intent(out) :: device_x
    end function to_device

    integer(c_int) function from_device(device_x, x, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function from_device

    integer(c_int) function scale_on_gpu(x, factor, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_on_gpu
  end interface

end module scale_calls
