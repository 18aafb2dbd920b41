# Moves the string literals of a generated C file into one object. A compiler puts all the literals
# of tables into one section, which a linker keeps whole if a program needs any of them. An object
# has a section of its own, so a program without opcodes can leave their names out. The index of
# names holds its texts in arrays, and is left as it is.
{
  rest = $0
  while ($0 !~ /^#|^[{][.]name/ && match(rest, /"[^"]*"/)) {
    text = substr(rest, RSTART, RLENGTH)
    if (!(text in number)) texts[number[text] = ++count] = text
    lines[NR] = lines[NR] substr(rest, 1, RSTART - 1) "text_pool.t" number[text]
    rest = substr(rest, RSTART + RLENGTH)
  }
  lines[NR] = lines[NR] rest
}

END {
  if (!count) exit 1 # the generator has failed
  print "static const struct {"
  for (i = 1; i <= count; i++) print "  char t" i "[" length(texts[i]) - 1 "];"
  print "} text_pool = {"
  for (i = 1; i <= count; i++) print "  " texts[i] ","
  print "};"
  for (i = 1; i <= NR; i++) print lines[i]
}
