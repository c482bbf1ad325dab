module vector_addition
  use, intrinsic :: iso_c_binding, only: c_float, c_int, c_size_t
  implicit none
  private

  interface
    integer(c_int) function vector_add(a, b, c, n) bind(c)
      import :: c_float, c_int, c_size_t
      implicit none
      integer(c_size_t), value :: n
      real(c_float), intent(in) :: a(n), b(n)
      real(c_float), intent(out) :: c(n)
    end function vector_add
  end interface

contains

  integer(c_int) function add_on_gpu(a, b, c, n) result(status) bind(c)
    integer(c_size_t), value :: n
    real(c_float), intent(in) :: a(n), b(n)
    real(c_float), intent(out) :: c(n)

    status = vector_add(a, b, c, n)
  end function add_on_gpu

  subroutine add_on_cpu(a, b, c, n) bind(c)
    integer(c_size_t), value :: n
    real(c_float), intent(in) :: a(n), b(n)
    real(c_float), intent(out) :: c(n)
    integer(c_size_t) :: i

    do i = 1, n
      c(i) = a(i) + b(i)
    end do
  end subroutine add_on_cpu

end module vector_addition
