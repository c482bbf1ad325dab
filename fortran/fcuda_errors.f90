! Errors in Fortran's manner. Not for users: `use fcuda`.
module fcuda_errors
  use, intrinsic :: iso_c_binding, only: c_int, c_int16_t, c_int32_t, c_int64_t, c_int8_t, c_null_char
  use fcuda_engine, only: fcuda_engine_message, fcuda_engine_reject
  implicit none
  private
  public :: conclude, rejection, read_size

  integer, parameter, public :: fcuda_bad_argument = 1, fcuda_size_mismatch = 2, fcuda_not_allocated = 3, &
                                fcuda_out_of_memory = 4, fcuda_cuda_failure = 5, fcuda_type_mismatch = 6

contains

  recursive subroutine conclude(call_name, status, stat, errmsg)
    character(len=*), intent(in) :: call_name
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    character(len=400) :: cause, message

    if (present(stat)) stat = status
    if (status == 0) return
    call fcuda_engine_message(cause, len(cause, c_int64_t))
    message = call_name//": "//cause
    if (.not. present(stat)) error stop trim(message)
    if (present(errmsg)) errmsg = message
  end subroutine conclude

  recursive integer(c_int) function rejection(cause)
    character(len=*), intent(in) :: cause

    rejection = fcuda_engine_reject(cause//c_null_char)
  end function rejection

  ! Sizes may be of any integer kind.
  integer(c_int) function read_size(given, value) result(status)
    class(*), intent(in) :: given
    integer(c_int64_t), intent(out) :: value

    status = 0
    select type (given)
    type is (integer(c_int64_t))
      value = given
    type is (integer(c_int32_t))
      value = given
    type is (integer(c_int16_t))
      value = given
    type is (integer(c_int8_t))
      value = given
    class default
      value = 0
      status = rejection("a size must be an integer")
    end select
  end function read_size

end module fcuda_errors
