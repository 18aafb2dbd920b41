#!/bin/sh
# fuzz.sh BUILD SECONDS NAME...: runs each libFuzzer target. The corpus grows in BUILD from run to
# run; an input that fails goes to tests/fuzz/finds/NAME/, where `make test` replays it.
set -eu
build=$1 seconds=$2 status=0
shift 2
for name; do
  corpus=$build/corpus/$name log=$build/$name.log finds=tests/fuzz/finds/$name
  mkdir -p "$corpus" "$finds"
  sh tools/build/seeds.sh "$name" | while read -r seed; do
    cp "$seed" "$corpus/$(echo "$seed" | tr / _)"
  done
  if "$build/fuzzers/$name" -max_total_time="$seconds" -timeout=20 -report_slow_units=20 \
    -max_len=16384 -malloc_limit_mb=512 -artifact_prefix="$finds/" "$corpus" >"$log" 2>&1; then
    echo "$name: $(grep '^Done' "$log")"
  else
    grep -v '^#[0-9]' "$log" | tail -n 60
    echo "$name: FAILED; the whole log is $log"
    status=1
  fi
  find "$finds" -type d -empty -delete
done
exit $status
