#include "bindings/text/opcode_facts.h"

const dodo_opcode *find_in_any_game(dodo_opcode_set *set, const char *name, unsigned number) {
  const dodo_opcode *best = NULL;
  int best_rank = -1;
  dodo_edition wanted = set->edition;
  dodo_opcode_set in = *set;
  for (in.edition = DODO_GTA3; in.edition <= DODO_SA; in.edition++) {
    const dodo_opcode *op =
        name ? dodo_opcode_by_name(&in, name, NULL) : dodo_opcode_by_id(&in, number, NULL);
    if (!op) continue;
    int rank = op->doc ? 2 : op->opcode_class != DODO_CLASS_NONE;
    if (in.edition == wanted) rank = 3;
    rank = 2 * rank + !(op->flags & DODO_OP_CLEO); /* a tie goes to a game that needs no CLEO */
    if (rank <= best_rank) continue;
    best = op;
    best_rank = rank;
    set->edition = in.edition;
  }
  return best;
}

dodo_edition first_game(const dodo_opcode *op) {
  if (op->games & IN_GTA3) return DODO_GTA3;
  return op->games & IN_VC ? DODO_VC : DODO_SA;
}

const char *opcode_mark(const dodo_opcode *op) {
  if (op->flags & DODO_OP_EXTENSION) return "dodo extension";
  if (op->flags & DODO_OP_DECLARED) return "declared";
  if (op->flags & DODO_OP_CLEO) return "CLEO";
  return op->opcode_class == DODO_CLASS_NONE ? "not on PC" : NULL;
}

const class_facts *class_of(dodo_class opcode_class) {
  static const class_facts classes[] = {
      [DODO_CLASS_NONE] = {"not on PC", "Compilers know it, but the PC game crashes on it."},
      [DODO_CLASS_LANGUAGE] = {"language", "It needs no world, and dodo does what the game does."},
      [DODO_CLASS_SIMULATED] =
          {"simulated",
           "dodo carries it out as its summary says. Where the game needs physics, a map or chance, dodo follows a convention."},
      [DODO_CLASS_SCENERY] = {"scenery", "dodo checks its handles and does nothing else, since no "
                                         "simulated opcode could tell the difference."},
      [DODO_CLASS_OUTSIDE] =
          {"outside",
           "It needs the city, physics or a person, so dodo only reports that it was run. Its answer is what game:assume has said, or else a default or what its traps name."},
      [DODO_CLASS_MEMORY] = {"memory", "It needs the memory or the code of the running game. dodo "
                                       "stops at it, unless it is defined, assumed or skipped."}};
  return &classes[opcode_class];
}

bool same_summary(const dodo_opcode *a, const dodo_opcode *b) {
  return a->doc && b->doc && !strcmp(a->doc->summary, b->doc->summary);
}

phrase name_in_lua(const dodo_opcode *op) {
  phrase name = phrase_of("%s", op->name);
  for (char *at = name.text; *at; at++) *at = name_lower(*at);
  return name;
}

int add_lua_names(buffer *out, const dodo_opcode *op, bool outputs, int count) {
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *it = &op->operands[i];
    if (outputs ? it->is_written : it->is_read)
      buffer_printf(out, "%s%s", count++ ? ", " : "",
                    it->type == DODO_OPERAND_REST ? "..." : it->name);
  }
  return count;
}

void add_define_line(buffer *out, const dodo_opcode *op) {
  buffer_printf(out, "game:define(\"%s\", function(", name_in_lua(op).text);
  add_lua_names(out, op, false, 0);
  bool returns = op->flags & DODO_OP_CONDITION;
  buffer_text(out, returns ? ") return false" : ")");
  for (int i = 0; i < op->operand_count; i++) {
    if (!op->operands[i].is_written) continue;
    buffer_printf(out, "%s%s", returns ? ", " : " return ",
                  op->operands[i].type == DODO_OPERAND_FLOAT ? "0.0" : "0");
    returns = true;
  }
  buffer_text(out, " end)");
}

void add_operand_names(buffer *out, const dodo_opcode *op) {
  for (int i = 0; i < op->operand_count; i++)
    buffer_printf(out, " %s%s", op->operands[i].name,
                  op->operands[i].type == DODO_OPERAND_REST ? "..." : "");
}
