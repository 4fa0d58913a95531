<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/skerry/Editor">
    <file>icons/scalable/actions/skerry-ball-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-box-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-carve-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-character-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-clip-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-dig-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-erode-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-explode-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-fill-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-flatten-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-fly-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-lower-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-layers-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-map-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-more-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-move-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-orbit-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-paint-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-physics-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-pick-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-raise-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-section-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-smooth-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-sun-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-surface-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-voxel-add-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-voxel-remove-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-walk-symbolic.svg</file>
    <file>icons/scalable/actions/skerry-wireframe-symbolic.svg</file>
    <file>icons/scalable/apps/org.skerry.Editor.svg</file>
    <file>shaders/air.glsl</file>
    <file>shaders/backdrop.frag</file>
    <file alias="shaders/backdrop.vert">shaders/screen.vert</file>
    <file alias="shaders/chunk.vert">shaders/mesh.vert</file>
    <file>shaders/chunk.frag</file>
    <file>shaders/common.glsl</file>
    <file>shaders/grain.glsl</file>
    <file>shaders/ground.frag</file>
    <file>shaders/ground.vert</file>
    <file>shaders/land.frag</file>
    <file alias="shaders/land.vert">shaders/screen.vert</file>
    <file>shaders/map.frag</file>
    <file>shaders/map.vert</file>
    <file>shaders/mesh.frag</file>
    <file>shaders/mesh.vert</file>
    <file>shaders/print.frag</file>
    <file alias="shaders/print.vert">shaders/screen.vert</file>
    <file>shaders/shading.glsl</file>
    <file>shaders/sighting.glsl</file>
    <file>shaders/sketch.frag</file>
    <file>shaders/sketch.vert</file>
    <file>shaders/sky.frag</file>
    <file alias="shaders/sky.vert">shaders/screen.vert</file>
    <file>shaders/sprite.frag</file>
    <file>shaders/sprite.vert</file>
    <file>shaders/voxel.frag</file>
    <file>shaders/voxel.vert</file>
    <file>shaders/water.frag</file>
    <file alias="shaders/water.vert">shaders/screen.vert</file>
    <file>style.css</file>
    <file>ui/canvas.ui</file>
    <file>ui/export_dialog.ui</file>
    <file>ui/export_result.ui</file>
    <file>ui/figures_panel.ui</file>
    <file>ui/import_dialog.ui</file>
    <file>ui/level_export_dialog.ui</file>
    <file>ui/level_panel.ui</file>
    <file>ui/map_panel.ui</file>
    <file>ui/mesh_panel.ui</file>
    <file>ui/mode_bar.ui</file>
    <file>ui/name_item.ui</file>
    <file>ui/new_dialog.ui</file>
    <file>ui/play_panel.ui</file>
    <file>ui/shortcuts.ui</file>
    <file>ui/status_line.ui</file>
    <file>ui/tool_list.ui</file>
    <file>ui/sun_panel.ui</file>
    <file>ui/tool_panel.ui</file>
    <file>ui/view_bar.ui</file>
    <file>ui/volume_panel.ui</file>
    <file>ui/voxel_panel.ui</file>
    <file>ui/window.ui</file>
    <file>ui/world_panel.ui</file>
  </gresource>
</gresources>
