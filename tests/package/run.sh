#!/usr/bin/env bash
# Usage: run.sh BUILD [PART...]
# Uses Lurk in each of the ways that docs/installing.md gives, from a folder outside the checkout.
# BUILD is a release build in which the targets lurk_installed and games are made.
set -uo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
shift
version=$("$root/packaging/version.sh")
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS MAKELEVEL BUILD DESTDIR PREFIX
# shellcheck source=tests/package/support.sh
source "$root/tests/package/support.sh"
# shellcheck source=tests/package/amalgamation.sh
source "$root/tests/package/amalgamation.sh"

part_versions() {
  cd "$root"
  local stated
  for stated in \
    "$(echo 'LURK_VERSION_MAJOR LURK_VERSION_MINOR LURK_VERSION_PATCH' |
      cc -E -P -imacros include/lurk/base.h - | xargs | tr ' ' .)" \
    "$(sed -n 's/^version="\(.*\)"/\1/p' bindings/godot/addon/plugin.cfg)" \
    "$(sed -n 's/^  "version": "\(.*\)",/\1/p' bindings/js/package.json)" \
    "$(sed -n 's/^  "version": "\(.*\)",/\1/p' bindings/js/package-lock.json)" \
    "$(sed -n '1s/^lurk (\(.*\)-[0-9]*).*/\1/p' packaging/debian/changelog)"; do
    [ "$stated" = "$version" ] ||
      fail "base.h, the add-on, the npm package and Debian's changelog must all say $version," \
        "but one says \"$stated\""
  done
}

# The tree is moved after it is installed.
part_installed() {
  local prefix=$PWD/moved lib flags form
  cmake --install "$build" --prefix "$PWD/first"
  mv first moved
  lib=$(dirname "$(find "$prefix" -name liblurk.a)")
  if grep -rF -e "$root" -e "$build" "$lib/cmake" "$lib/pkgconfig"; then fail "A path leaked."; fi
  diff -r "$root/include" "$prefix/include"
  has_right_exports "$lib"
  for form in static shared; do through_cmake "$prefix" $form scene; done
  through_pkg_config "$lib"

  export PKG_CONFIG_PATH=$lib/pkgconfig
  [ "$(pkg-config --modversion lurk)" = "$version" ]
  read -ra flags < <(pkg-config --cflags --libs lurk-scene)
  cc "$root/tests/package/found/baking.c" "${flags[@]}" -Wl,-rpath,"$lib" -o shared-baking
  ./shared-baking
  rm "$lib"/*.so*
  read -ra flags < <(pkg-config --cflags --libs --static lurk-scene)
  cc "$root/tests/package/found/baking.c" "${flags[@]}" -o static-baking
  ./static-baking

  runs_scene "$prefix"
  "$root/tests/package/manual.sh" "$prefix/bin/lurk" "$prefix/share/man/man1/lurk.1"
}

part_core_alone() {
  local form
  cmake --install "$build" --prefix "$PWD/core" --component core
  for form in static shared; do through_cmake "$PWD/core" $form; done
  if configure_game greedy "$PWD/core" scene 2>errors; then fail "It found a missing part."; fi
  grep 'is not installed' errors
}

# embed CMAKE_OPTION...: the game's flags must neither reach Lurk's arithmetic nor be changed.
embed() {
  cp "$root/tests/package/embedded/CMakeLists.txt" .
  cp "$root/examples/guard.c" guard.cpp
  cmake -S . -B build -DCMAKE_C_FLAGS=-ffast-math -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  cmake --build build --parallel "$jobs"
  tells_story build/guard
  if grep '"command".*guard\.cpp' build/compile_commands.json | grep -E ' -[DWfm]| -std|/src '; then
    fail "Lurk's flags reached the game."
  fi
  ctest --test-dir build --show-only | grep 'Total Tests: 0'
  cmake --install build --prefix installed
  [ ! -e installed ] || fail "Lurk added install rules."
}

# Fills lurk/ from the source archive.
unpack() {
  mkdir lurk
  tar -xzf "$work/dist/lurk-$version.tar.gz" -C lurk --strip-components=1
}

part_subdirectory() {
  unpack
  embed
  is_linked static build/guard
}

part_fetch_content() {
  unpack
  git -C lurk init --quiet
  git -C lurk add .
  git -C lurk -c user.name=Test -c user.email=test@lurk.example -c commit.gpgSign=false \
    commit --quiet --message Release
  git -C lurk -c tag.gpgSign=false tag "v$version"
  mv lurk origin
  embed -DREPOSITORY="file://$PWD/origin" -DTAG="v$version" -DBUILD_SHARED_LIBS=ON
  is_linked shared build/guard
}

# The packages are built from the archive, so this also shows that it holds all that a build needs.
part_dist() {
  DEB_BUILD_OPTIONS=noopt make -C "$root" dist BUILD="$work" JOBS="$jobs"
}

# unpack_debs PACKAGE...
unpack_debs() {
  local package
  for package in "$@"; do
    dpkg-deb --extract "$work/dist/${package}_$version"-*.deb tree
    [ -s "tree/usr/share/doc/$package/copyright" ]
    [ -s "tree/usr/share/doc/$package/changelog.Debian.gz" ]
  done
}

part_debian() {
  local lib
  lib=$PWD/tree/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
  dpkg-deb --field "$work"/dist/liblurk1_*.deb Depends | grep -Ex 'libc6 \([^,]*\)'
  dpkg-deb --field "$work"/dist/lurk_*.deb Depends | grep liblurk-scene1
  unpack_debs liblurk1 liblurk-dev
  through_cmake "$PWD/tree/usr" shared
  PKG_CONFIG_SYSROOT_DIR=$PWD/tree through_pkg_config "$lib"
  unpack_debs liblurk-scene1 liblurk-scene-dev lurk
  diff -r "$root/include" tree/usr/include
  has_right_exports "$lib"
  through_cmake "$PWD/tree/usr" static scene
  LD_LIBRARY_PATH=$lib runs_scene tree/usr
  [ -s tree/usr/share/man/man1/lurk.1.gz ]
}

# run PART...: in turn. Only a part that fails shows its output.
run() {
  local part status start
  for part in "$@"; do
    mkdir -p "$work/parts/$part"
    start=$SECONDS
    # Bash ignores `set -e` inside a condition, so the status is read afterwards.
    (set -eE; trap 'echo "Failed: $BASH_COMMAND"' ERR; cd "$work/parts/$part"; "part_$part") \
      >"$work/$part.log" 2>&1
    status=$?
    if [ $status = 0 ]; then
      echo "package: $part passed in $((SECONDS - start)) s"
    else
      tail -n 40 "$work/$part.log"
      echo "package: $part FAILED" | tee -a "$work/failed"
    fi
  done
}

if [ $# -gt 0 ]; then
  run "$@"
else
  # The amalgamation keeps only one processor busy.
  run generator amalgamation_gcc amalgamation_clang amalgamation_cross &
  run versions installed core_alone dist debian subdirectory fetch_content
  wait
fi
[ ! -e "$work/failed" ]
