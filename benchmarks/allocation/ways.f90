module allocation_ways
  use, intrinsic :: iso_c_binding, only: c_int, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_stream_synchronize
  implicit none
  private

  interface
    integer(c_int) function cuda_malloc_async(address, bytes, stream) bind(c, name="cudaMallocAsync")
      import
      implicit none
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream
    end function cuda_malloc_async

    integer(c_int) function cuda_free_async(address, stream) bind(c, name="cudaFreeAsync")
      import
      implicit none
      type(c_ptr), value :: address, stream
    end function cuda_free_async

    integer(c_int) function use_scratch(scratch) bind(c)
      import
      implicit none
      type(c_ptr), value :: scratch
    end function use_scratch
  end interface

contains

  integer(c_int) function with_cuda_malloc(bytes) result(status) bind(c)
    integer(c_size_t), value :: bytes
    type(c_ptr) :: scratch

    status = cuda_malloc(scratch, bytes)
    if (status == 0) status = use_scratch(scratch)
    if (status == 0) status = cuda_free(scratch)
  end function with_cuda_malloc

  integer(c_int) function with_cuda_pool(bytes) result(status) bind(c)
    integer(c_size_t), value :: bytes
    type(c_ptr) :: scratch

    status = cuda_malloc_async(scratch, bytes, c_null_ptr)
    if (status == 0) status = use_scratch(scratch)
    if (status == 0) status = cuda_free_async(scratch, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function with_cuda_pool

  integer(c_int) function with_kept(scratch) result(status) bind(c)
    type(c_ptr), value :: scratch

    status = use_scratch(scratch)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function with_kept

end module allocation_ways
