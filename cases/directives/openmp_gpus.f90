module openmp_gpus
  use, intrinsic :: iso_c_binding, only: c_int
  use omp_lib, only: omp_get_num_devices
  implicit none
  private

contains

  integer(c_int) function count_gpus() bind(c)
    count_gpus = omp_get_num_devices()
  end function count_gpus

end module openmp_gpus
