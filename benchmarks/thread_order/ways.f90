module thread_order_ways
  use, intrinsic :: iso_c_binding, only: c_int, c_null_ptr, c_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  implicit none
  private

  interface
    integer(c_int) function launch_copy(from, to, n, x_follows) bind(c)
      import
      implicit none
      type(c_ptr), value :: from, to
      integer(c_int), value :: n, x_follows
    end function launch_copy
  end interface

contains

  integer(c_int) function copy_matrix(from, to, n, x_follows) result(status) bind(c)
    type(c_ptr), value :: from, to
    integer(c_int), value :: n, x_follows

    status = launch_copy(from, to, n, x_follows)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function copy_matrix

end module thread_order_ways
