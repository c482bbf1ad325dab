! A few CUDA runtime calls, bound straight from Fortran.
module cuda_runtime_calls
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr, c_size_t
  implicit none
  private
  public :: cuda_malloc, cuda_free, cuda_memcpy, cuda_stream_synchronize, host_to_device, device_to_host

  integer(c_int), parameter :: host_to_device = 1, device_to_host = 2

  interface
    integer(c_int) function cuda_malloc(address, bytes) bind(c, name="cudaMalloc")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
    end function cuda_malloc

    integer(c_int) function cuda_free(address) bind(c, name="cudaFree")
      import
      implicit none
      type(c_ptr), value :: address
    end function cuda_free

    integer(c_int) function cuda_memcpy(destination, source, bytes, direction) bind(c, name="cudaMemcpy")
      import
      implicit none
      type(c_ptr), value :: destination, source
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function cuda_memcpy

    integer(c_int) function cuda_stream_synchronize(stream) bind(c, name="cudaStreamSynchronize")
      import
      implicit none
      type(c_ptr), value :: stream
    end function cuda_stream_synchronize
  end interface

end module cuda_runtime_calls
