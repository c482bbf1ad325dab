! Columns of different lengths, as Fortran programs hold them. C cannot read this type.
module ragged_columns
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private
  public :: column, make_columns, free_columns

  type :: column
    real(c_double), pointer :: values(:) => null()
  end type column

contains

  subroutine make_columns(columns, lengths, values)
    type(column), intent(out) :: columns(:)
    integer(c_int), intent(in) :: lengths(:)
    real(c_double), intent(in) :: values(:)
    integer :: j, used

    used = 0
    do j = 1, size(columns)
      allocate (columns(j)%values(lengths(j)))
      columns(j)%values = values(used + 1:used + lengths(j))
      used = used + lengths(j)
    end do
  end subroutine make_columns

  subroutine free_columns(columns)
    type(column), intent(inout) :: columns(:)
    integer :: j

    do j = 1, size(columns)
      deallocate (columns(j)%values)
    end do
  end subroutine free_columns

end module ragged_columns
