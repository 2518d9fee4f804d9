#!/usr/bin/env bash
# Usage: dist.sh FOLDER
# Writes the source archive into FOLDER. Then, where there is dpkg, builds the Debian packages from
# that archive. DEB_BUILD_OPTIONS=noopt builds them faster.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
cd "$(dirname "$0")/.."
name=lurk-$(packaging/version.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# With no repository, as in an unpacked archive, it takes all but what builds leave behind.
list_files() {
  if [ -e .git ]; then
    git -c core.quotePath=false ls-files
  else
    find . -type d \( -name build -o -name dist -o -name node_modules \
      -o -exec test -e {}/CMakeCache.txt \; \) -prune -o -type f -print
  fi
}

# The same files give the same bytes, whoever packs them and when.
write_archive() {
  local date
  date=$(sed -n '/^ -- /{s/.*>  //p;q;}' packaging/debian/changelog)
  mkdir "$work/$name"
  list_files | tar -cf - --verbatim-files-from -T - | tar -xf - -C "$work/$name"
  tar -cf - -C "$work" --sort=name --mtime="$date" --owner=0 --group=0 --numeric-owner \
    --mode=u+rw,go=rX "$name" | gzip -9n >"$folder/$name.tar.gz"
  rm -r "${work:?}/$name"
}

write_packages() {
  tar -xzf "$folder/$name.tar.gz" -C "$work"
  cd "$work/$name"
  cp -r packaging/debian debian
  echo "Building the Debian packages. The log is $folder/debian.log."
  if ! MAKEFLAGS='' dpkg-buildpackage --build=binary --no-sign --no-pre-clean --check-builddeps \
    --jobs="${JOBS:-auto}" >"$folder/debian.log" 2>&1; then
    tail -n 30 "$folder/debian.log" >&2
    return 1
  fi
  mv "$work"/*.deb "$folder"
}

write_archive
if command -v dpkg >/dev/null; then
  write_packages
else
  echo "There is no dpkg here, so the Debian packages are left out."
fi
ls -d "$folder"/*
