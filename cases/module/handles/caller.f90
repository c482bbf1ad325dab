module module_handles
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_free, fcuda_pointer, fcuda_trim, fcuda_wrap
  use user_kernels, only: device_holding
  implicit none
  private

  type :: model
    type(fcuda_array) :: field
  end type model

  type(c_ptr) :: watched

contains

  ! 1 if the watched memory still exists once the pool is empty.
  integer(c_int) function exists()
    call fcuda_trim()
    exists = merge(1, 0, device_holding(watched) >= 0)
  end function exists

  subroutine allocate_watched(array)
    type(fcuda_array), intent(inout) :: array

    call fcuda_allocate(array, 0.0_c_double, 1000)
    watched = fcuda_pointer(array)
  end subroutine allocate_watched

  function made() result(array)
    type(fcuda_array) :: array

    call allocate_watched(array)
  end function made

  function made_model() result(whole)
    type(model) :: whole

    call allocate_watched(whole%field)
  end function made_model

  ! Gives whether the memory exists while it has a name. It must be gone after the return.
  integer(c_int) function exists_while_named(scenario) result(seen) bind(c)
    integer(c_int), value :: scenario
    type(fcuda_array) :: a, b, empty, several(3)
    type(fcuda_array), allocatable :: copy
    type(model) :: first, second
    type(model), allocatable :: models(:), moved(:)

    if (scenario < 7) call allocate_watched(a)
    select case (scenario)
    case (1)
      b = a
      a = empty
    case (2)
      a = a
    case (3)
      several = a
      a = empty
      several(1:2) = empty
    case (4)
      allocate (copy, source=a)
      deallocate (copy)
    case (5)
      call fcuda_wrap(b, fcuda_pointer(a), 0.0_c_double, 10)
      call fcuda_free(b)
    case (6)
      first%field = a
      a = empty
      second = first
      first%field = empty
    case (7)
      a = made()
    case (8)
      first = made_model()
    case (9)
      allocate (models(2))
      call allocate_watched(models(2)%field)
      call move_alloc(models, moved)
    case default
    end select
    seen = exists()
  end function exists_while_named

  integer(c_int) function exists_afterwards() bind(c)
    exists_afterwards = exists()
  end function exists_afterwards

  integer(c_int) function exists_after_losing_its_name(by_free) result(seen) bind(c)
    integer(c_int), value :: by_free
    type(fcuda_array) :: a, b

    call fcuda_allocate(b, 0.0_c_double, 1000)
    call allocate_watched(a)
    if (by_free == 1) then
      b = a
      call fcuda_free(b)
    else
      a = b
    end if
    seen = exists()
  end function exists_after_losing_its_name

end module module_handles
