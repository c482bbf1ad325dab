module special_reals
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  ! The special value is passed by value, and the product comes back by reference.
  integer(c_int) function multiply_one(special, product) result(status) bind(c)
    real(c_double), intent(in) :: special
    real(c_double), intent(out) :: product(1)

    product = 1
    status = scale_on_gpu(product, special, 1)
  end function multiply_one

end module special_reals
