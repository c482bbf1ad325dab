! Each routine moves one section of the n bytes at `a`. Way 1 is the module; way 0 packs into a kept buffer and
! calls cudaMemcpy; way -1 only packs, which gives the reference.
module odd_layouts
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex, c_float, c_int, c_int8_t, c_loc, c_ptr, &
                                         c_size_t
  use fcuda, only: fcuda_array, fcuda_download, fcuda_free, fcuda_upload, fcuda_wrap
  use plain_copies, only: download_any, upload_ordinary
  implicit none
  private

  type, bind(c) :: particle
    real(c_double) :: position(3), mass, charge, energy
  end type particle

  type, bind(c) :: request
    type(c_ptr) :: device
    integer(c_size_t) :: n, section_bytes
    integer(c_int) :: way, uploading, status
  end type request

contains

  subroutine move_misaligned(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    integer(c_int8_t), intent(inout), target :: a(r%n)
    integer(c_int8_t), intent(inout), target :: packed(r%n - 4)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way == -1) packed = a(4:r%n - 1)
    if (r%way == 0) call copy_plainly(r, c_loc(a(4)))
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a(4:r%n - 1))
    if (r%uploading == 0) call fcuda_download(a(4:r%n - 1), device)
    call fcuda_free(device)
  end subroutine move_misaligned

  subroutine move_every_third_byte(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    integer(c_int8_t), intent(inout) :: a(3, r%n/3)
    integer(c_int8_t), intent(inout), target :: packed(r%n/3)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way < 1 .and. r%uploading == 1) packed = a(2, :)
    if (r%way == 0) call copy_plainly(r, c_loc(packed))
    if (r%way == 0 .and. r%uploading == 0) a(2, :) = packed
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a(2, :))
    if (r%uploading == 0) call fcuda_download(a(2, :), device)
    call fcuda_free(device)
  end subroutine move_every_third_byte

  subroutine move_reversed_complex(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    complex(c_double_complex), intent(inout) :: a(r%n/16)
    complex(c_double_complex), intent(inout), target :: packed(r%n/16)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way < 1 .and. r%uploading == 1) packed = a(r%n/16:1:-1)
    if (r%way == 0) call copy_plainly(r, c_loc(packed))
    if (r%way == 0 .and. r%uploading == 0) a(r%n/16:1:-1) = packed
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a(r%n/16:1:-1))
    if (r%uploading == 0) call fcuda_download(a(r%n/16:1:-1), device)
    call fcuda_free(device)
  end subroutine move_reversed_complex

  subroutine move_three_of_four(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    real(c_float), intent(inout) :: a(4, r%n/16)
    real(c_float), intent(inout), target :: packed(3, r%n/16)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way < 1 .and. r%uploading == 1) packed = a(1:3, :)
    if (r%way == 0) call copy_plainly(r, c_loc(packed))
    if (r%way == 0 .and. r%uploading == 0) a(1:3, :) = packed
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a(1:3, :))
    if (r%uploading == 0) call fcuda_download(a(1:3, :), device)
    call fcuda_free(device)
  end subroutine move_three_of_four

  subroutine move_short_dimensions(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    real(c_double), intent(inout) :: a(3, 3, 2, 2, r%n/288)
    real(c_double), intent(inout), target :: packed(2, 2, 2, 2, r%n/288)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way < 1 .and. r%uploading == 1) packed = a(1:3:2, 2:3, :, 2:1:-1, :)
    if (r%way == 0) call copy_plainly(r, c_loc(packed))
    if (r%way == 0 .and. r%uploading == 0) a(1:3:2, 2:3, :, 2:1:-1, :) = packed
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a(1:3:2, 2:3, :, 2:1:-1, :))
    if (r%uploading == 0) call fcuda_download(a(1:3:2, 2:3, :, 2:1:-1, :), device)
    call fcuda_free(device)
  end subroutine move_short_dimensions

  subroutine move_component(r, a, packed) bind(c)
    type(request), intent(inout) :: r
    type(particle), intent(inout) :: a(r%n/48)
    real(c_double), intent(inout), target :: packed(r%n/48)
    type(fcuda_array) :: device

    r%section_bytes = size(packed, kind=c_size_t)*storage_size(packed)/8
    if (r%way < 1 .and. r%uploading == 1) packed = a%charge
    if (r%way == 0) call copy_plainly(r, c_loc(packed))
    if (r%way == 0 .and. r%uploading == 0) a%charge = packed
    if (r%way /= 1) return
    call fcuda_wrap(device, r%device, packed, size(packed))
    if (r%uploading == 1) call fcuda_upload(device, a%charge)
    if (r%uploading == 0) call fcuda_download(a%charge, device)
    call fcuda_free(device)
  end subroutine move_component

  subroutine copy_plainly(r, host)
    type(request), intent(inout) :: r
    type(c_ptr), intent(in) :: host

    if (r%uploading == 1) r%status = upload_ordinary(r%device, host, r%section_bytes)
    if (r%uploading == 0) r%status = download_any(r%device, host, r%section_bytes)
  end subroutine copy_plainly

end module odd_layouts
