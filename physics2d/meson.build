physics2d_sources = files(
  'files/godot_write.c',
  'files/json_read.c',
  'files/json_write.c',
  'files/shape_files.c',
  'files/svg_write.c',
  'files/tiled_write.c',
  'pixels/brush.c',
  'pixels/despeckle.c',
  'pixels/picture.c',
  'pixels/pixels.c',
  'pixels/snapshot.c',
  'queries/character.c',
  'queries/probe.c',
  'queries/queries.c',
  'queries/room.c',
  'queries/sweep.c',
  'shapes/collision.c',
  'shapes/outline.c',
  'shapes/shaper.c',
  'shapes/trace.c',
)

physics2d_includes = include_directories('.', 'include')
physics2d_library = static_library(
  'skerry-physics2d',
  physics2d_sources,
  include_directories: physics2d_includes,
  dependencies: core.partial_dependency(includes: true, compile_args: true),
  c_args: source_warnings,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

physics2d = declare_dependency(
  include_directories: physics2d_includes,
  link_with: physics2d_library,
  dependencies: core,
)
