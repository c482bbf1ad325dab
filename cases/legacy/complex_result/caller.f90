module complex_result
  use, intrinsic :: iso_c_binding, only: c_double_complex, c_int
  implicit none
  private

contains

  subroutine call_complex_function(marker, z) bind(c)
    integer(c_int), intent(in) :: marker
    complex(c_double_complex), intent(out) :: z
    complex(c_double_complex), external :: zmark

    z = zmark(marker)
  end subroutine call_complex_function

end module complex_result
