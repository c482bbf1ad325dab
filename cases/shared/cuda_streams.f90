! The CUDA runtime's calls for streams and pinned memory, bound straight from Fortran.
module cuda_stream_calls
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr, c_size_t
  implicit none
  private
  public :: cuda_stream_create, cuda_stream_destroy, cuda_memcpy_async, cuda_malloc_host, cuda_free_host, non_blocking

  integer(c_int), parameter :: non_blocking = 1

  interface
    integer(c_int) function cuda_stream_create(stream, flags) bind(c, name="cudaStreamCreateWithFlags")
      import
      implicit none
      type(c_ptr), intent(out) :: stream
      integer(c_int), value :: flags
    end function cuda_stream_create

    integer(c_int) function cuda_stream_destroy(stream) bind(c, name="cudaStreamDestroy")
      import
      implicit none
      type(c_ptr), value :: stream
    end function cuda_stream_destroy

    integer(c_int) function cuda_memcpy_async(to, from, bytes, direction, stream) bind(c, name="cudaMemcpyAsync")
      import
      implicit none
      type(c_ptr), value :: to, from, stream
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function cuda_memcpy_async

    integer(c_int) function cuda_malloc_host(address, bytes) bind(c, name="cudaMallocHost")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
    end function cuda_malloc_host

    integer(c_int) function cuda_free_host(address) bind(c, name="cudaFreeHost")
      import
      implicit none
      type(c_ptr), value :: address
    end function cuda_free_host
  end interface

end module cuda_stream_calls
