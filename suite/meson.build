# Builds every case with every compiler into this folder of the build, and registers the tests.

tools = {
  'cc': meson.get_compiler('c').cmd_array(),
  'cxx': cpp.cmd_array(),
  'cxx_runtime': cxx_runtime + '-lpthread',
  'include_flags': ['-I' + meson.project_source_root() / 'harness/include', '-I' + meson.project_source_root() / 'fortran/include'],
  'profile_directories': profile_directories,
  'devices': runtimes.keys(),
  'host.include_flags': ['-I' + meson.project_source_root() / 'harness/standin/include'],
  'host.runtime_library': [standin_library.full_path()],
  'shared_folder': [case_folders['fcuda_shared']],
}
library_headers = {'cuda': 'cuda.h', 'cublas': 'cublas_v2.h', 'cufft': 'cufft.h', 'cusparse': 'cusparse.h'}
tools += {'libraries': library_headers.keys()}
if nvcc.found()
  tools += {'nvcc': nvcc_command, 'gpu_code': [gpu_code]}
  tools += {'gpu.include_flags': cuda_include_flags, 'gpu.runtime': cuda_link_flags}
  # A case that needs a library which is not installed is skipped. The driver's is linked through its stub.
  foreach name, header : library_headers
    foreach directory : name == 'cuda' ? cuda_stub_dirs + cuda_library_dirs : cuda_library_dirs
      file = directory / f'lib@name@.so'
      if 'library.' + name not in tools and fs.exists(file) and cpp.has_header(header, args: cuda_include_flags)
        tools += {'library.' + name: [file]}
      endif
    endforeach
  endforeach
  tools += {'gpu.runtime_library': [cudart_library]}
endif
foreach name : ['readelf', 'objcopy']
  tools += {name: [run_command(cpp.cmd_array(), '-print-prog-name=' + name, check: true).stdout().strip()]}
endforeach
# Open MPI and MPICH both understand -show.
mpifort = find_program('mpifort', 'mpif90', required: false)
tools += {'mpi_command': mpifort.found() ? [run_command(mpifort, '-show', check: false).stdout().strip()] : []}
engine_libraries = []
foreach device, library : engines
  engine_libraries += library
  tools += {device + '.engine': [library.full_path()]}
endforeach
settings = {
  'compile_timeout': get_option('compile_timeout'),
  'cudafor_declarations': kits['cudafor'][0].full_path(),
}
foreach key, words : tools
  settings += {key: '\n'.join(words)}
endforeach
toolchain = configure_file(output: 'toolchain.json', output_format: 'json', configuration: settings)

gpu_option = get_option('gpu').enabled() ? 'enabled' : 'auto'
gpu_option = get_option('gpu').disabled() ? 'disabled' : gpu_option
index = vcs_tag(
  command: ['git', 'describe', '--always', '--dirty', '--exclude=*'],
  fallback: meson.project_version(),
  output: 'index.json',
  input: configure_file(
    output: 'index.in.json',
    output_format: 'json',
    configuration: {
      'commit': '@VCS_TAG@',
      'toolkit': cuda_version,
      'gpu_option': gpu_option,
      'cxx': '\n'.join(cpp.cmd_array()),
      'nvcc': '\n'.join(nvcc.found() ? [nvcc.full_path()] + get_option('nvcc_flags') : []),
      'gpu_architectures': '\n'.join(nvcc.found() ? architectures : []),
      'cases': '\n'.join(case_ids),
      'benchmarks': '\n'.join(benchmark_ids),
      'fixtures': '\n'.join(fixture_ids),
      'compilers': '\n'.join(compilers.keys()),
      'profiles': '\n'.join(profile_names),
    },
  ),
)

step = [builder, toolchain, '@OUTPUT@']
kit_steps = []
foreach name, sources : kits
  kit_steps += custom_target(output: 'kit.' + name, command: step + ['kit', name, sources], build_by_default: true)
endforeach
suite = [index, workers, gpu_probe, kit_steps]

compiler_steps = {}
foreach label, compiler : compilers
  compiler_steps += {
    label: custom_target(
      output: 'compiler.' + label,
      command: step + ['compiler', compiler['request']],
      depend_files: compiler['files'],
    ),
  }
endforeach

# It needs no case, so it can say why they do not build.
doctor_needs = [index, gpu_probe, kit_steps]
foreach label, compiler_step : compiler_steps
  doctor_needs += compiler_step
endforeach
run_target('doctor', command: [fcuda, 'doctor'], depends: doctor_needs)

prebuilt = []
module_steps = {}
foreach id, folder : case_folders
  stem = id.replace('/', '.')
  shared_steps = [
    custom_target(
      output: stem + '.expectation',
      depfile: stem + '.expectation.d',
      command: step + ['expectation', id, folder],
      depend_files: case_headers,
      depends: prebuilt,
    ),
  ]
  foreach device : runtimes.keys()
    shared_steps += custom_target(
      output: f'@stem@.callees.@device@',
      depfile: f'@stem@.callees.@device@.d',
      command: step + ['callees', id, folder, device],
      depend_files: [device == 'host' ? standin_headers : [], id in case_ids ? [] : case_headers + bench_headers],
    )
  endforeach
  if id == 'fcuda_shared'
    prebuilt = shared_steps
    continue
  endif
  # Reading the manifest makes Meson configure again when it changes.
  uses_module = fs.read(folder / 'case.toml').replace(' ', '').replace('\t', '').contains('uses_module=true')
  foreach label, compiler_step : compiler_steps
    # The harness's own tests need their fixtures from one compiler only.
    if id not in fixture_ids or label == compilers.keys()[0]
      callers = custom_target(
        output: f'@stem@.callers.@label@',
        command: step + ['callers', id, folder, label],
        depends: [shared_steps, compiler_step, standin_library, uses_module ? [module_steps[label], engine_libraries] : []],
        build_by_default: true,
      )
      suite += callers
      if id == 'fcuda_module'
        module_steps += {label: callers}
      endif
    endif
  endforeach
endforeach

# GPU tests run one at a time: cases size themselves by the memory that is free.
usual = {'protocol': 'tap', 'depends': suite, 'timeout': 1800}
foreach device : ['host', 'gpu']
  foreach label : compilers.keys()
    test(
      f'@label@ on @device@',
      conformance,
      args: [meson.project_build_root(), label, device, device == 'host' ? '--mutants' : []],
      suite: ['conformance', device],
      is_parallel: device == 'host',
      kwargs: usual,
    )
  endforeach
  # Tests of their own, so that Meson's lines and totals show them.
  foreach bug : known_bugs
    if bug['case'].split(':')[0] in case_ids
      test(
        'known bug of @0@ on @1@, @2@'.format(bug['compiler'], device, bug['case'].replace(':', ', ')),
        conformance,
        args: [meson.project_build_root(), bug['compiler'], device, bug['case'], '--known-bug'],
        suite: ['conformance', device],
        should_fail: true,
        is_parallel: device == 'host',
        kwargs: usual,
      )
    endif
  endforeach
endforeach

foreach label : compilers.keys()
  test(
    f'sweep with @label@',
    fcuda,
    args: ['sweep', '--compiler', label, '--count', '100'],
    suite: ['conformance', 'host'],
    depends: suite,
    timeout: 900,
  )
endforeach

# Verbose, because Meson shows no reason for a skip. It comes last, next to the totals.
test(
  'a usable GPU',
  conformance,
  args: [meson.project_build_root(), compilers.keys()[0], 'gpu', '--probe'],
  suite: ['conformance', 'gpu'],
  verbose: true,
  is_parallel: false,
  priority: -1,
  kwargs: usual,
)

foreach sanitizer : sanitizers
  foreach label : compilers.keys()
    test(
      f'module with @label@ on host, @sanitizer@ sanitizer',
      conformance,
      args: [meson.project_build_root(), label, 'host', 'module/', '--sanitizer', sanitizer],
      # Leaks have a case of their own, module/handles.
      # The thread sanitizer cannot see an OpenMP runtime's barriers. The engine's tests give it a team that it can.
      env: {'ASAN_OPTIONS': 'detect_leaks=0', 'TSAN_OPTIONS': 'halt_on_error=1'} + (sanitizer == 'thread' ? {'OMP_NUM_THREADS': '1'} : {}),
      suite: 'sanitizers',
      kwargs: usual,
    )
  endforeach
endforeach

bench_arguments = ['bench', '--json', meson.project_build_root() / 'bench.json']
run_target('bench', command: [fcuda, bench_arguments], depends: suite)
benchmark('bench', fcuda, args: bench_arguments, depends: suite, timeout: 0, verbose: true)

prefix = get_option('prefix')
meson.add_install_script(
  installer,
  meson.project_build_root(),
  fs.relative_to(prefix / get_option('libexecdir') / 'fcuda', prefix),
  fs.relative_to(prefix / get_option('bindir'), prefix),
  install_tag: 'suite',
)
install_data('../scripts/reframe/fcuda_checks.py', install_dir: get_option('datadir') / 'fcuda', install_tag: 'suite')
