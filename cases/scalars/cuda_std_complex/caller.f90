module cuda_std_complex
  use, intrinsic :: iso_c_binding, only: c_double_complex, c_int
  implicit none
  private

  interface
    integer(c_int) function square_on_gpu(z, square) bind(c)
      import
      implicit none
      complex(c_double_complex), intent(in) :: z
      complex(c_double_complex), intent(out) :: square
    end function square_on_gpu
  end interface

contains

  integer(c_int) function square_complex(z, square) result(status) bind(c)
    complex(c_double_complex), intent(in) :: z
    complex(c_double_complex), intent(out) :: square

    status = square_on_gpu(z, square)
  end function square_complex

end module cuda_std_complex
