module integer_kinds
  use, intrinsic :: iso_c_binding, only: c_int16_t, c_int32_t, c_int64_t, c_int8_t
  implicit none
  private

  interface
    integer(c_int8_t) function add_8(a, b) bind(c)
      import
      implicit none
      integer(c_int8_t), value :: a
      integer(c_int8_t), intent(in) :: b
    end function add_8

    integer(c_int16_t) function add_16(a, b) bind(c)
      import
      implicit none
      integer(c_int16_t), value :: a
      integer(c_int16_t), intent(in) :: b
    end function add_16

    integer(c_int32_t) function add_32(a, b) bind(c)
      import
      implicit none
      integer(c_int32_t), value :: a
      integer(c_int32_t), intent(in) :: b
    end function add_32

    integer(c_int64_t) function add_64(a, b) bind(c)
      import
      implicit none
      integer(c_int64_t), value :: a
      integer(c_int64_t), intent(in) :: b
    end function add_64
  end interface

contains

  subroutine double_each(a, b, c, d, sums) bind(c)
    integer(c_int8_t), intent(in) :: a
    integer(c_int16_t), intent(in) :: b
    integer(c_int32_t), intent(in) :: c
    integer(c_int64_t), intent(in) :: d
    integer(c_int64_t), intent(out) :: sums(4)

    sums(1) = add_8(a, a)
    sums(2) = add_16(b, b)
    sums(3) = add_32(c, c)
    sums(4) = add_64(d, d)
  end subroutine double_each

end module integer_kinds
