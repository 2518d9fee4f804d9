#!/usr/bin/env bash
# Usage: wine.sh PROGRAM.exe [ARGUMENT...]
# Runs a console program under Debian's wine64, with a prefix of its own beside the program.
#
# A full prefix is 700 MB, and starts services that probe displays, devices and the network. This
# one is never booted, and holds only the libraries that a plain C program loads.
set -euo pipefail

wine=/usr/lib/wine
libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
WINEPREFIX=$(mktemp -d "$(realpath "$(dirname "$1")")/wine-XXXXXX")
export WINEPREFIX TMPDIR=$WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES=wineboot.exe=
unset DISPLAY WAYLAND_DISPLAY

mkdir -p "$WINEPREFIX/drive_c/windows/system32"
ln -s "$libraries"/{kernel32,kernelbase,msvcrt,ntdll}.dll "$WINEPREFIX/drive_c/windows/system32"

# Each prefix has its own server, which may have gone by itself.
trap '"$wine/wineserver" --kill || true; "$wine/wineserver" --wait; rm -rf "$WINEPREFIX"' EXIT
"$wine/wine64" "$@"
