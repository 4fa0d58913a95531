#!/usr/bin/env bash
# Runs a command on a display and a session bus of its own, with software OpenGL.
set -euo pipefail
unset WAYLAND_DISPLAY
export GDK_BACKEND=x11 GTK_A11Y=none GSK_RENDERER=cairo GSETTINGS_BACKEND=memory GIO_USE_VFS=local \
  LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true ADW_DISABLE_PORTAL=1
exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -noreset' dbus-run-session -- "$@"
