module launches_ways
  use, intrinsic :: iso_c_binding, only: c_int, c_long_long, c_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  use graph_calls, only: begin_capture, end_capture, instantiate, launch_graph
  implicit none
  private

  interface
    integer(c_int) function launch_step(counter, stream) bind(c)
      import
      implicit none
      type(c_ptr), value :: counter, stream
    end function launch_step
  end interface

contains

  integer(c_int) function wait_for_each(counter, n, stream) result(status) bind(c)
    type(c_ptr), value :: counter, stream
    integer(c_int), value :: n
    integer :: i

    status = 0
    do i = 1, n
      if (status == 0) status = launch_step(counter, stream)
      if (status == 0) status = cuda_stream_synchronize(stream)
    end do
  end function wait_for_each

  integer(c_int) function queue_steps(counter, n, stream) result(status)
    type(c_ptr), value :: counter, stream
    integer(c_int), value :: n
    integer :: i

    status = 0
    do i = 1, n
      if (status == 0) status = launch_step(counter, stream)
    end do
  end function queue_steps

  integer(c_int) function wait_once(counter, n, stream) result(status) bind(c)
    type(c_ptr), value :: counter, stream
    integer(c_int), value :: n

    status = queue_steps(counter, n, stream)
    if (status == 0) status = cuda_stream_synchronize(stream)
  end function wait_once

  integer(c_int) function record_steps(counter, n, stream, steps) result(status) bind(c)
    type(c_ptr), value :: counter, stream
    integer(c_int), value :: n
    type(c_ptr), intent(out) :: steps
    type(c_ptr) :: graph

    status = begin_capture(stream, 0)
    if (status == 0) status = queue_steps(counter, n, stream)
    if (status == 0) status = end_capture(stream, graph)
    if (status == 0) status = instantiate(steps, graph, 0_c_long_long)
  end function record_steps

  integer(c_int) function replay(steps, stream) result(status) bind(c)
    type(c_ptr), value :: steps, stream

    status = launch_graph(steps, stream)
    if (status == 0) status = cuda_stream_synchronize(stream)
  end function replay

end module launches_ways
