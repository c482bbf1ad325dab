module openacc_gpus
  use, intrinsic :: iso_c_binding, only: c_int
  use openacc, only: acc_get_num_devices, acc_device_nvidia
  implicit none
  private

contains

  integer(c_int) function count_gpus() bind(c)
    count_gpus = acc_get_num_devices(acc_device_nvidia)
  end function count_gpus

end module openacc_gpus
