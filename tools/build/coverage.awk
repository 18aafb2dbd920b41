# Reads `gcov --stdout` and prints the share of lines run in runtime/ and opcodes/, by file and in
# total. Writes the lines never run to the file `missed`, and fails under `least` per cent.
# A header's lines come once for each file that includes it, and count as run if any ran them.
BEGIN { FS = ":" }

$2 + 0 == 0 && $3 == "Source" {
  file = $4
  sub(/^\.\//, "", file)
}

file ~ /^(runtime|opcodes)\// && $1 ~ /^ *([0-9]+\*?|#+|=+)$/ {
  place = file ":" ($2 + 0)
  if (!(place in source)) lines[file]++
  source[place] = substr($0, length($1 $2) + 3)
  if ($1 + 0 > 0 && !(place in ran)) {
    ran[place]
    run[file]++
  }
}

function row(name, part, whole) {
  return sprintf("%-36s %5d of %5d  %5.1f%%", name, part, whole, whole ? 100 * part / whole : 0)
}

END {
  for (file in lines) {
    print row(file, run[file], lines[file]) | "sort"
    all_run += run[file]
    all_lines += lines[file]
  }
  close("sort")
  by_place = "sort -t: -k1,1 -k2,2n >" missed
  printf "" | by_place
  for (place in source) if (!(place in ran)) print place ":" source[place] | by_place
  close(by_place)
  print row("total", all_run, all_lines)
  print "At least " least "% must run. The lines that did not are in " missed "."
  exit !all_lines || 100 * all_run < least * all_lines
}
