module vector_add_with_module
  use, intrinsic :: iso_c_binding, only: c_float, c_int, c_size_t
  use fcuda, only: fcuda_chunk, fcuda_pipeline
  use vector_add_launches, only: add_resident
  implicit none
  private

contains

  integer(c_int) function launch_add(chunk) bind(c)
    type(fcuda_chunk), intent(in) :: chunk

    launch_add = add_resident(chunk%in(1), chunk%in(2), chunk%out(1), chunk%count, chunk%stream)
  end function launch_add

  subroutine add_in_pipeline(a, b, c, n) bind(c)
    integer(c_size_t), value :: n
    real(c_float), intent(in) :: a(n), b(n)
    real(c_float), intent(inout) :: c(n)

    call fcuda_pipeline(launch_add, in1=a, in2=b, out1=c)
  end subroutine add_in_pipeline

end module vector_add_with_module
