benchmark_ids = []
foreach name : [
  'call_cost',
]
  benchmark_ids += 'benchmarks' / name
  case_folders += {'benchmarks' / name: meson.current_source_dir() / name}
endforeach
