module cu_complex
  use, intrinsic :: iso_c_binding, only: c_double_complex, c_int
  implicit none
  private

  interface
    integer(c_int) function rotate_on_gpu(z, n) bind(c)
      import
      implicit none
      complex(c_double_complex), intent(inout) :: z(*)
      integer(c_int), value :: n
    end function rotate_on_gpu
  end interface

contains

  integer(c_int) function times_i(n, z) result(status) bind(c)
    integer(c_int), intent(in) :: n
    complex(c_double_complex), intent(inout) :: z(n)

    status = rotate_on_gpu(z, n)
  end function times_i

end module cu_complex
