module complex_alignment
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex, c_int
  implicit none
  private

  type, bind(c) :: term
    integer(c_int) :: order
    integer(c_int) :: padding(3)
    complex(c_double_complex) :: weight
  end type term

  interface
    subroutine read_weight(t, parts) bind(c)
      import
      implicit none
      type(term), intent(in) :: t(2)
      real(c_double), intent(out) :: parts(2)
    end subroutine read_weight
  end interface

contains

  subroutine pass_term(weight, parts) bind(c)
    complex(c_double_complex), intent(in) :: weight
    real(c_double), intent(out) :: parts(2)
    type(term) :: terms(2)

    terms%order = 1
    terms%weight = weight
    call read_weight(terms, parts)
  end subroutine pass_term

end module complex_alignment
