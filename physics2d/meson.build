physics2d_sources = files(
  'files/export.c',
  'files/godot_write.c',
  'files/json_read.c',
  'files/json_write.c',
  'files/picture.c',
  'files/shape_files.c',
  'files/spawns.c',
  'files/svg_write.c',
  'files/tiled_spawns.c',
  'files/tiled_write.c',
  'look/light.c',
  'look/look.c',
  'look/seen.c',
  'look/shade.c',
  'matter/brushes.c',
  'matter/displace.c',
  'matter/drops.c',
  'matter/fall.c',
  'matter/flow.c',
  'matter/follow.c',
  'matter/matter.c',
  'matter/pack.c',
  'matter/pools.c',
  'matter/react.c',
  'pixels/brush.c',
  'pixels/despeckle.c',
  'pixels/levels.c',
  'pixels/picture.c',
  'pixels/pixels.c',
  'pixels/snapshot.c',
  'queries/character.c',
  'queries/obstacles.c',
  'queries/probe.c',
  'queries/queries.c',
  'queries/room.c',
  'queries/sweep.c',
  'queries/swim.c',
  'script/keys.c',
  'script/read.c',
  'shapes/collide_options.c',
  'shapes/collision.c',
  'shapes/outline.c',
  'shapes/partition.c',
  'shapes/shaper.c',
  'shapes/sheet.c',
  'shapes/trace.c',
  'shapes/walls.c',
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

install_headers(
  'include/skerry/character.h',
  'include/skerry/collision.h',
  'include/skerry/look.h',
  'include/skerry/matter.h',
  'include/skerry/pixels.h',
  'include/skerry/queries.h',
  subdir: 'skerry',
)

if not has_box2d
  subdir_done()
endif

# What needs Box2D is a library of its own, so that the rest can be embedded without it.
live_sources = files(
  'box2d/adapter.cpp',
  'box2d/bodies.c',
  'box2d/physics.c',
  'box2d/survey.c',
  'floating/buoyancy.c',
  'floating/hull.c',
  'floating/meet.c',
  'floating/rider.c',
  'fragments/cut.c',
  'fragments/fragment.c',
  'fragments/loose.c',
  'fragments/settle.c',
  'fragments/shapes.c',
  'fragments/slant.c',
  'live/fixtures.c',
  'live/flush.c',
  'live/live.c',
  'scene/actors.c',
  'scene/draw.c',
  'scene/events.c',
  'scene/hand.c',
  'scene/loose.c',
  'scene/nearby.c',
  'scene/scene.c',
  'scene/schedule.c',
  'scene/script.c',
  'scene/script_writer.c',
  'scene/settings.c',
  'scene/start.c',
  'scene/step.c',
  'simulate/resume.c',
  'simulate/simulate.c',
  'state/actors.c',
  'state/cells.c',
  'state/file.c',
  'state/matter.c',
  'state/parts.c',
  'state/state.c',
)

box2d = dependency('box2d', version: ['>= 2.4', '< 3'])
live_library = static_library(
  'skerry-live',
  live_sources,
  include_directories: physics2d_includes,
  dependencies: [core.partial_dependency(includes: true, compile_args: true), box2d],
  c_args: source_warnings,
  cpp_args: source_warnings + ['-fno-exceptions'],
  override_options: 'cpp_std=c++11',
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
)

live = declare_dependency(link_with: live_library, dependencies: [physics2d, box2d])

install_headers(
  'include/skerry/box2d.h',
  'include/skerry/floating.h',
  'include/skerry/fragment.h',
  'include/skerry/live.h',
  'include/skerry/physics.h',
  'include/skerry/scene.h',
  'include/skerry/simulate.h',
  'include/skerry/state.h',
  subdir: 'skerry',
)
