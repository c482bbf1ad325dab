# Finds the Fortran compilers. Meson's own Fortran support knows only one a build, so a small C++ program asks them.
profile_directories = []
foreach directory : get_option('profile_directories')
  profile_directories += meson.project_source_root() / directory
endforeach
profile_directories += meson.current_source_dir()
profile_names = ['gfortran', 'flang', 'ifx', 'ifort', 'lfortran', 'nvfortran']
profile_files = []
foreach name : profile_names
  profile_files += files(name + '.toml')
endforeach
kits += {'cudafor': files('cudafor.cuf'), 'profiles': profile_files}

foreach name, lines : {
  'requests.txt': get_option('compilers'),
  'profile_directories.txt': profile_directories,
  'cxx.txt': cpp.cmd_array(),
}
  configure_file(input: 'lines.in', output: name, configuration: {'LINES': '\n'.join(lines)})
endforeach

program = ['#define FCUDA_CONFIGURE_DIRECTORY R"(@0@)"'.format(meson.current_build_dir())]
foreach source : configure_sources + configure_main
  program += '#include "@0@"'.format(source.full_path())
endforeach
found = cpp.run(
  '\n'.join(program),
  args: ['-std=c++20'],
  include_directories: harness_includes,
  dependencies: [fmt, toml],
  name: 'Fortran compilers',
)
if not found.compiled()
  error('The C++ compiler cannot build the harness, which needs C++20. See meson-logs/meson-log.txt.')
elif found.returncode() != 0
  error(found.stderr())
endif

compilers = {}
known_bugs = []
foreach line : found.stdout().strip().split('\n')
  fields = line.split('\t')
  if fields[0] == 'compiler'
    compilers += {fields[1]: {'request': fields[2], 'files': files(fields[3], fields[4])}}
    fs.read(fields[4])  # a changed profile may change the known bugs, so it must reconfigure
    summary(fields[1], fields[5], section: 'Fortran compilers')
  elif fields[0] == 'known'
    known_bugs += {'compiler': fields[1], 'case': fields[2]}
  else
    warning(fields[1])
  endif
endforeach
