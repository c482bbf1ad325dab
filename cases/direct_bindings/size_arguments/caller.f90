module size_arguments
  use, intrinsic :: iso_c_binding, only: c_int, c_size_t
  implicit none
  private

  interface
    integer(c_int) function cuda_mem_get_info(available, total) bind(c, name="cudaMemGetInfo")
      import
      implicit none
      integer(c_size_t), intent(out) :: available, total
    end function cuda_mem_get_info
  end interface

contains

  integer(c_int) function measure_memory(sizes) result(status) bind(c)
    integer(c_size_t), intent(out) :: sizes(2)
    integer(c_size_t) :: got(4)

    got = 0
    status = cuda_mem_get_info(got(1), got(3))
    sizes = got(1:3:2)
  end function measure_memory

end module size_arguments
