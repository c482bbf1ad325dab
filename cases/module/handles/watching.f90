module watching
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_pointer, fcuda_trim
  use user_kernels, only: device_holding
  implicit none
  private
  public :: model, exists, allocate_watched

  type :: model
    type(fcuda_array) :: field
  end type model

  type(c_ptr) :: watched

contains

  ! 1 if the watched memory still exists once the pool is empty.
  integer(c_int) function exists() bind(c, name="watched_exists")
    call fcuda_trim()
    exists = merge(1, 0, device_holding(watched) >= 0)
  end function exists

  subroutine allocate_watched(array)
    type(fcuda_array), intent(inout) :: array

    call fcuda_allocate(array, 0.0_c_double, 1000)
    watched = fcuda_pointer(array)
  end subroutine allocate_watched

end module watching
