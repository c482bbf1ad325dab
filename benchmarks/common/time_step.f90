! A time step: the host writes an array, the GPU shifts it, and the host reads it.
module time_step
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, device_to_host, host_to_device
  implicit none
  private
  public :: launch_shift

  interface
    subroutine launch_shift(device, n) bind(c)
      import :: c_ptr, c_size_t
      implicit none
      type(c_ptr), value :: device
      integer(c_size_t), value :: n
    end subroutine launch_shift
  end interface

contains

  subroutine write_field(a, n, start, slope) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(out) :: a(n)
    real(c_double), value :: start, slope
    integer :: i

    !$omp parallel do schedule(static)
    do i = 1, n
      a(i) = start + i*slope
    end do
  end subroutine write_field

  real(c_double) function read_field(a, n) result(total) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: a(n)
    real(c_double) :: running
    integer :: i

    running = 0
    !$omp parallel do schedule(static) reduction(+:running)
    do i = 1, n
      running = running + a(i)
    end do
    total = running
  end function read_field

  ! As a user writes it: the second copy is the only wait.
  integer(c_int) function shift_plainly(a, n, device) result(status) bind(c)
    type(c_ptr), value :: a, device
    integer(c_size_t), value :: n

    status = cuda_memcpy(device, a, 8*n, host_to_device)
    call launch_shift(device, n)
    if (status == 0) status = cuda_memcpy(a, device, 8*n, device_to_host)
  end function shift_plainly

  ! Gives the array's device address, which is its host address without OpenACC or without a GPU.
  subroutine make_resident(a, n, address) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(in), target :: a(n)
    type(c_ptr), intent(out) :: address

    !$acc enter data create(a)
    !$acc host_data use_device(a)
    address = c_loc(a)
    !$acc end host_data
  end subroutine make_resident

  subroutine shift_with_openacc(a, n) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(inout), target :: a(n)

    !$acc update device(a)
    !$acc host_data use_device(a)
    call launch_shift(c_loc(a), n)
    !$acc end host_data
    !$acc update self(a)
  end subroutine shift_with_openacc

end module time_step
