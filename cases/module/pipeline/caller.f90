module module_pipeline
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int16_t, c_int64_t
  use fcuda, only: fcuda_allocate, fcuda_allocate_pinned, fcuda_array, fcuda_chunk, fcuda_create, fcuda_download, &
                   fcuda_free, fcuda_free_pinned, fcuda_pipeline, fcuda_pointer, fcuda_stream, fcuda_upload
  use user_kernels, only: add_late, launch_combine
  implicit none
  private

  integer(c_int64_t) :: fail_from, misplaced
  type(fcuda_array) :: witness

contains

  integer(c_int) function launch_or_fail(chunk) result(status) bind(c)
    type(fcuda_chunk), intent(in) :: chunk

    if (mod(chunk%offset, 777_c_int64_t) /= 0) misplaced = misplaced + 1
    status = launch_combine(chunk)
    if (chunk%offset + chunk%count <= fail_from) return
    call add_late(fcuda_pointer(witness), fcuda_pointer(witness), 1_c_int64_t, 1.0_c_double, chunk%stream)
    status = 1
  end function launch_or_fail

  subroutine run_pipelines(n, x, k, shift, y, position, z, facts) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    integer(c_int16_t), intent(in) :: k(2, n)
    real(c_double), value :: shift
    real(c_double), intent(inout) :: y(n, 3), z(n)
    integer(c_int64_t), intent(inout) :: position(n), facts(3)
    real(c_double), pointer :: pinned_x(:), pinned_y(:)
    type(fcuda_array) :: device
    type(fcuda_stream) :: stream
    integer(c_int64_t) :: i
    integer :: stat
    real(c_double) :: finished

    ! A failure first: its work must be over on return, and must not reach the later calls.
    call fcuda_allocate(witness, 0.0_c_double)
    call fcuda_upload(witness, 0.0_c_double)
    fail_from = n/2
    call fcuda_pipeline(launch_or_fail, in1=z, in2=k(1, :), out1=y(:, 1), context=shift, stat=stat)
    facts(1) = stat
    call fcuda_download(finished, witness)
    facts(3) = nint(finished)

    call fcuda_pipeline(launch_combine, in1=x, in2=k(1, :), out1=y(:, 1), out2=position, inout1=z, context=shift)

    fail_from = n
    misplaced = 0
    call fcuda_pipeline(launch_or_fail, in1=x(n:1:-1), in2=k(2, n:1:-1), out1=y(n:1:-1, 2), context=shift, &
                        multiple_of=777)
    facts(2) = misplaced

    call fcuda_allocate_pinned(pinned_x, [n])
    call fcuda_allocate_pinned(pinned_y, [n])
    call fcuda_create(stream)
    call fcuda_upload(device, x)
    call fcuda_download(pinned_x, device, stream)  ! only queued
    call fcuda_pipeline(launch_combine, in1=pinned_x, in2=k(1, :), out1=pinned_y, context=shift, stream=stream)
    do i = 1, n
      y(i, 3) = pinned_y(i)
    end do
    call fcuda_free_pinned(pinned_x)
    call fcuda_free_pinned(pinned_y)
    call fcuda_free(device)
    call fcuda_free(witness)
    call fcuda_free(stream)
  end subroutine run_pipelines

end module module_pipeline
