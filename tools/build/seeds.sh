#!/bin/sh
# seeds.sh NAME: lists the inputs of tests/fuzz/NAME.c, one a line. They are its kept finds, and
# the files and folders that its "seeds:" comments name.
set -eu
patterns=$(sed -n 's|^ *[/*]* *seeds: *||p' "tests/fuzz/$1.c" | sed 's| \*/$||')
# shellcheck disable=SC2086 # the patterns are to be expanded
find ${patterns:?"tests/fuzz/$1.c names no seeds"} -type f
[ ! -d "tests/fuzz/finds/$1" ] || find "tests/fuzz/finds/$1" -type f
