#!/usr/bin/env bash
# Usage: packages.sh core|program|dist|test|godot|js|browser|bench|format|fuzz|check
# Installs what that group lacks, through apt. Without apt, it names what to install and fails.
#
# A package is judged by what it provides, so that a tool installed by other means counts.
set -euo pipefail

# need PACKAGES PROBE...
need() {
  local packages=$1
  shift
  "$@" >/dev/null 2>&1 || missing="$missing $packages"
}

# links COMPILER [FLAG...]: whether it can build a program that uses the C library.
links() {
  printf '#include <stdio.h>\nint main(void) { return 0; }\n' | "$@" -x c - -o "$scratch/probe"
}

has_header() {
  echo "#include <$1>" | "${CC:-cc}" -E -x c -
}

has_cxx() {
  printf '#include <new>\nint main() { return 0; }\n' | "${CXX:-c++}" -x c++ - -o "$scratch/probe"
}

has_recast() {
  has_header recastnavigation/Recast.h || has_header Recast.h
}

has_embree() {
  has_header embree4/rtcore.h || has_header embree3/rtcore.h
}

has_font() {
  [ "$(uname)" != Linux ] || fc-list | grep . ||
    find /usr/share/fonts -name '*.[ot]tf' | grep .
}

has_validator() {
  /usr/bin/python3 -c 'import jsonschema' || python3 -c 'import jsonschema'
}

has_locale_sources() {
  [ "$(uname)" != Linux ] || test -f /usr/share/i18n/locales/tr_TR
}

# Debian's Godot reports an error without this file, though the tests use no network.
has_certificates() {
  [ ! -f /etc/debian_version ] || test -f /etc/ssl/certs/ca-certificates.crt
}

has_wasi_libc() {
  echo '#include <wasi/api.h>' | clang --target=wasm32-wasi -E -x c -
}

has_wasm_runtime() {
  test -f "$(clang --target=wasm32-wasi -print-libgcc-file-name)"
}

has_node() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major * 1000 + minor >= 20016 ? 0 : 1)'
}

group_core() {
  need 'gcc libc6-dev' links "${CC:-cc}"
  need cmake command -v cmake
}

group_files() {
  need pkg-config command -v pkg-config
  need libjansson-dev pkg-config --exists jansson
  need libassimp-dev pkg-config --exists assimp
}

group_recast() {
  need g++ has_cxx
  need librecast-dev has_recast
}

group_program() {
  group_core
  group_files
  group_recast
  need libexpat1-dev pkg-config --exists expat
  need zlib1g-dev pkg-config --exists zlib
  need libzstd-dev pkg-config --exists libzstd
  need libcairo2-dev pkg-config --exists cairo
  need libsdl2-dev pkg-config --exists sdl2
  need fonts-dejavu-core has_font
}

group_dist() {
  group_program
  if command -v dpkg >/dev/null; then
    need debhelper command -v dh
    need dpkg-dev command -v dpkg-buildpackage
    need build-essential test -d /usr/share/build-essential
  fi
}

group_test() {
  group_program
  need libcmocka-dev pkg-config --exists cmocka
  need libgmp-dev has_header gmp.h
  need libchipmunk-dev has_header chipmunk/chipmunk.h
  need python3-jsonschema has_validator
  need locales has_locale_sources
  need ca-certificates has_certificates
}

group_godot() {
  group_core
  need ca-certificates has_certificates
  need gcc-mingw-w64-x86-64-win32 links x86_64-w64-mingw32-gcc
}

group_js() {
  need cmake command -v cmake
  need clang command -v clang
  need lld command -v wasm-ld
  need llvm command -v llvm-ar
  need wasi-libc has_wasi_libc
  need libclang-rt-dev-wasm32 has_wasm_runtime
  need nodejs has_node
  need npm command -v npm
}

group_browser() {
  group_js
  need chromium command -v chromium
}

group_bench() {
  group_core
  group_files
  group_recast
  need libembree-dev has_embree
}

group_format() {
  need clang-format command -v clang-format
}

group_fuzz() {
  group_test
  need clang command -v clang
  need libclang-rt-dev links clang -fsanitize=address,undefined
}

group_check() {
  group_test
  group_dist
  group_format
  need git command -v git
  group_browser
  need gcc-mingw-w64-x86-64-win32 links x86_64-w64-mingw32-gcc
  need libembree-dev has_embree
  need libclang-rt-dev links clang -fsanitize=address,undefined
  need clang-tidy command -v clang-tidy
  need shellcheck command -v shellcheck
  need 'gcc-aarch64-linux-gnu libc6-dev-arm64-cross' links aarch64-linux-gnu-gcc
  need qemu-user command -v qemu-aarch64
  need wine64 test -x /usr/lib/wine/wine64
}

find_missing() {
  missing=
  "group_$group"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
  command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

install_missing() {
  echo "Lurk needs these packages, and will now install them with apt-get:$missing"
  # One unreachable source fails the update, though the others may hold all that is needed.
  as_root apt-get -qq update || echo "apt-get update failed; trying the lists that it has." >&2
  # Some releases fold one of these packages into another, so the probes have the last word.
  local package known=()
  for package in $missing; do
    if apt-cache show "$package" 2>/dev/null | grep '^Package:' >/dev/null; then
      known+=("$package")
    fi
  done
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends -o Dpkg::Use-Pty=0 "${known[@]}"
}

group=${1:-}
if ! declare -F "group_$group" >/dev/null; then
  echo "Usage: $0 core|program|dist|test|godot|js|browser|bench|format|fuzz|check" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

find_missing
if [ -n "$missing" ] && can_install; then
  install_missing
  find_missing
fi
if [ -n "$missing" ]; then
  echo "Lurk needs these packages, by their Debian names. Install them and try again:$missing" >&2
  if [[ $missing = *nodejs* ]]; then echo "Node must be 20.16 or later. Debian 12's is older." >&2; fi
  exit 1
fi
