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

# Runs a program whose last line is "N passed, N failed", and adds that to the total.
count() {
  { "$@" 2>&1 </dev/null; echo $? >"$scratch/status"; } | tee "$scratch/output"
  status=$(cat "$scratch/status")
  counts=$(sed -n 's/^\(.*: \)\{0,1\}\([0-9]*\) passed, \([0-9]*\) failed.*/\2 \3/p' "$scratch/output" | tail -n 1)
  good=${counts% *} bad=${counts#* }
  if [ "${bad:-0}" = 0 ] && { [ "$status" != 0 ] || [ "${good:-0}" = 0 ]; }; then
    echo "$1: exit status $status after ${good:-no} tests"
    bad=1
  fi
  passed=$((passed + ${good:-0})) failed=$((failed + bad))
}

replay() {
  sh tools/seeds.sh "${1##*/}" | "$1"
}

# The Lua tests are judged by dodo itself, which proves nothing unless it can fail.
runner_can_fail() {
  echo 'require("dodo").mission("fails", function() assert(false) end)' >"$scratch/fails.lua"
  "$DODO_BUILD/dodo" test "$scratch/fails.lua" >"$scratch/fails.txt" 2>&1
  [ $? = 1 ] && grep -q '^0 passed, 1 failed' "$scratch/fails.txt" && echo 'runner: 1 passed, 0 failed'
}

for program; do
  case $program in
  */replay/*) count replay "$program" ;;
  *) count "$program" ;;
  esac
done
count runner_can_fail
count "$DODO_BUILD/dodo" test tests scripts

printf '\nIn all:\n%d passed, %d failed\n' "$passed" "$failed"
[ "$failed" = 0 ]
