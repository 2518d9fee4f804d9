# shellcheck shell=bash
# What the parts of run.sh share. Each runs in an empty folder of its own.
: "${root:?}"

fail() {
  echo "$*" >&2
  exit 1
}

# tells_story PROGRAM: it must print what examples/guard.c should.
tells_story() {
  cmake -DPROGRAM="$(realpath "$1")" -DSTORY="$root/examples/guard.story" \
    -P "$root/examples/story.cmake"
}

# globals NM_ARGUMENT...
globals() {
  "${NM:-nm}" --extern-only --defined-only --format=just-symbols "$@" | sort -u
}

# declared HEADER: the functions that a header, with those that it includes, takes from a library.
declared() {
  gcc -E -P "$root/include/lurk/$1" | tr '\n;' ' \n' |
    sed -n 's/.*visibility("default")))[^(]*\b\(lurk_[a-z0-9_]*\)(.*/\1/p' | sort -u
}

needed() {
  objdump -p "$1" | sed -n 's/^ *NEEDED *//p' | sort
}

# is_linked static|shared PROGRAM
is_linked() {
  local form=static
  if [[ $(needed "$2") = *liblurk* ]]; then form=shared; fi
  [ $form = "$1" ] || fail "$2 is $form, and should be $1"
}

# configure_game FOLDER PREFIX COMPONENTS [CMAKE_OPTION...]
configure_game() {
  cp -r "$root/tests/package/found" "$1"
  cp "$root/examples/guard.c" "$1"
  cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$2" -DCOMPONENTS="$3" "${@:4}"
}

# through_cmake PREFIX static|shared [scene]
# Only the static scene library may look for other packages.
through_cmake() {
  local game=cmake-$2-${3:-core} hidden=(-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)
  if [ "$game" = cmake-static-scene ]; then hidden=(); fi
  configure_game "$game" "$1" "$2${3:+;$3}" "${hidden[@]}"
  grep -F "lurk_DIR:PATH=$1/" "$game/build/CMakeCache.txt"
  cmake --build "$game/build"
  tells_story "$game/build/guard"
  is_linked "$2" "$game/build/guard"
  if [ $# -gt 2 ]; then
    "$game/build/baking"
    is_linked "$2" "$game/build/baking"
  fi
}

# through_pkg_config LIBDIR: the core, with no other module in sight.
through_pkg_config() {
  local shared static
  cp "$root/examples/guard.c" .
  read -ra shared < <(PKG_CONFIG_LIBDIR=$1/pkgconfig pkg-config --cflags --libs lurk)
  read -ra static < <(PKG_CONFIG_LIBDIR=$1/pkgconfig pkg-config --cflags --libs --static lurk)
  cc guard.c "${shared[@]}" -o shared-guard
  cc guard.c "${static[@]}" -static -o static-guard
  LD_LIBRARY_PATH=$1 tells_story shared-guard
  tells_story static-guard
  is_linked shared shared-guard
}

# has_right_exports LIBDIR
# The inline functions of Recast and of C++ stay weak in a static library, as they must.
has_right_exports() {
  local part library
  for part in lurk recast scene; do
    library=$1/liblurk_$part
    if [ $part = lurk ]; then
      library=$1/liblurk
      declared lurk.h >expected
    else
      comm -23 <(declared $part.h) <(declared lurk.h) >expected
    fi
    [ -s expected ] || fail "$part.h seems to declare nothing"
    diff expected <(globals --dynamic "$library.so")
    diff expected <(globals "$library.a" | sed -E '/lkr_/!{/^(_Z|DW\.ref\.)/d;}')
    objdump -p "$library.so" | grep -Ex " *SONAME +${library##*/}\.so\.1"
  done
  diff <(printf '%s\n' libc.so.6 libm.so.6) <(needed "$1/liblurk.so")
}

# runs_scene PREFIX
runs_scene() {
  "$1/bin/lurk" run "$1/share/lurk/scenes/stealth.json" >story
  grep 'to chase' story
  "$1/bin/lurk" check "$1/share/lurk/scenes/keep.tmx"
}
