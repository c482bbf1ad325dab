module nested
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: operation
    real(c_double) :: factor
    integer(c_int) :: repeats
  end type operation

  type, bind(c) :: job
    type(operation) :: step
    integer(c_int) :: count
  end type job

  interface
    integer(c_int) function run_job(task, x) bind(c)
      import
      implicit none
      type(job), intent(in) :: task
      real(c_double), intent(inout) :: x(*)
    end function run_job
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(job) :: task

    task%step%factor = factor
    task%step%repeats = 1
    task%count = n
    status = run_job(task, x)
  end function scale_array

end module nested
