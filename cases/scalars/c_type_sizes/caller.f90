module c_type_sizes
  use, intrinsic :: iso_c_binding, only: c_int, c_intptr_t, c_long, c_long_long, c_ptrdiff_t, c_short, c_size_t, &
      c_sizeof
  implicit none
  private

  interface
    integer(c_size_t) function add_sizes(a, b, c, d, e, f, g) bind(c)
      import
      implicit none
      integer(c_short), value :: a
      integer(c_int), value :: b
      integer(c_long), value :: c
      integer(c_long_long), value :: d
      integer(c_size_t), value :: e
      integer(c_intptr_t), value :: f
      integer(c_ptrdiff_t), value :: g
    end function add_sizes
  end interface

contains

  integer(c_size_t) function describe_kinds(sizes) result(total) bind(c)
    integer(c_size_t), intent(out) :: sizes(7)
    integer(c_short) :: a
    integer(c_int) :: b
    integer(c_long) :: c
    integer(c_long_long) :: d
    integer(c_size_t) :: e
    integer(c_intptr_t) :: f
    integer(c_ptrdiff_t) :: g

    a = 1
    b = 2
    c = huge(c)/8
    d = huge(d)/8
    e = huge(e)/8
    f = huge(f)/8
    g = -huge(g)/8
    sizes = [c_sizeof(a), c_sizeof(b), c_sizeof(c), c_sizeof(d), c_sizeof(e), c_sizeof(f), c_sizeof(g)]
    total = add_sizes(a, b, c, d, e, f, g)
  end function describe_kinds

end module c_type_sizes
