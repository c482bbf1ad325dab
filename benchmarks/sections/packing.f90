! What a compiler's copy-in and copy-out do, but with the temporary kept between calls, which is faster.
module section_packing
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_size_t
  use plain_copies, only: download_any, upload_ordinary
  implicit none
  private

contains

  subroutine pack_section(a, n, first, m, packed)
    integer(c_int), intent(in) :: n, first(3), m(3)
    real(c_double), intent(in) :: a(n, n, n)
    real(c_double), intent(out) :: packed(m(1), m(2), m(3))

    if (m(1) == 1) then
      packed(1, :, :) = a(first(1), :, :)
    else
      packed = a(first(1):first(1) + m(1) - 1, first(2):first(2) + m(2) - 1, first(3):first(3) + m(3) - 1)
    end if
  end subroutine pack_section

  subroutine unpack_section(a, n, first, m, packed)
    integer(c_int), intent(in) :: n, first(3), m(3)
    real(c_double), intent(inout) :: a(n, n, n)
    real(c_double), intent(in) :: packed(m(1), m(2), m(3))

    if (m(1) == 1) then
      a(first(1), :, :) = packed(1, :, :)
    else
      a(first(1):first(1) + m(1) - 1, first(2):first(2) + m(2) - 1, first(3):first(3) + m(3) - 1) = packed
    end if
  end subroutine unpack_section

  integer(c_int) function copy_packed(uploading, a, n, first, m, packed, device) result(status) bind(c)
    integer(c_int), intent(in) :: uploading, n, first(3), m(3)
    real(c_double), intent(inout) :: a(n, n, n)
    real(c_double), intent(inout), target :: packed(m(1)*m(2)*m(3))
    type(c_ptr), value :: device
    integer(c_size_t) :: bytes

    bytes = 8_c_size_t*m(1)*m(2)*m(3)
    if (uploading == 1) then
      call pack_section(a, n, first, m, packed)
      status = upload_ordinary(device, c_loc(packed(1)), bytes)
    else
      status = download_any(device, c_loc(packed(1)), bytes)
      call unpack_section(a, n, first, m, packed)
    end if
  end function copy_packed

end module section_packing
