module omp_target_alloc_case
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t, c_sizeof
  use omp_lib, only: omp_get_default_device, omp_get_initial_device, omp_target_alloc, omp_target_free, &
      omp_target_memcpy
  implicit none
  private

  interface
    integer(c_int) function scale_device_array(x, factor, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: x
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_device_array
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    integer(c_size_t), parameter :: start = 0
    type(c_ptr) :: device_x
    integer(c_size_t) :: bytes
    integer(c_int) :: gpu, host

    gpu = omp_get_default_device()
    host = omp_get_initial_device()
    bytes = n*c_sizeof(factor)
    device_x = omp_target_alloc(bytes, gpu)
    status = omp_target_memcpy(device_x, c_loc(x), bytes, start, start, gpu, host)
    if (status == 0) status = scale_device_array(device_x, factor, n)
    if (status == 0) status = omp_target_memcpy(c_loc(x), device_x, bytes, start, start, host, gpu)
    call omp_target_free(device_x, gpu)
  end function scale_array

end module omp_target_alloc_case
