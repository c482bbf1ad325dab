module packed_columns
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  use ragged_columns, only: column, free_columns, make_columns
  implicit none
  private

  interface
    integer(c_int) function weigh_packed(packed, offsets, n, sums) bind(c)
      import :: c_double, c_int, c_int64_t
      implicit none
      integer(c_int), value :: n
      integer(c_int64_t), intent(in) :: offsets(n + 1)
      real(c_double), intent(in) :: packed(offsets(n + 1))
      real(c_double), intent(out) :: sums(n)
    end function weigh_packed
  end interface

contains

  integer(c_int) function weighted_sums(n, lengths, total, values, sums) result(status) bind(c)
    integer(c_int), value :: n, total
    integer(c_int), intent(in) :: lengths(n)
    real(c_double), intent(in) :: values(total)
    real(c_double), intent(out) :: sums(n)
    type(column) :: columns(n)
    integer(c_int64_t) :: offsets(n + 1)
    real(c_double), allocatable :: packed(:)
    integer :: j

    call make_columns(columns, lengths, values)
    allocate (packed(total))
    offsets(1) = 0
    do j = 1, n
      offsets(j + 1) = offsets(j) + size(columns(j)%values)
      packed(offsets(j) + 1:offsets(j + 1)) = columns(j)%values
    end do
    status = weigh_packed(packed, offsets, n, sums)
    call free_columns(columns)
  end function weighted_sums

end module packed_columns
