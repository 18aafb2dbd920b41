# Turns `dodo --help`, followed by each `dodo COMMAND --help`, into a man page.

function roff(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  gsub(/'/, "\\(aq", text)
  return "\\&" text
}

function end_section() {
  if (section == "Examples") print ".EE\n.RE"
  section = ""
}

BEGIN {
  print ".TH DODO 1 \"\" \"dodo " version "\""
  print ".nh\n.ad l"
  print ".SH NAME\ndodo \\- run GTA mission scripts without the game"
}

/^Usage: / {
  end_section()
  in_command = NR > 1
  print in_command ? ".SH DODO " toupper($3) : ".SH SYNOPSIS"
  print ".B " roff(substr($0, 8))
  print in_command ? ".PP" : ".SH DESCRIPTION"
  paragraph = 0
  next
}

/^$/ { after_gap = 1; next }

after_gap && /^[A-Z][a-z]*( [a-z]+)?:$/ {
  end_section()
  section = substr($0, 1, length($0) - 1)
  print in_command ? ".SS " section : ".SH " toupper(section)
  if (section == "Examples") print ".RS 4\n.EX"
  after_gap = 0
  next
}

section == "Examples" { print roff(substr($0, 3)); next }

# A term, then two spaces or more, then its meaning.
section && /^  [^ ]/ {
  $0 = substr($0, 3)
  print ".TP\n.B " roff(match($0, /  +/) ? substr($0, 1, RSTART - 1) : $0)
  if (RSTART) print roff(substr($0, RSTART + RLENGTH))
  next
}

{
  if (!section && after_gap && paragraph++) print ".PP"
  after_gap = 0
  sub(/^ +/, "")
  print roff($0)
}

END {
  end_section()
  print ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, turns colour off."
}
