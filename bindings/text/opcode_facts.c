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
    int rank = in.edition == wanted ? 3 : op->doc ? 2 : op->opcode_class != DODO_CLASS_NONE;
    rank = 2 * rank + !(op->flags & DODO_OP_CLEO);
    if (rank <= best_rank) continue;
    best = op;
    best_rank = rank;
    set->edition = in.edition;
  }
  return best;
}

dodo_edition first_game(const dodo_opcode *op) {
  return op->games & IN_GTA3 ? DODO_GTA3 : op->games & IN_VC ? DODO_VC : DODO_SA;
}

const char *games_title(const dodo_opcode *op) {
  switch (op->games) {
  case IN_GTA3 | IN_VC: return "GTA III and Vice City";
  case IN_GTA3 | IN_VC | IN_SA: return "GTA III, Vice City and San Andreas";
  default: return edition_title(first_game(op));
  }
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

void add_lua_name(buffer *out, const dodo_opcode *op) {
  for (const char *at = op->name; *at; at++) buffer_char(out, name_lower(*at));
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

void add_lua_call(buffer *out, const dodo_opcode *op, bool negated) {
  bool is_condition = op->flags & DODO_OP_CONDITION;
  if (is_condition) buffer_text(out, "flag");
  int results = add_lua_names(out, op, true, is_condition);
  buffer_printf(out, "%s%sgame.op.", results ? " = " : "", negated && results == 1 ? "not " : "");
  add_lua_name(out, op);
  buffer_char(out, '(');
  add_lua_names(out, op, false, 0);
  buffer_char(out, ')');
}

void add_define_line(buffer *out, const dodo_opcode *op) {
  buffer_text(out, "game:define(\"");
  add_lua_name(out, op);
  buffer_text(out, "\", function(");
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
