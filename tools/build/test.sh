#!/bin/sh
# test.sh BUILD PROGRAM...: runs the C suites, the fuzz replays and the Lua tests, and ends with
# their total. One that fails or dies does not stop the others.
set -u
DODO_BUILD=$(cd "$1" && pwd) || exit
export DODO_BUILD
shift
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
passed=0 failed=0

# count NAME COMMAND...: runs a command that ends with "N passed, N failed", and adds that to the
# total. Many tests provoke diagnostics on purpose, so the rest is shown only after a failure.
count() {
  name=$1
  shift
  "$@" >"$scratch/out" 2>"$scratch/err" </dev/null
  status=$?
  counts=$(sed -n 's/^\(.*: \)\{0,1\}\([0-9]*\) passed, \([0-9]*\) failed.*/\2 \3/p' "$scratch/out" | tail -n 1)
  good=${counts% *} bad=${counts#* }
  if [ "$status" != 0 ] || [ "${bad:-1}" != 0 ] || [ "$good" = 0 ]; then
    cat "$scratch/err"
    grep -av '^ok ' "$scratch/out"
    echo "FAILED $name, with exit status $status"
    [ "${bad:-0}" != 0 ] || bad=1
  else
    printf 'ok %4d  %s\n' "$good" "$name"
  fi
  passed=$((passed + ${good:-0})) failed=$((failed + bad))
}

replay() {
  sh tools/build/seeds.sh "${1##*/}" | "$1"
}

# The Lua tests are judged by dodo itself, which proves nothing unless it can fail.
runner_can_fail() {
  echo 'require("dodo").mission("fails", function() assert(false) end)' >"$scratch/fails.lua"
  "$DODO_BUILD/dodo" test "$scratch/fails.lua" >"$scratch/fails.txt" 2>&1
  [ $? = 1 ] && grep -q '^0 passed, 1 failed' "$scratch/fails.txt" && echo '1 passed, 0 failed'
}

# Without the command, lua5.4 runs a file of missions, and stops at the first that fails. Files
# that call the command are left out.
without_command() {
  LUA_CPATH="$DODO_BUILD/?.so" lua5.4 "$1" && echo '1 passed, 0 failed'
}

for program; do
  case $program in
  */replay/*) count "tests/fuzz/${program##*/}.c" replay "$program" ;;
  *) count "tests/c/${program##*/}.c" "$program" ;;
  esac
done
if [ -d tools/cli ]; then
  count 'a failing mission fails dodo test' runner_can_fail
  for place in $(find tests scripts -name '*_test.lua' -o -name '*_spec.lua' -o -name '*.vec' |
    cut -d/ -f1,2 | sort -u); do
    count "$place" "$DODO_BUILD/dodo" test "$place"
  done
else
  for file in $(find tests/lua tests/conformance scripts -name '*_test.lua' \
    -exec grep -L 'shell\.dodo' {} + | sort); do
    count "$file" without_command "$file"
  done
fi

printf '\n%d passed, %d failed\n' "$passed" "$failed"
[ "$failed" = 0 ]
