module cusparse_index_base
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_loc, c_ptr, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy, host_to_device
  use scale_calls, only: from_device, to_device
  implicit none
  private

  interface
    integer(c_int) function sparse_product(n, rows, columns, values, x, y, base) bind(c)
      import
      implicit none
      integer(c_int), value :: n, base
      type(c_ptr), value :: rows, columns, values, x, y
    end function sparse_product
  end interface

contains

  ! y = A x, where row i of A has one entry, in column max(i - 1, 1).
  integer(c_int) function multiply(values, x, y) result(status) bind(c)
    real(c_double), intent(in) :: values(5), x(5)
    real(c_double), intent(inout) :: y(4)
    integer(c_int), target :: indices(10)
    type(c_ptr) :: on_indices, on_values, on_x, on_y
    integer(c_int), pointer :: on_device(:)

    indices = [1, 2, 3, 4, 5, 1, 1, 2, 3, 0]
    status = max(to_device(values, 5, on_values), to_device(x, 5, on_x), to_device(y, 4, on_y))
    if (status == 0) status = cuda_malloc(on_indices, c_sizeof(indices))
    if (status == 0) status = cuda_memcpy(on_indices, c_loc(indices), c_sizeof(indices), host_to_device)
    if (status /= 0) return
    call c_f_pointer(on_indices, on_device, [10])
    status = sparse_product(4, on_indices, c_loc(on_device(6)), on_values, on_x, on_y, base=1)
    if (status == 0) status = from_device(on_y, y, 4)
    if (status == 0) status = max(cuda_free(on_indices), cuda_free(on_values), cuda_free(on_x))
  end function multiply

end module cusparse_index_base
