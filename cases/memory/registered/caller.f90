module registered
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_sizeof
  use host_registration, only: cuda_host_register, cuda_host_unregister
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable, target :: field(:)
    integer :: step

    allocate (field(n))
    status = 0
    do step = 1, 2
      field(:) = x
      if (status == 0) status = cuda_host_register(c_loc(field), n*c_sizeof(factor), 0)
      if (status == 0) status = scale_on_gpu(field, factor, n)
      if (status == 0) status = cuda_host_unregister(c_loc(field))
    end do
    x = field
  end function scale_array

end module registered
