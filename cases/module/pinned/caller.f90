module module_pinned
  use, intrinsic :: iso_c_binding, only: c_bool, c_double_complex, c_f_pointer, c_float, c_int, c_int64_t, c_loc
  use fcuda, only: fcuda_allocate, fcuda_allocate_pinned, fcuda_array, fcuda_download, fcuda_free, fcuda_free_pinned, &
                   fcuda_pointer, fcuda_size, fcuda_upload, fcuda_wrap
  implicit none
  private

contains

  ! y(:, 1) gets all of x through a pinned array; y(:, 2) the same with its first 100 values repeated at 11.
  subroutine through_pinned(x, y, facts) bind(c)
    real(c_float), intent(in) :: x(30, 20, 10)
    real(c_float), intent(inout) :: y(6000, 2)
    integer(c_int), intent(out) :: facts(12)
    real(c_float), pointer :: pinned(:, :, :), on_device(:)
    complex(c_double_complex), pointer :: waves(:)
    logical(c_bool), pointer :: nothing(:, :)
    type(fcuda_array) :: device, part

    call fcuda_allocate_pinned(pinned, shape(x))
    call fcuda_allocate_pinned(waves, [7_c_int64_t])
    call fcuda_allocate_pinned(nothing, [4, 0])
    waves = (1, 2)
    pinned = x
    call fcuda_allocate(device, 0.0_c_float, size(x))
    call fcuda_upload(device, pinned)
    call fcuda_download(y(:, 1), device)

    call c_f_pointer(fcuda_pointer(device), on_device, [size(x)])
    call fcuda_wrap(part, c_loc(on_device(11)), 0.0_c_float, 100)
    call fcuda_upload(part, y(:100, 1))
    call fcuda_download(pinned, device)
    y(:, 2) = reshape(pinned, [size(x)])

    facts(:10) = [lbound(pinned), ubound(pinned), size(nothing), int(fcuda_size(part)), nint(aimag(sum(waves))), &
                  merge(1, 0, is_contiguous(pinned))]
    call fcuda_free(part)
    call fcuda_free(device)
    call fcuda_free_pinned(pinned)
    call fcuda_free_pinned(waves)
    call fcuda_free_pinned(nothing)
    facts(11:) = merge(1, 0, [associated(pinned), associated(nothing)])
  end subroutine through_pinned

end module module_pinned
