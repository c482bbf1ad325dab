module module_pipeline_overlap
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t, c_null_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, host_to_device
  use fcuda, only: fcuda_chunk, fcuda_pipeline
  use user_kernels, only: add_late
  implicit none
  private

contains

  integer(c_int) function launch_add(chunk) result(status) bind(c)
    type(fcuda_chunk), intent(in) :: chunk

    call add_late(chunk%in(1), chunk%out(1), chunk%count, 1.0_c_double, chunk%stream)
    status = 0
  end function launch_add

  integer(c_int) function launch_into_default_stream(chunk) result(status) bind(c)
    type(fcuda_chunk), intent(in) :: chunk

    call add_late(chunk%in(1), chunk%out(1), chunk%count, 1.0_c_double, c_null_ptr)
    status = 0
  end function launch_into_default_stream

  ! Each column of `a` starts with the same values.
  subroutine add_over_itself(n, a, handled) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(inout), target :: a(n, 5)
    integer(c_int), intent(out) :: handled

    handled = cuda_memcpy(c_null_ptr, c_null_ptr, 8_c_size_t, host_to_device)
    call fcuda_pipeline(launch_add, in1=a(:, 1), out1=a(n:1:-1, 1))
    call fcuda_pipeline(launch_add, in1=a(:n/2, 2), out1=a(n/4 + 1:3*n/4, 2))
    call fcuda_pipeline(launch_add, in1=a(1::2, 3), out1=a(2::2, 3))
    call fcuda_pipeline(launch_add, in1=a(:, 4), out1=a(:, 4))
    call fcuda_pipeline(launch_into_default_stream, in1=a(:, 5), out1=a(:, 5))
  end subroutine add_over_itself

end module module_pipeline_overlap
