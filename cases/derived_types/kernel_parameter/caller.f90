module kernel_parameter
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int16_t, c_ptr
  use scale_calls, only: from_device, to_device
  implicit none
  private

  type, bind(c) :: work
    integer(c_int16_t) :: sign
    type(c_ptr) :: values
    integer(c_int) :: count
    real(c_double) :: factor
  end type work

  interface
    integer(c_int) function launch_work(task) bind(c)
      import
      implicit none
      type(work), intent(in) :: task
    end function launch_work
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(work) :: task
    type(c_ptr) :: device_x

    status = to_device(x, n, device_x)
    task%sign = -1
    task%values = device_x
    task%count = n
    task%factor = -factor
    if (status == 0) status = launch_work(task)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module kernel_parameter
