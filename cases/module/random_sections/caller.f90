module random_sections
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_double_complex, c_float, c_int, c_int16_t, &
                                         c_int64_t, c_int8_t
  use fcuda, only: fcuda_array, fcuda_download, fcuda_free, fcuda_upload
  implicit none
  private

  ! An array of shape n, and its section of shape m.
  type, bind(c) :: section
    integer(c_int) :: n(4), m(4), first(4), last(4), step(4), rank
  end type section

  type, bind(c) :: point
    real(c_float) :: x, y, z
  end type point

contains

  subroutine exchange_int8(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    integer(c_int8_t), intent(in) :: a, fresh
    integer(c_int8_t), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_int8

  subroutine exchange_int16(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    integer(c_int16_t), intent(in) :: a, fresh
    integer(c_int16_t), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_int16

  subroutine exchange_int64(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    integer(c_int64_t), intent(in) :: a, fresh
    integer(c_int64_t), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_int64

  subroutine exchange_float(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    real(c_float), intent(in) :: a, fresh
    real(c_float), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_float

  subroutine exchange_double(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    real(c_double), intent(in) :: a, fresh
    real(c_double), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_double

  subroutine exchange_complex(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    complex(c_double_complex), intent(in) :: a, fresh
    complex(c_double_complex), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_complex

  subroutine exchange_bool(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    logical(c_bool), intent(in) :: a, fresh
    logical(c_bool), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_bool

  subroutine exchange_char(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    character(kind=c_char), intent(in) :: a, fresh
    character(kind=c_char), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_char

  subroutine exchange_point(s, a, packed, fresh, b) bind(c)
    type(section), intent(in) :: s
    type(point), intent(in) :: a, fresh
    type(point), intent(inout) :: packed, b
    include "exchange.inc"
  end subroutine exchange_point

end module random_sections
