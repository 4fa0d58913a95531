editor_sources = files(
  'actions.c',
  'dialogs/chooser.c',
  'dialogs/export.c',
  'dialogs/files.c',
  'dialogs/import.c',
  'dialogs/level_export.c',
  'dialogs/new.c',
  'dialogs/opening.c',
  'dialogs/recent.c',
  'dialogs/recovery.c',
  'document/chore.c',
  'document/document.c',
  'document/export.c',
  'document/stroke.c',
  'document/task.c',
  'panels/features.c',
  'panels/mesh.c',
  'panels/settings.c',
  'panels/tools.c',
  'panels/volume.c',
  'physics/figures.c',
  'physics/level_tools.c',
  'physics/level_view.c',
  'physics/levels.c',
  'physics/overlays.c',
  'physics/play.c',
  'physics/playthrough.c',
  'physics/sources.c',
  'physics/textures.c',
  'views/camera.c',
  'views/canvas.c',
  'views/chunk_meshes.c',
  'views/gl.c',
  'views/ground.c',
  'views/heights.c',
  'views/input.c',
  'views/map.c',
  'views/sketch.c',
  'views/surface.c',
  'views/volume_mesh.c',
  'widgets.c',
  'window.c',
)

editor_dependencies = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('epoxy', include_type: 'system'),
  dependency('cglm', include_type: 'system').partial_dependency(includes: true, compile_args: true),
  cc.find_library('m', required: false),
  skerry_box2d_dependency,
]

# With these fixed, later versions neither warn of what they deprecate nor offer what these lack.
editor_arguments = source_warnings + [
  '-DG_LOG_DOMAIN="skerry"',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

resources = import('gnome').compile_resources(
  'resources',
  'resources/resources.xml',
  source_dir: 'resources',
)

editor_library = static_library(
  'editor',
  editor_sources,
  resources,
  dependencies: editor_dependencies,
  c_args: editor_arguments,
)

# All of it but main, for the benchmark too.
editor_parts = declare_dependency(
  include_directories: include_directories('.'),
  link_whole: editor_library,
  dependencies: editor_dependencies,
)

skerry_editor = executable(
  'skerry-editor',
  'main.c',
  dependencies: editor_parts,
  c_args: editor_arguments,
  install: true,
  # So that it finds the libraries under a prefix that the loader does not search.
  install_rpath: get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir'),
)

install_data('../data/org.skerry.Editor.desktop', install_dir: get_option('datadir') / 'applications')
install_data(
  'resources/icons/scalable/apps/org.skerry.Editor.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
