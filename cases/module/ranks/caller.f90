module high_ranks
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  use fcuda, only: fcuda_array, fcuda_download, fcuda_free, fcuda_upload
  implicit none
  private

contains

  subroutine upload_any_rank(device, values)
    type(fcuda_array), intent(inout) :: device
    integer(c_int), intent(in) :: values(..)

    call fcuda_upload(device, values)
  end subroutine upload_any_rank

  subroutine reverse_rank_7(a, reversed) bind(c)
    integer(c_int), intent(in) :: a(0:2, -1:0, 2, 3, 2, 2, 5:7)
    integer(c_int), intent(inout) :: reversed(size(a))
    type(fcuda_array) :: device

    call fcuda_upload(device, a(2:0:-1, 0:-1:-1, 2:1:-1, 3:1:-1, 2:1:-1, 2:1:-1, 7:5:-1))
    call fcuda_download(reversed, device)
    call fcuda_free(device)
  end subroutine reverse_rank_7

  subroutine fill_half_of_rank_15(values, a) bind(c)
    integer(c_int), intent(in) :: values(2**14)
    integer(c_int), intent(inout) :: a(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2)
    type(fcuda_array) :: device

    call upload_any_rank(device, values)
    call fcuda_download(a(:, :, :, 2:2, :, :, :, :, :, :, :, :, :, :, :), device)
    call fcuda_free(device)
  end subroutine fill_half_of_rank_15

  subroutine pick_words(picked) bind(c)
    character(kind=c_char), intent(inout) :: picked(6)
    character(len=3), parameter :: list(3) = ["one", "two", "six"]
    character(len=3) :: words(3), chosen(2)
    type(fcuda_array) :: device

    words = list
    call fcuda_upload(device, words(3:1:-2))
    call fcuda_download(chosen, device)
    picked = transfer(chosen, picked)
    call fcuda_free(device)
  end subroutine pick_words

end module high_ranks
