module pitched
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_free
  use scale_calls, only: launch_scale
  implicit none
  private

  interface
    integer(c_int) function cuda_malloc_pitch(address, pitch, width, height) bind(c, name="cudaMallocPitch")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), intent(out) :: pitch
      integer(c_size_t), value :: width, height
    end function cuda_malloc_pitch

    integer(c_int) function cuda_memcpy_2d(to, to_pitch, from, from_pitch, width, height, kind) bind(c, &
        name="cudaMemcpy2D")
      import
      implicit none
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: to_pitch, from_pitch, width, height
      integer(c_int), value :: kind
    end function cuda_memcpy_2d
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    integer(c_size_t), parameter :: rows = 40, columns = 24, column_bytes = 8*rows
    type(c_ptr) :: device_a
    integer(c_size_t) :: pitch

    status = cuda_malloc_pitch(device_a, pitch, column_bytes, columns)
    if (status == 0) status = cuda_memcpy_2d(device_a, pitch, c_loc(x), column_bytes, column_bytes, columns, 1)
    if (status == 0) status = launch_scale(device_a, factor, int(pitch/8*(columns - 1) + rows), c_null_ptr)
    if (status == 0) status = cuda_memcpy_2d(c_loc(x), column_bytes, device_a, pitch, column_bytes, columns, 2)
    if (status == 0) status = cuda_free(device_a)
  end function scale_array

end module pitched
