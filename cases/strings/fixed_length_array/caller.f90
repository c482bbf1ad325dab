module fixed_length_array
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  interface
    integer(c_int) function measure_on_gpu(names, width, count, lengths) bind(c)
      import
      implicit none
      character(kind=c_char), intent(in) :: names(*)
      integer(c_int), value :: width, count
      integer(c_int), intent(out) :: lengths(*)
    end function measure_on_gpu
  end interface

contains

  integer(c_int) function measure_names(lengths) result(status) bind(c)
    integer(c_int), intent(out) :: lengths(3)
    character(len=12, kind=c_char) :: species(3)

    species(1) = "argon"
    species(2) = "helium"
    species(3) = "heavy ice"
    status = measure_on_gpu(species, len(species), 3, lengths)
  end function measure_names

end module fixed_length_array
