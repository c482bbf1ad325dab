! Scales eight numbers on the GPU.
program scale_numbers
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use scale_calls, only: scale_on_gpu
  use program_data, only: print_results, read_arguments
  implicit none

  real(c_double) :: factor, x(8)
  integer(c_int) :: status

  call read_arguments(factor, x)
  status = scale_on_gpu(x, factor, 8)
  call print_results(status, 1, x)
end program scale_numbers
