module float4_array
  use, intrinsic :: iso_c_binding, only: c_float, c_int
  implicit none
  private

  type, bind(c) :: float4
    real(c_float) :: x, y, z, w
  end type float4

  interface
    integer(c_int) function weigh_on_gpu(bodies, n) bind(c)
      import
      implicit none
      type(float4), intent(inout) :: bodies(*)
      integer(c_int), value :: n
    end function weigh_on_gpu
  end interface

contains

  integer(c_int) function weigh_bodies(n, bodies) result(status) bind(c)
    integer(c_int), intent(in) :: n
    type(float4), intent(inout) :: bodies(n)

    status = weigh_on_gpu(bodies, n)
  end function weigh_bodies

end module float4_array
