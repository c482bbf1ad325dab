module handle_from_function
  use, intrinsic :: iso_c_binding, only: c_int
  use fcuda, only: fcuda_array
  use watching, only: allocate_watched, exists, model
  implicit none
  private

contains

  function made() result(array)
    type(fcuda_array) :: array

    call allocate_watched(array)
  end function made

  function made_model() result(whole)
    type(model) :: whole

    call allocate_watched(whole%field)
  end function made_model

  integer(c_int) function exists_when_returned() result(seen) bind(c)
    type(fcuda_array) :: array

    array = made()
    seen = exists()
  end function exists_when_returned

  integer(c_int) function exists_when_returned_in_a_type() result(seen) bind(c)
    type(model) :: whole

    whole = made_model()
    seen = exists()
  end function exists_when_returned_in_a_type

end module handle_from_function
