module vector_add_launches
  use, intrinsic :: iso_c_binding, only: c_int, c_null_ptr, c_ptr, c_size_t
  implicit none
  private
  public :: add_resident, launch_from_fortran

  interface
    integer(c_int) function add_resident(a, b, c, n, stream) bind(c)
      import :: c_int, c_ptr, c_size_t
      implicit none
      type(c_ptr), value :: a, b, c, stream
      integer(c_size_t), value :: n
    end function add_resident
  end interface

contains

  integer(c_int) function launch_from_fortran(a, b, c, n) result(status) bind(c)
    type(c_ptr), value :: a, b, c
    integer(c_size_t), value :: n

    status = add_resident(a, b, c, n, c_null_ptr)
  end function launch_from_fortran

end module vector_add_launches
