module allocation_with_module
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr, c_size_t
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_free, fcuda_pointer
  implicit none
  private

  interface
    integer(c_int) function use_scratch(scratch) bind(c)
      import
      implicit none
      type(c_ptr), value :: scratch
    end function use_scratch
  end interface

contains

  integer(c_int) function with_module_pool(bytes) result(status) bind(c)
    integer(c_size_t), value :: bytes
    type(fcuda_array) :: scratch

    call fcuda_allocate(scratch, 0.0_c_double, bytes/8)
    status = use_scratch(fcuda_pointer(scratch))
    call fcuda_free(scratch)
  end function with_module_pool

end module allocation_with_module
