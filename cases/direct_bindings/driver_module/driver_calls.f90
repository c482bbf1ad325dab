module driver_calls
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_ptr
  implicit none
  private
  public :: load_module, get_function, launch_kernel, unload_module

  interface
    integer(c_int) function load_module(loaded, image) bind(c, name="cuModuleLoadData")
      import
      implicit none
      type(c_ptr), intent(out) :: loaded
      character(kind=c_char), intent(in) :: image(*)
    end function load_module

    integer(c_int) function get_function(kernel, loaded, name) bind(c, name="cuModuleGetFunction")
      import
      implicit none
      type(c_ptr), intent(out) :: kernel
      type(c_ptr), value :: loaded
      character(kind=c_char), intent(in) :: name(*)
    end function get_function

    integer(c_int) function launch_kernel(kernel, gx, gy, gz, bx, by, bz, shared, stream, arguments, extra) bind(c, &
        name="cuLaunchKernel")
      import
      implicit none
      type(c_ptr), value :: kernel, stream, extra
      integer(c_int), value :: gx, gy, gz, bx, by, bz, shared
      type(c_ptr), intent(in) :: arguments(*)
    end function launch_kernel

    integer(c_int) function unload_module(loaded) bind(c, name="cuModuleUnload")
      import
      implicit none
      type(c_ptr), value :: loaded
    end function unload_module
  end interface

end module driver_calls
