module unsigned_integers
  use, intrinsic :: iso_c_binding, only: c_int32_t, c_int64_t
  implicit none
  private

  interface
    integer(c_int32_t) function count_from_top(steps) bind(c)
      import
      implicit none
      integer(c_int32_t), value :: steps
    end function count_from_top
  end interface

contains

  integer(c_int64_t) function widened_count(steps) result(count) bind(c)
    integer(c_int32_t), intent(in) :: steps

    count = iand(int(count_from_top(steps), c_int64_t), 4294967295_c_int64_t)
  end function widened_count

end module unsigned_integers
