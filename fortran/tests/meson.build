# The module's behaviour is tested by the cases in cases/module, with every compiler and on both devices.
if has_module
  foreach way : ['pkg-config', 'subproject']
    test(
      f'the manual\'s example builds through @way@',
      find_program('use-from-outside'),
      args: [way, meson.project_source_root(), meson.project_build_root(), fc.cmd_array()[-1]],
      depends: [module, engine, gpu_probe],
      suite: 'module',
      timeout: 600,
    )
  endforeach
endif
