#!/bin/sh
# accepts.sh COMPILER FLAG...: prints those of the flags with which the compiler builds a program.
set -u
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
compiler=$1
shift
echo 'int main(void) { return 0; }' >"$scratch/try.c"
for flag; do
  # shellcheck disable=SC2086 # either may be several words
  if $compiler -Werror $flag "$scratch/try.c" -o "$scratch/try" >/dev/null 2>&1; then echo "$flag"; fi
done
