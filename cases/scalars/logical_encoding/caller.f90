module logical_encoding
  use, intrinsic :: iso_c_binding, only: c_bool, c_int
  implicit none
  private

  interface
    integer(c_int) function count_flags(flags, n) bind(c)
      import :: c_bool, c_int
      implicit none
      integer(c_int), value :: n
      logical(c_bool), intent(in) :: flags(n)
    end function count_flags
  end interface

contains

  integer(c_int) function count_positive(x, n) bind(c)
    integer(c_int), value :: n
    integer(c_int), intent(in) :: x(n)
    logical(c_bool) :: flags(n)

    flags = x > 0
    count_positive = count_flags(flags, n)
  end function count_positive

end module logical_encoding
