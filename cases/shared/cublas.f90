! cublas_v2.h renames these with macros, which Fortran does not see.
module cublas_handles
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr
  implicit none
  private
  public :: cublas_create, cublas_destroy

  interface
    integer(c_int) function cublas_create(handle) bind(c, name="cublasCreate_v2")
      import
      implicit none
      type(c_ptr), intent(out) :: handle
    end function cublas_create

    integer(c_int) function cublas_destroy(handle) bind(c, name="cublasDestroy_v2")
      import
      implicit none
      type(c_ptr), value :: handle
    end function cublas_destroy
  end interface

end module cublas_handles
