! Meson compiles this to see whether a compiler has the Fortran 2018 that the module needs.
! It is in no module, so that it leaves no .mod file behind.
! allow(procedure-not-in-module)
subroutine probe(any_type, values, message) bind(c)
  use, intrinsic :: iso_c_binding, only: c_char, c_float
  implicit none
  type(*), intent(in), optional :: any_type(..)
  real(c_float), pointer, intent(in) :: values(:)
  character(kind=c_char), intent(in) :: message

  if (size(any_type) < size(values)) error stop "from a variable: "//message
end subroutine probe
