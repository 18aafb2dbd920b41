# Turns opcodes/gta3.tsv and opcodes/vc.tsv into the catalogue: one C row for each signature, in
# order of id, shared by both games where they agree. The letters are those of runtime/scm/opcode.h.
BEGIN {
  FS = "\t"
  count = split("i i f f p p t t * * >i I >f F &i j &f g", pairs, " ")
  for (i = 1; i < count; i += 2) letter[pairs[i]] = pairs[i + 1]
}

function kinds(operands, language,    words, count, i, word, text) {
  if (operands == "?") return "NULL"
  count = split(operands, words, " ")
  for (i = 1; i <= count; i++) {
    word = words[i]
    sub(/\.[gl]$/, "", word)
    text = text (words[i] == "&i.g" && !language ? "k" : letter[word])
  }
  return "\"" text "\""
}

/^#/ || $1 == "id" { next }

{
  game = FILENAME ~ /vc\.tsv$/ ? "IN_VC" : "IN_GTA3"
  flags = ($3 == 1 ? "OP_CONDITION" : "0") ($5 == "n" ? "|OP_NOT_ON_PC" : "") \
    ($5 == "cleo" ? "|OP_CLEO" : "")
  name[game, $1] = $2
  rest[game, $1] = kinds($4, $6 == 1) ", " flags
}

function row(id, game, games) {
  if ((game, id) in name) printf "{0x%s, \"%s\", %s, %s},\n", id, name[game, id], games, rest[game, id]
}

END {
  print "#include \"opcodes/families.h\"\nstatic const opcode rows[] = {"
  for (number = 0; number < 4096; number++) {
    id = sprintf("%04X", number)
    both = (("IN_GTA3", id) in name) && (("IN_VC", id) in name)
    if (both && name["IN_GTA3", id] == name["IN_VC", id] && rest["IN_GTA3", id] == rest["IN_VC", id])
      row(id, "IN_GTA3", "IN_GTA3|IN_VC")
    else {
      row(id, "IN_GTA3", "IN_GTA3")
      row(id, "IN_VC", "IN_VC")
    }
  }
  print "};\nconst opcode_family catalogue = {\"catalogue\", rows, COUNT(rows)};"
}
