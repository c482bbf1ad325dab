module packed_structure
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int8_t
  use scale_calls, only: scale_on_gpu
  implicit none
  private

  type, bind(c) :: record
    integer(c_int8_t) :: bytes(9)
  end type record

  interface
    subroutine write_record(r, factor) bind(c)
      import
      implicit none
      type(record), intent(out) :: r
      real(c_double), value :: factor
    end subroutine write_record

    real(c_double) function factor_of(r) bind(c)
      import
      implicit none
      type(record), intent(in) :: r
    end function factor_of
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(record) :: stored

    call write_record(stored, factor)
    status = scale_on_gpu(x, factor_of(stored), n)
  end function scale_array

end module packed_structure
