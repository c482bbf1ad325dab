! ifx's C descriptors show a logical as an integer, so Fortran has to look.
recursive integer(c_int64_t) function element_type(array)
  use fcuda_engine, only: unknown_type
  class(*), intent(in) :: array(..)
  interface
    integer(c_int64_t) function fcuda_intel_type_record(array)
      !dir$ attributes alias: "fcuda_intel_type_record" :: fcuda_intel_type_record
      import :: c_int64_t
      implicit none
      class(*), intent(in) :: array(..)
    end function fcuda_intel_type_record
  end interface

  element_type = unknown_type
  if (fcuda_intel_type_record(array) == 0) return
  select rank (array)
  rank (0); element_type = type_of(array)
  rank (1); if (size(array) > 0) element_type = type_of(array(1))
  rank (2); if (size(array) > 0) element_type = type_of(array(1, 1))
  rank (3); if (size(array) > 0) element_type = type_of(array(1, 1, 1))
  rank (4); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1))
  rank (5); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1))
  rank (6); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1))
  rank (7); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1))
  rank (8); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1))
  rank (9); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (10); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (11); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (12); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (13); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (14); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  rank (15); if (size(array) > 0) element_type = type_of(array(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
  end select
end function element_type

recursive integer(c_int64_t) function type_of(element)
  use, intrinsic :: iso_fortran_env, only: int16, int32, int64, int8, real32, real64
  use fcuda_engine, only: character_type, complex_type, integer_type, other_type, real_type
  class(*), intent(in) :: element

  select type (element)
  type is (real(real64)); type_of = real_type
  type is (real(real32)); type_of = real_type
  type is (integer(int32)); type_of = integer_type
  type is (integer(int64)); type_of = integer_type
  type is (integer(int16)); type_of = integer_type
  type is (integer(int8)); type_of = integer_type
  type is (complex(real64)); type_of = complex_type
  type is (complex(real32)); type_of = complex_type
  type is (logical(int8)); type_of = logical_type
  type is (logical(int16)); type_of = logical_type
  type is (logical(int32)); type_of = logical_type
  type is (logical(int64)); type_of = logical_type
  type is (character(len=*)); type_of = character_type
  class default; type_of = other_type
  end select
end function type_of
