! Moves a section of a to `packed`, and `fresh` into the same section of b: once through the GPU, once plainly.
dimension :: a(s%n(1), s%n(2), s%n(3), s%n(4)), b(s%n(1), s%n(2), s%n(3), s%n(4), 2)
dimension :: fresh(s%m(1), s%m(2), s%m(3), s%m(4)), packed(s%m(1), s%m(2), s%m(3), s%m(4), 2)
type(fcuda_array) :: up, down

call fcuda_upload(down, fresh)
associate (f => s%first, l => s%last, d => s%step)
  select case (s%rank)
  case (0)
    call fcuda_upload(up, a(f(1), f(2), f(3), f(4)))
    call fcuda_download(b(f(1), f(2), f(3), f(4), 1), down)
  case (1)
    call fcuda_upload(up, a(f(1):l(1):d(1), f(2), f(3), f(4)))
    call fcuda_download(b(f(1):l(1):d(1), f(2), f(3), f(4), 1), down)
  case (2)
    call fcuda_upload(up, a(f(1), f(2):l(2):d(2), f(3), f(4):l(4):d(4)))
    call fcuda_download(b(f(1), f(2):l(2):d(2), f(3), f(4):l(4):d(4), 1), down)
  case (3)
    call fcuda_upload(up, a(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4)))
    call fcuda_download(b(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4), 1), down)
  case default
    call fcuda_upload(up, a(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4):l(4):d(4)))
    call fcuda_download(b(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4):l(4):d(4), 1), down)
  end select
  packed(:, :, :, :, 2) = a(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4):l(4):d(4))
  b(f(1):l(1):d(1), f(2):l(2):d(2), f(3):l(3):d(3), f(4):l(4):d(4), 2) = fresh
end associate
call fcuda_download(packed(:, :, :, :, 1), up)
call fcuda_free(up)
call fcuda_free(down)
