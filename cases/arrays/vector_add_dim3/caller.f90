module vector_add_dim3
  use, intrinsic :: iso_c_binding, only: c_float, c_int
  implicit none
  private

  type, bind(c) :: dim3
    integer(c_int) :: x, y, z
  end type dim3

  interface
    integer(c_int) function add_with_shape(grid, threads, a, b, c, n) bind(c)
      import :: c_float, c_int, dim3
      implicit none
      type(dim3), value :: grid, threads
      integer(c_int), value :: n
      real(c_float), intent(in) :: a(n), b(n)
      real(c_float), intent(out) :: c(n)
    end function add_with_shape
  end interface

contains

  integer(c_int) function add_in_three_dimensions(a, b, c, n) result(status) bind(c)
    integer(c_int), value :: n
    real(c_float), intent(in) :: a(n), b(n)
    real(c_float), intent(out) :: c(n)
    type(dim3) :: grid, threads
    integer(c_int) :: per_layer

    threads = dim3(32, 4, 2)
    per_layer = 3*5*threads%x*threads%y*threads%z
    grid = dim3(3, 5, (n + per_layer - 1)/per_layer)
    status = add_with_shape(grid, threads, a, b, c, n)
  end function add_in_three_dimensions

end module vector_add_dim3
