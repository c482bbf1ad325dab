module hidden_lengths
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

contains

  subroutine pass_two_strings(n, facts) bind(c)
    integer(c_int), intent(in) :: n
    integer(c_int), intent(out) :: facts(4)
    character(len=26) :: alphabet
    external :: measure

    alphabet = "abcdefghijklmnopqrstuvwxyz"
    call measure(alphabet(:n), "GPU", facts)
  end subroutine pass_two_strings

end module hidden_lengths
