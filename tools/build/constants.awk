# Reads opcodes/constants.tsv and then opcodes/operand_groups.tsv, and writes the tables of
# runtime/scm/constant.h. The rows hold their texts in arrays, since each pointer in a table has to
# be adjusted whenever a program starts.
BEGIN { FS = "\t" }
/^#/ || $1 == "game" { next }

function refuse(why) {
  print FILENAME ":" FNR ": error: " why >"/dev/stderr"
  exit 1
}

# The default models are one group, which the operands know under two names.
FNR == NR {
  group = $2 == "DEFAULT_IDE" ? "DEFAULTMODEL" : $2
  if (length($3) >= 44 || length($2) >= 16) refuse($3 " does not fit in a dodo_constant")
  row = count[$1]++
  if (!size[$1, group]++) first[$1, groups[$1, group_count[$1]++] = group] = row
  rows[$1] = rows[$1] sprintf("{\"%s\",\"%s\",%s},\n", $3, $2, $4)
  sort_key[$1, row] = $3 " " (group == "DEFAULTMODEL" ? "0" : group)
  next
}

{
  group = $4 == "MODEL" ? "DEFAULTMODEL" : $4
  if (!(($1, group) in first)) refuse("there is no group " $4)
  operands[$1] = operands[$1] sprintf("{0x%s,%d,%d,&%s_%s},\n", $2, $3, $4 == "MODEL", $1, group)
}

function print_game(game,    i, group, sort) {
  print "static const dodo_constant " game "_rows[] = {" rows[game] "};"
  for (i = 0; i < group_count[game]; i++) {
    group = groups[game, i]
    if (index(operands[game], "&" game "_" group "}"))
      printf "static const constant_group %s_%s = {%s_rows + %d, %d};\n", game, group, game,
             first[game, group], size[game, group]
  }
  print "static const grouped_operand " game "_operands[] = {" operands[game] "};"
  print "static const uint16_t " game "_by_name[] = {"
  fflush()
  sort = "LC_ALL=C sort"
  for (i = 0; i < count[game]; i++) printf "/* %s */ %d,\n", tolower(sort_key[game, i]), i | sort
  close(sort)
  print "};"
}

function table(game) {
  return sprintf("{{%s_rows, %d}, %s_by_name, %s_operands, COUNT(%s_operands), &%s_DEFAULTMODEL, " \
                 "&%s_WEAPONTYPE}", game, count[game], game, game, game, game, game)
}

END {
  print "#include \"runtime/scm/constant.h\""
  print_game("gta3")
  print_game("vc")
  print "const constant_table constant_tables[] = {" table("gta3") ",\n" table("vc") "};"
}
