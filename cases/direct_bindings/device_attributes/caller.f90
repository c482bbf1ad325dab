module device_attributes
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  private

  interface
    integer(c_int) function get_attribute(found, attribute, device) bind(c, name="cudaDeviceGetAttribute")
      import
      implicit none
      integer(c_int), intent(out) :: found
      integer(c_int), value :: attribute, device
    end function get_attribute
  end interface

contains

  integer(c_int) function describe_device(facts) result(status) bind(c)
    integer(c_int), intent(out) :: facts(3)
    integer(c_int), parameter :: multiprocessor_count = 16, major = 75, minor = 76

    status = get_attribute(facts(1), multiprocessor_count, 0)
    if (status == 0) status = get_attribute(facts(2), major, 0)
    if (status == 0) status = get_attribute(facts(3), minor, 0)
  end function describe_device

end module device_attributes
