# Reads `nm -A -P` of the object files, and writes a line "caller callee" for each name that one
# takes from another. tsort refuses that list if files call each other in a ring.
$3 == "U" { uses[$1, $2] = 1 }
$3 ~ /^[BDRT]$/ { home[$2] = $1 }

END {
  for (use in uses) {
    split(use, parts, SUBSEP)
    if (parts[2] in home) print parts[1], home[parts[2]]
  }
}
