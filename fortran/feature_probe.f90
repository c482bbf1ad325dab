! Meson compiles this to see whether a compiler has the Fortran 2018 that the module needs.
module feature_probe
  implicit none
  private

contains

  subroutine probe(any_type, any_rank, message) bind(c)
    use, intrinsic :: iso_c_binding, only: c_char, c_float
    type(*), intent(in), optional :: any_type(..)
    real(c_float), pointer, intent(inout) :: any_rank(..)
    character(kind=c_char), intent(in) :: message

    select rank (any_rank)
    rank (1)
      if (present(any_type)) error stop "from a variable: "//message
    end select
  end subroutine probe

end module feature_probe
