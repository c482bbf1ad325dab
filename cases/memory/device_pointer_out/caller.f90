module device_pointer_out
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr, c_size_t
  implicit none
  private

  interface
    integer(c_int) function create_vector(handle, x, n) bind(c)
      import :: c_double, c_int, c_ptr, c_size_t
      implicit none
      type(c_ptr), intent(inout) :: handle  ! double**
      integer(c_size_t), value :: n
      real(c_double), intent(in) :: x(n)
    end function create_vector

    integer(c_int) function read_squares(handle, squares, n) bind(c)
      import :: c_double, c_int, c_ptr, c_size_t
      implicit none
      type(c_ptr), value :: handle  ! double*
      integer(c_size_t), value :: n
      real(c_double), intent(inout) :: squares(n)
    end function read_squares

    integer(c_int) function destroy_vector(handle) bind(c)
      import :: c_int, c_ptr
      implicit none
      type(c_ptr), value :: handle
    end function destroy_vector
  end interface

contains

  integer(c_int) function square_on_device(x, squares, n) result(status) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: squares(n)
    type(c_ptr) :: handle

    handle = c_null_ptr
    status = create_vector(handle, x, n)
    if (status == 0) status = read_squares(handle, squares, n)
    if (status == 0) status = destroy_vector(handle)
  end function square_on_device

end module device_pointer_out
