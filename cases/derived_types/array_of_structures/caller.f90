module array_of_structures
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy, device_to_host, host_to_device
  implicit none
  private

  type, bind(c) :: particle
    real(c_double) :: speed
    integer(c_int) :: kind
  end type particle

  interface
    integer(c_int) function launch_push(particles, factor, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: particles
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function launch_push
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(particle), target :: p(960)
    type(c_ptr) :: device_p
    integer(c_size_t) :: bytes

    p%speed = x
    p%kind = 1
    bytes = n*c_sizeof(p(1))
    status = cuda_malloc(device_p, c_sizeof(p))
    if (status == 0) status = cuda_memcpy(device_p, c_loc(p), bytes, host_to_device)
    if (status == 0) status = launch_push(device_p, factor, n)
    if (status == 0) status = cuda_memcpy(c_loc(p), device_p, bytes, device_to_host)
    if (status == 0) status = cuda_free(device_p)
    x = p%speed
  end function scale_array

end module array_of_structures
