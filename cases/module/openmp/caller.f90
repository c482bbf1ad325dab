module module_openmp
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  use fcuda, only: fcuda_array, fcuda_chunk, fcuda_download, fcuda_free, fcuda_pipeline, fcuda_upload
  use user_kernels, only: add_late
  implicit none
  private

contains

  recursive subroutine round_trip(device, x, y)
    type(fcuda_array), intent(inout) :: device
    real(c_double), intent(in) :: x(:)
    real(c_double), intent(inout) :: y(:)

    call fcuda_upload(device, x)
    call fcuda_download(y, device)
    call fcuda_free(device)
  end subroutine round_trip

  ! Adds 8, unless other threads take some of the loop.
  integer(c_int) function launch_add(chunk) result(status) bind(c)
    type(fcuda_chunk), intent(in) :: chunk
    real(c_double) :: shift
    integer :: i

    shift = 0
    !$omp do
    do i = 1, 8
      shift = shift + 1
    end do
    call add_late(chunk%in(1), chunk%out(1), chunk%count, shift, chunk%stream)
    status = 0
  end function launch_add

  subroutine copy_in_five_ways(n, x, y) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: y(n, 5)
    type(fcuda_array) :: outside, in_single, in_master, own
    integer(c_int64_t) :: part

    call round_trip(outside, x, y(:, 1))
    !$omp parallel private(own)
    !$omp single
    call round_trip(in_single, x, y(:, 2))
    !$omp end single
    !$omp master
    call round_trip(in_master, x, y(:, 3))
    !$omp end master
    !$omp do
    do part = 0, 2
      call round_trip(own, x(part*n/3 + 1:(part + 1)*n/3), y(part*n/3 + 1:(part + 1)*n/3, 4))
    end do
    !$omp end parallel
    call fcuda_pipeline(launch_add, in1=x, out1=y(:, 5))
  end subroutine copy_in_five_ways

end module module_openmp
