module pointer_table
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr
  use ragged_columns, only: column, free_columns, make_columns
  implicit none
  private

  interface
    integer(c_int) function weigh_columns(addresses, lengths, n, sums) bind(c)
      import :: c_double, c_int, c_ptr
      implicit none
      integer(c_int), value :: n
      type(c_ptr), intent(in) :: addresses(n)
      integer(c_int), intent(in) :: lengths(n)
      real(c_double), intent(out) :: sums(n)
    end function weigh_columns
  end interface

contains

  integer(c_int) function weighted_sums(n, lengths, total, values, sums) result(status) bind(c)
    integer(c_int), value :: n, total
    integer(c_int), intent(in) :: lengths(n)
    real(c_double), intent(in) :: values(total)
    real(c_double), intent(out) :: sums(n)
    type(column) :: columns(n)
    type(c_ptr) :: addresses(n)
    integer :: j

    call make_columns(columns, lengths, values)
    do j = 1, n
      addresses(j) = c_null_ptr  ! an empty column has no element to take c_loc of
      if (lengths(j) > 0) addresses(j) = c_loc(columns(j)%values(1))
    end do
    status = weigh_columns(addresses, lengths, n, sums)
    call free_columns(columns)
  end function weighted_sums

end module pointer_table
