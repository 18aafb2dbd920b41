#!/bin/sh
# embed.sh NAME ROOT FILE...: prints C that defines `const dodo_file NAME[]`, with each file under
# its path less ROOT/. The last entry is all zero, and each file has a zero byte after it.
set -eu
name=$1 root=$2
shift 2
echo '#include "runtime/dodo.h"'
n=0
for file; do
  echo "static const unsigned char file${n}[] = {"
  od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
  echo '0};'
  n=$((n + 1))
done
echo "const dodo_file ${name}[] = {"
n=0
for file; do
  echo "{\"${file#"$root"/}\", file$n, sizeof file$n - 1},"
  n=$((n + 1))
done
echo '{0, 0, 0}};'
