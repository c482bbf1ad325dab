module driver_module
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_char, c_null_ptr, c_ptr
  use scale_calls, only: from_device, to_device
  use driver_calls, only: get_function, launch_kernel, load_module, unload_module
  implicit none
  private

  character(len=*), parameter :: ptx = ".version 7.0 .target sm_50 .address_size 64 " &

  //".entry scale(.param .u64 x, .param .f64 factor) { .reg .b32 i; .reg .b64 at; .reg .f64 v, f; " &
  //"ld.param.u64 at, [x]; ld.param.f64 f, [factor]; mov.u32 i, %tid.x; mad.wide.u32 at, i, 8, at; " &
  //"ld.f64 v, [at]; mul.f64 v, v, f; st.f64 [at], v; ret; }"

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr), target :: device_x
    real(c_double), target :: multiplier
    type(c_ptr) :: loaded, kernel, arguments(2)

    multiplier = factor
    arguments = [c_loc(device_x), c_loc(multiplier)]
    status = to_device(x, n, device_x)
    if (status == 0) status = load_module(loaded, ptx//c_null_char)
    if (status == 0) status = get_function(kernel, loaded, "scale"//c_null_char)
    if (status == 0) status = launch_kernel(kernel, 1, 1, 1, n, 1, 1, 0, c_null_ptr, arguments, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = unload_module(loaded)
  end function scale_array

end module driver_module
