# Joins opcodes/catalogue.tsv, which comes first, with the declarations in the families' C files, and
# writes the table of runtime/scm/opcode.h: its rows, and its indexes by id and by name.
BEGIN {
  FS = "\t"
  split("GTA3 VC SA", game, " ")
  DIRECT_IDS = 3584 # as in opcode.h
  standing_flag["no"] = "|OP_NOT_ON_PC"
  standing_flag["cleo"] = "|OP_CLEO"
  standing_flag["dodo"] = "|OP_EXTENSION"
  # The letters of an operand that is read, written, or both.
  pairs("int iIj float fFg label p text t string s buffer b global k field w rest * " \
        "model iI weapon iI", letters)
  split("player char car object pickup blip sphere fire", words, " ")
  for (i in words) letters[words[i]] = handle[words[i]] = "iI"
  # The ways to move control, and whether the next instruction can follow.
  pairs("NEXT yes WAIT yes LAUNCH yes START yes BRANCH yes GOSUB yes CALL yes MAY_RETURN yes " \
        "JUMP no RETURN no END no", goes_on)
  pairs("- NONE language LANGUAGE simulated SIMULATED scenery SCENERY outside OUTSIDE memory MEMORY", classes)
}

function pairs(text, into,    words, count, i) {
  count = split(text, words, " ")
  for (i = 1; i < count; i += 2) into[words[i]] = words[i + 1]
}

function refuse(why) {
  print FILENAME ":" FNR ": error: " why >"/dev/stderr"
  failed = 1
}

# ---- The catalogue ----

# Returns one dodo_operand, and adds to `kinds` and `takes_handle`.
function operand(word,    access, crashes, place, parts, type) {
  access = index(">&", substr(word, 1, 1))
  crashes = sub(/!$/, "", word)
  place = sub(/\.global$/, "", word) ? "'g'" : sub(/\.local$/, "", word) ? "'l'" : 0
  split(substr(word, access ? 2 : 1), parts, ":")
  type = (2 in parts) ? parts[2] : (parts[1] in letters) ? parts[1] : "int"
  if (!(type in letters) || length(letters[type]) <= access) refuse("no operand can be " word)
  kinds = kinds substr(letters[type], access + 1, 1)
  if ((type in handle) && !access) takes_handle = 1
  return sprintf("{\"%s\",DODO_OPERAND_%s,%d,%d,%d,%s},", parts[1], toupper(type), access != 1,
                 access != 0, crashes, place)
}

# Returns the count and the operands, as fields of a row, and sets `kinds`. Equal lists are shared.
function operands(text,    words, count, i, list) {
  kinds = takes_handle = ""
  if (text == "-" || text == "?") return text == "-" ? "0,NULL" : "-1,NULL"
  count = split(text, words, " ")
  for (i = 1; i <= count; i++) list = list operand(words[i])
  if (!(list in list_number)) lists[list_number[list] = ++list_count] = list
  return count ",list" list_number[list]
}

FNR == NR {
  if (/^#/ || $1 == "id") next
  split($6, parts, ":")
  if (NF != 8 || !(parts[1] in classes)) refuse("expected eight columns, with a class in the sixth")
  if ($1 "" < id[signatures] "") refuse("the ids are out of order")
  for (i = split($2, words, " "); i; i--)
    if (length(words[i]) >= 62) refuse(words[i] " does not fit in an opcode_name")
  s = ++signatures
  id[s] = $1
  names[s] = $2
  name[s] = substr($2, 1, index($2 " ", " ") - 1)
  class[s] = classes[parts[1]]
  answer[s] = parts[2] == "true" ? 1 : parts[2] + 0
  fields[s] = operands($8)
  flags[s] = takes_handle ? "OP_HANDLES" : "0"
  count = $7 == "-" ? 0 : split(toupper($7), words, " ")
  trait["FLOW"] = "NEXT"
  trait["ASKS"] = trait["DOES"] = "OTHER"
  for (i = 1; i <= count; i++) {
    if (split(words[i], parts, ":") == 2) trait[parts[1]] = parts[2]
    else if (words[i] in goes_on) trait["FLOW"] = words[i]
    else flags[s] = flags[s] "|OP_" words[i]
  }
  if (goes_on[trait["FLOW"]] == "no") flags[s] = flags[s] "|OP_ENDS"
  fields[s] = "DODO_FLOW_" trait["FLOW"] ",DODO_ASKS_" trait["ASKS"] ",DODO_DOES_" trait["DOES"] "," \
              fields[s] "," ($8 == "?" ? "NULL" : "\"" kinds "\"")
  for (g = 1; g <= 3; g++) {
    standing[s, g] = $(g + 2)
    if ($(g + 2) != "-" && taken[$1, g]++) refuse($1 " has two rows for one game")
    if ($(g + 2) == "-" || $(g + 2) == "no") continue
    if (class[s] == "NONE") refuse(name[s] " is in a game, so it needs a class")
    runs[name[s]] = runs[game[g] "_" name[s]] = 1
  }
  next
}

# ---- The families ----

function bind(key) {
  if (!(key in runs)) refuse("the catalogue has no opcode " key " that a PC game runs")
  if (key in bound) refuse(key " is declared twice")
  bound[key] = ++bindings
  symbol[bindings] = declared
  primitive[bindings] = declared_primitive
  family[bindings] = FILENAME
  gsub(/.*\/|\.c$/, "", family[bindings])
}

# The names of a declaration may go on over several lines.
match($0, /(^|[^A-Za-z0-9_])((GAME_|STAGE_)?OPCODE|STAGE_COMMAND|OPCODE_IN|PRIMITIVE|ALSO|TRIES|DOES|SETS|ASKS|GIVES)\(/) {
  for (text = substr($0, RSTART); text !~ /\);|"/ && (getline) > 0;) text = text $0
  count = split(text, words, /[ (),;]+/)
  if (words[1] == "ALSO") {
    for (i = 2; i <= count; i++) if (words[i] != "") bind(prefix words[i])
  } else if (words[1] ~ /^[A-Z]/) {
    prefix = words[1] == "OPCODE_IN" ? words[2] "_" : ""
    declared = prefix words[prefix ? 3 : 2]
    declared_primitive = words[1] == "PRIMITIVE" ? words[3] : "NONE"
    bind(declared)
  } else
    refuse("a declaration has to start its line")
}

# ---- The table ----

function binding(s, g) {
  if (standing[s, g] == "no") return 0
  if ((game[g] "_" name[s]) in bound) return bound[game[g] "_" name[s]]
  return (name[s] in bound) ? bound[name[s]] : 0
}

function print_row(s, g, games,    b, in_class, does) {
  b = binding(s, g)
  in_class = standing[s, g] == "no" ? "NONE" : class[s]
  does = b ? "&opcode_" symbol[b] : "&nothing"
  printf "{0x%s,%s,%s%s%s,\"%s\",\"%s\",%s,%s,DODO_CLASS_%s,%s,%s,PRIM_%s,%d},\n", id[s], games, flags[s],
         standing_flag[standing[s, g]], in_class == "LANGUAGE" ? "|OP_LANGUAGE" : "", name[s],
         tolower(substr(names[s], length(name[s]) + 2)), b ? "\"" family[b] "\"" : "NULL",
         b ? does ".doc" : "NULL", in_class, fields[s], does, b ? primitive[b] : "NONE", answer[s]
  row_id[++rows] = id[s]
  listing[b] = listing[b] (rows - 1) ","
  row_names[rows] = tolower(names[s])
  row_rank[rows] = sprintf("%d%04d", standing[s, g] == "no", 9999 - rows)
}

# Games share a row where they have the same standing and the same behaviour.
function print_rows(s,    g, other, games, done) {
  for (g = 1; g <= 3; g++) {
    if (standing[s, g] == "-" || (g in done)) continue
    games = "0"
    for (other = g; other <= 3; other++)
      if (standing[s, other] == standing[s, g] && binding(s, other) == binding(s, g))
        games = games "|IN_" game[done[other] = other]
    print_row(s, g, games)
  }
}

END {
  if (failed) exit 1
  print "#include \"runtime/scm/constant.h\"\nstatic const opcode_behaviour nothing = {0};"
  for (b = 1; b <= bindings; b++)
    if (symbol[b] != symbol[b - 1]) print "extern const opcode_behaviour opcode_" symbol[b] ";"
  for (i = 1; i <= list_count; i++) print "static const dodo_operand list" i "[] = {" lists[i] "};"
  print "static const opcode rows[] = {"
  for (s = 1; s <= signatures; s++) print_rows(s)
  print "};\nstatic const uint16_t listing[] = {"
  for (b = 1; b <= bindings; b++) print listing[b]
  print listing[0] "};\nstatic const uint16_t first_row[DIRECT_IDS] = {"
  row = 1
  for (i = 0; i < DIRECT_IDS; i++) {
    while (row_id[row] "" < sprintf("%04X", i)) row++
    print row - 1 ","
  }
  print "};\nstatic const opcode_name names[] = {"
  fflush()
  sort = "LC_ALL=C sort"
  for (row = 1; row <= rows; row++)
    for (i = split(row_names[row], words, " "); i; i--)
      printf "{.name = \"%s\", /* rank %s */ %d},\n", words[i], row_rank[row], row - 1 | sort
  close(sort)
  print "};\nconst dodo_opcode_table *dodo_opcodes(void) {"
  print "static const dodo_opcode_table table = {rows, listing, COUNT(rows), first_row, names, COUNT(names), constant_tables};"
  print "return &table;\n}"
}
