case_ids = [
  'scalars/value_and_reference',
  'scalars/plain_c_callee',
  'scalars/logical_encoding',
  'scalars/complex_after_doubles',
  'legacy/trailing_underscore',
  'memory/device_pointer_out',
  'linking/device_data_across_files',
  'linking/explicit_handle',
  'pointer_arrays/host_table',
  'pointer_arrays/kernel_table',
  'pointer_arrays/packed',
  'arrays/vector_add',
  'arrays/vector_add_dim3',
  'arrays/vector_add_resident',
  'arrays/vector_add_huge',
  'descriptors/component_section',
  'cuda_fortran/value_and_reference',
  'cuda_fortran/device_pointer_out',
  'cuda_fortran/device_data_across_modules',
  'cuda_fortran/pointer_table',
  'cuda_fortran/vector_add',
]

foreach id : case_ids
  case_folders += {id: meson.current_source_dir() / id}
endforeach
