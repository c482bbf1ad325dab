module handle_in_assigned_type
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use fcuda, only: fcuda_array, fcuda_download, fcuda_upload
  implicit none
  private

  type :: model
    type(fcuda_array) :: field
  end type model

contains

  subroutine build(whole, x)
    type(model), intent(inout) :: whole
    real(c_double), intent(in) :: x(:)
    type(model) :: draft

    call fcuda_upload(draft%field, x)
    whole = draft
  end subroutine build

  integer(c_int) function copy_through_model(x, y) result(status) bind(c)
    real(c_double), intent(in) :: x(10)
    real(c_double), intent(inout) :: y(10)
    type(model) :: whole
    integer :: stat

    call build(whole, x)
    call fcuda_download(y, whole%field, stat=stat)
    status = stat
  end function copy_through_model

end module handle_in_assigned_type
