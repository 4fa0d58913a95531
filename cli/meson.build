cli_sources = files(
  'check.c',
  'coast.c',
  'collide.c',
  'console.c',
  'convert.c',
  'edit.c',
  'info.c',
  'main.c',
  'mesh.c',
  'new.c',
  'options.c',
  'report.c',
  'shared_options.c',
  'simulate.c',
  'slice.c',
  'values.c',
  'worlds.c',
)

skerry = executable(
  'skerry',
  cli_sources,
  include_directories: public_includes,
  dependencies: [mesher3d, live, jansson],
  c_args: source_warnings,
)
