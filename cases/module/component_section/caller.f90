module module_component_section
  use, intrinsic :: iso_c_binding, only: c_double, c_int64_t
  use fcuda, only: fcuda_array, fcuda_create, fcuda_download, fcuda_free, fcuda_pointer, fcuda_stream, fcuda_upload
  use user_kernels, only: add_late
  implicit none
  private

  type :: particle
    real(c_double) :: mass, charge
  end type particle

contains

  ! Adds 1 to each charge, and then 2 through a pointer.
  subroutine shift_charges(n, before, after) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: before(2, n)
    real(c_double), intent(out) :: after(2, n)
    type(particle), allocatable, target :: p(:)
    real(c_double), pointer :: charges(:)
    type(fcuda_array) :: device
    type(fcuda_stream) :: stream
    integer(c_int64_t) :: i

    allocate (p(n))
    do i = 1, n
      p(i) = particle(before(1, i), before(2, i))
    end do
    call fcuda_create(stream)
    call fcuda_upload(device, p%charge, stream)
    call add_late(fcuda_pointer(device), fcuda_pointer(device), n, 1.0_c_double, fcuda_pointer(stream))
    call fcuda_download(p%charge, device, stream)
    charges => p%charge
    call fcuda_upload(device, charges, stream)
    call add_late(fcuda_pointer(device), fcuda_pointer(device), n, 2.0_c_double, fcuda_pointer(stream))
    call fcuda_download(charges, device, stream)
    call fcuda_free(device)
    call fcuda_free(stream)
    do i = 1, n
      after(:, i) = [p(i)%mass, p(i)%charge]
    end do
  end subroutine shift_charges

end module module_component_section
