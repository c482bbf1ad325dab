module graph_calls
  use, intrinsic :: iso_c_binding, only: c_int, c_long_long, c_ptr
  implicit none
  private
  public :: begin_capture, end_capture, instantiate, launch_graph, destroy_instance, destroy_graph

  interface
    integer(c_int) function begin_capture(stream, mode) bind(c, name="cudaStreamBeginCapture")
      import
      implicit none
      type(c_ptr), value :: stream
      integer(c_int), value :: mode
    end function begin_capture

    integer(c_int) function end_capture(stream, graph) bind(c, name="cudaStreamEndCapture")
      import
      implicit none
      type(c_ptr), value :: stream
      type(c_ptr), intent(out) :: graph
    end function end_capture

    integer(c_int) function instantiate(instance, graph, flags) bind(c, name="cudaGraphInstantiateWithFlags")
      import
      implicit none
      type(c_ptr), intent(out) :: instance
      type(c_ptr), value :: graph
      integer(c_long_long), value :: flags
    end function instantiate

    integer(c_int) function launch_graph(instance, stream) bind(c, name="cudaGraphLaunch")
      import
      implicit none
      type(c_ptr), value :: instance, stream
    end function launch_graph

    integer(c_int) function destroy_instance(instance) bind(c, name="cudaGraphExecDestroy")
      import
      implicit none
      type(c_ptr), value :: instance
    end function destroy_instance

    integer(c_int) function destroy_graph(graph) bind(c, name="cudaGraphDestroy")
      import
      implicit none
      type(c_ptr), value :: graph
    end function destroy_graph
  end interface

end module graph_calls
