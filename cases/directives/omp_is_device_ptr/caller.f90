module omp_is_device_ptr
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  implicit none
  private

contains

  subroutine multiply(x, factor, n)
    integer(c_int), value :: n
    real(c_double), intent(inout) :: x(n)
    real(c_double), value :: factor
    integer :: i

    !$omp target teams distribute parallel do is_device_ptr(x)
    do i = 1, n
      x(i) = factor*x(i)
    end do
  end subroutine multiply

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x
    real(c_double), pointer, contiguous :: on_device(:)

    status = to_device(x, n, device_x)
    if (status /= 0) return
    call c_f_pointer(device_x, on_device, [n])
    call multiply(on_device, factor, n)
    status = from_device(device_x, x, n)
  end function scale_array

end module omp_is_device_ptr
