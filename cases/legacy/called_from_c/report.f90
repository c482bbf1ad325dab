subroutine report(text, length)
  implicit none
  character(len=*), intent(in) :: text
  integer, intent(out) :: length

  length = len(text)
end subroutine report
