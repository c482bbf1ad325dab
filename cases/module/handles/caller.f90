module module_handles
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_free, fcuda_pointer, fcuda_wrap
  use watching, only: allocate_watched, exists, model
  implicit none
  private

contains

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
      allocate (models(2))
      call allocate_watched(models(2)%field)
      call move_alloc(models, moved)
    case default
    end select
    seen = exists()
  end function exists_while_named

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
