module pointer_attributes
  use, intrinsic :: iso_c_binding, only: c_int, c_long, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_free, cuda_malloc
  use cuda_stream_calls, only: cuda_free_host, cuda_malloc_host
  implicit none
  private

  ! fcuda-check: ignore(layout), since CUDA 12 lacks the reserved field and leaves it alone
  type, bind(c) :: attributes
    integer(c_int) :: memory_type, device
    type(c_ptr) :: device_pointer, host_pointer
    integer(c_long) :: reserved(8)
  end type attributes

  interface
    integer(c_int) function get_attributes(found, address) bind(c, name="cudaPointerGetAttributes")
      import
      implicit none
      type(attributes), intent(out) :: found
      type(c_ptr), value :: address
    end function get_attributes
  end interface

contains

  integer(c_int) function classify_memory(host, types) result(status) bind(c)
    type(c_ptr), value :: host
    integer(c_int), intent(out) :: types(3)
    type(attributes) :: found
    type(c_ptr) :: addresses(3)
    integer :: i

    addresses(1) = host
    status = max(cuda_malloc_host(addresses(2), 8_c_size_t), cuda_malloc(addresses(3), 8_c_size_t))
    do i = 1, 3
      if (status == 0) status = get_attributes(found, addresses(i))
      types(i) = found%memory_type
    end do
    if (status == 0) status = max(cuda_free_host(addresses(2)), cuda_free(addresses(3)))
  end function classify_memory

end module pointer_attributes
