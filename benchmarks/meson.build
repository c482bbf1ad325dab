benchmark_ids = []
foreach name : [
  'call_cost',
  'transfers',
  'vector_add_kernel',
  'vector_add',
  'ragged',
  'sections',
]
  benchmark_ids += 'benchmarks' / name
  case_folders += {'benchmarks' / name: meson.current_source_dir() / name}
endforeach
