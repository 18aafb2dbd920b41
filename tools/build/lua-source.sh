#!/bin/sh
# lua-source.sh FOLDER: puts there the C files of Debian's or Ubuntu's lua5.4, with their security
# patches. It needs no root, and leaves the system's apt settings alone.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/sources" "$work/lists/partial" "$work/cache" "$1"
for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources /etc/apt/sources.list.d/ubuntu.sources; do
  [ ! -f "$list" ] || sed '/^deb-src/d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$work/sources/${list##*/}"
done

apt() {
  (cd "$work" && apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources" \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@") >>"$work/log" 2>&1
}

echo "  fetch the source package lua5.4"
if ! { apt update && apt source lua5.4; }; then
  cat "$work/log" >&2
  echo "Cannot fetch Lua's source. Unpack Lua 5.4 yourself, and run: make windows LUA_SOURCE=lua-5.4.x/src" >&2
  exit 1
fi
cp "$work"/lua5.4-*/src/*.[ch] "$1"
