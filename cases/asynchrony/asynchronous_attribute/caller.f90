module asynchronous_attribute
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  implicit none
  private

  interface
    integer(c_int) function queue_answer(answer, given) bind(c)
      import
      implicit none
      real(c_double), intent(inout), asynchronous :: answer
      real(c_double), value :: given
    end function queue_answer
  end interface

contains

  integer(c_int) function fetch_answer(given, seen) result(status) bind(c)
    real(c_double), intent(in) :: given
    real(c_double), intent(out) :: seen
    real(c_double), asynchronous :: residual

    residual = 0
    status = queue_answer(residual, given)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    seen = residual
  end function fetch_answer

end module asynchronous_attribute
