# These need no GTK, and are tested with no window.
model_sources = files(
  'document/document.c',
  'document/export_form.c',
  'document/export_plan.c',
  'document/export_preview.c',
  'document/export_words.c',
  'document/exporter.c',
  'document/files.c',
  'document/formats.c',
  'document/level_exporter.c',
  'document/levels.c',
  'document/lightmap.c',
  'document/likeness.c',
  'document/meshing.c',
  'document/messages.c',
  'document/object.c',
  'document/opening.c',
  'document/palette.c',
  'document/play_settings.c',
  'document/player.c',
  'document/playthrough.c',
  'document/readout.c',
  'document/recovery.c',
  'document/river_field.c',
  'document/scan.c',
  'document/scan_labels.c',
  'document/scan_survey.c',
  'document/scenery.c',
  'document/slicing.c',
  'document/sources.c',
  'document/survey.c',
  'document/task.c',
  'document/updater.c',
  'document/view_options.c',
  'document/vox_losses.c',
  'document/voxel_rays.c',
  'document/world_settings.c',
  'tools/ball_brush.c',
  'tools/height_brush.c',
  'tools/level_brush.c',
  'tools/materials.c',
  'tools/path.c',
  'tools/play_tools.c',
  'tools/section.c',
  'tools/stamper.c',
  'tools/stamps.c',
  'tools/stroke.c',
  'tools/toolbox.c',
  'tools/tools.c',
  'tools/voxel_brush.c',
  'tools/voxel_pen.c',
  'tools/trace.c',
)

editor_sources = files(
  'actions.c',
  'dialogs/chooser.c',
  'dialogs/export_dialog.c',
  'dialogs/export_result.c',
  'dialogs/import_dialog.c',
  'dialogs/level_export_dialog.c',
  'dialogs/new_dialog.c',
  'dialogs/recent.c',
  'panels/figures_panel.c',
  'panels/histogram.c',
  'panels/isovalue_panel.c',
  'panels/label_panel.c',
  'panels/level_panel.c',
  'panels/map_panel.c',
  'panels/material_picker.c',
  'panels/mesh_panel.c',
  'panels/mode_bar.c',
  'panels/path_options.c',
  'panels/play_panel.c',
  'panels/slice_area.c',
  'panels/slice_drawing.c',
  'panels/slice_panel.c',
  'panels/stamp_options.c',
  'panels/status_line.c',
  'panels/tool_list.c',
  'panels/sun_panel.c',
  'panels/tool_panel.c',
  'panels/view_bar.c',
  'panels/volume_panel.c',
  'panels/voxel_panel.c',
  'panels/world_panel.c',
  'views/camera.c',
  'views/canvas.c',
  'views/chunk_meshes.c',
  'views/clipping.c',
  'views/film.c',
  'views/flat_view.c',
  'views/gl.c',
  'views/ground.c',
  'views/heights.c',
  'views/input.c',
  'views/level_view.c',
  'views/map_view.c',
  'views/navigation.c',
  'views/noise_texture.c',
  'views/outdoors.c',
  'views/overlays.c',
  'views/picture.c',
  'views/portrait.c',
  'views/preview.c',
  'views/renderer.c',
  'views/roamer.c',
  'views/roaming.c',
  'views/river_ink.c',
  'views/scenery_textures.c',
  'views/sketch.c',
  'views/slice_mark.c',
  'views/stage.c',
  'views/surface_view.c',
  'views/textures.c',
  'views/turntable.c',
  'views/volume_mesh.c',
  'views/voxel_blocks.c',
  'views/voxel_faces.c',
  'views/voxel_view.c',
  'widgets/amount_row.c',
  'widgets/color_dot.c',
  'widgets/rows.c',
  'widgets/swatches.c',
  'widgets/widgets.c',
  'window.c',
)

# Only the library's headers: a test of the models links its own copy of the library.
model_dependencies = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  cc.find_library('m', required: false),
  skerry_box2d_dependency.partial_dependency(includes: true),
]

editor_dependencies = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('epoxy', include_type: 'system'),
  dependency('cglm', include_type: 'system').partial_dependency(includes: true, compile_args: true),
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

editor_models = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library('models', model_sources, dependencies: model_dependencies, c_args: editor_arguments),
  dependencies: model_dependencies,
)
editor_dependencies += editor_models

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
editor_parts = declare_dependency(link_whole: editor_library, dependencies: editor_dependencies)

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
