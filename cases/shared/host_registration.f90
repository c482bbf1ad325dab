module host_registration
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr, c_size_t
  implicit none
  private
  public :: cuda_host_register, cuda_host_unregister

  interface
    integer(c_int) function cuda_host_register(address, bytes, flags) bind(c, name="cudaHostRegister")
      import
      implicit none
      type(c_ptr), value :: address
      integer(c_size_t), value :: bytes
      integer(c_int), value :: flags
    end function cuda_host_register

    integer(c_int) function cuda_host_unregister(address) bind(c, name="cudaHostUnregister")
      import
      implicit none
      type(c_ptr), value :: address
    end function cuda_host_unregister
  end interface

end module host_registration
