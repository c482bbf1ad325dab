module void_pointer
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_malloc, host_to_device
  use scale_calls, only: from_device, launch_scale
  implicit none
  private

  interface
    integer(c_int) function upload(to, from, bytes, kind) bind(c, name="cudaMemcpy")
      import
      implicit none
      type(c_ptr), value :: to
      type(*), intent(in) :: from(*)
      integer(c_size_t), value :: bytes
      integer(c_int), value :: kind
    end function upload
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double) :: matrix(40, 24)
    type(c_ptr) :: device_x

    matrix = reshape(x, shape(matrix))
    status = cuda_malloc(device_x, c_sizeof(matrix))
    if (status == 0) status = upload(device_x, matrix, c_sizeof(matrix), host_to_device)
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module void_pointer
