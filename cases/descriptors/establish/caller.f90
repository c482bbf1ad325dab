module establish
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    real(c_double) function describe_and_call(values) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: values(6)
    end function describe_and_call
  end interface

contains

  real(c_double) function last_of_first_column(a) bind(c)
    real(c_double), intent(in) :: a(:, :)

    last_of_first_column = a(size(a, 1), 1) + 1000*size(a, 2)
  end function last_of_first_column

  real(c_double) function there_and_back(values) bind(c)
    real(c_double), intent(in) :: values(6)

    there_and_back = describe_and_call(values)
  end function there_and_back

end module establish
