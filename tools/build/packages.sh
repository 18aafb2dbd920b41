#!/bin/sh
# packages.sh need NAME...                      fails, naming those that are missing
# packages.sh install NAME... [--also NAME...]  installs those that are missing; the optional ones
#                                               after --also only come along with others
# packages.sh lua-name                          prints pkg-config's name for Lua 5.4
# The names are Debian's. What the build needs is found by trying it, so any system can pass.
set -eu
: "${CC:=cc}" "${PKG_CONFIG:=pkg-config}" "${LUA_PC:=}"

# Debian and Homebrew say lua5.4, FreeBSD lua-5.4, Arch lua54, and Fedora just lua.
lua_name() {
  for known in ${LUA_PC:-lua5.4 lua-5.4 lua54 lua}; do
    case $("$PKG_CONFIG" --modversion "$known" 2>/dev/null) in
    5.4*) echo "$known" && return ;;
    esac
  done
  return 1
}

present() {
  case $1 in
  gcc) $CC --version ;;
  libc6-dev) echo '#include <stdio.h>' | $CC -E - ;;
  pkg-config) command -v "$PKG_CONFIG" ;;
  liblua5.4-dev) lua_name ;;
  check) "$PKG_CONFIG" --exists check ;;
  lua-check) command -v luacheck ;;
  *) command -v "$1" || dpkg-query -W -f '${Status}' "$1" | grep 'ok installed' ;;
  esac >/dev/null 2>&1
}

refuse() {
  printf '%s\n' "Missing packages:$missing" "$1" >&2
  exit 1
}

action=$1 missing=
shift
if [ "$action" = lua-name ]; then
  lua_name
  exit
fi
for name; do
  if [ "$name" = --also ]; then
    [ -n "$missing" ] || break
  elif ! present "$name"; then
    missing="$missing $name"
  fi
done
[ -n "$missing" ] || exit 0

[ "$action" = install ] ||
  refuse "On Debian or Ubuntu: sudo apt-get install$missing ('make setup' installs those for building and testing)."
command -v apt-get >/dev/null ||
  refuse "This system has no apt-get: install its own packages for these, then leave out 'setup'."
sudo=
if [ "$(id -u)" != 0 ]; then
  command -v sudo >/dev/null || refuse "There is no sudo here. As root, run: apt-get install$missing"
  sudo=sudo
fi
echo "Installing$missing"
# One unreachable source fails the update, yet the others may have all that is needed.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
