module vector_add_resident
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_float, c_int, c_loc, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy, device_to_host, host_to_device
  implicit none
  private

  interface
    integer(c_int) function add_resident(a, b, c, n, stream) bind(c)
      import :: c_int, c_ptr, c_size_t
      implicit none
      type(c_ptr), value :: a, b, c, stream
      integer(c_size_t), value :: n
    end function add_resident
  end interface

contains

  ! Adds n elements of `work` that start at a and at b, and stores them from c on.
  integer(c_int) function add_within(work, total, a, b, c, n) result(status) bind(c)
    integer(c_size_t), value :: total, a, b, c, n
    real(c_float), intent(inout), target :: work(total)
    type(c_ptr) :: device
    real(c_float), pointer :: on_device(:)  ! only for taking addresses: host code cannot read it

    status = cuda_malloc(device, 4*total)
    if (status /= 0) return
    call c_f_pointer(device, on_device, [total])
    status = cuda_memcpy(device, c_loc(work), 4*total, host_to_device)
    if (status == 0) then
      status = add_resident(c_loc(on_device(a)), c_loc(on_device(b)), c_loc(on_device(c)), n, c_null_ptr)
    end if
    if (status == 0) status = cuda_memcpy(c_loc(work), device, 4*total, device_to_host)
    if (status == 0) status = cuda_free(device)
  end function add_within

end module vector_add_resident
