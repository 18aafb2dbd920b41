#include "bindings/report/opcode_facts.h"

#include "runtime/base/names.h"

#include <string.h>

const opcode *find_in_any_game(opcode_set *set, const char *name, unsigned number) {
  const opcode *best = NULL;
  int best_rank = -1;
  dodo_edition wanted = set->edition;
  for (opcode_set in = {set->table, DODO_GTA3, set->swap}; in.edition <= DODO_SA; in.edition++) {
    dodo_error ignored;
    const opcode *op =
        name ? opcodes_by_name(&in, name, &ignored) : opcodes_by_id(&in, number, &ignored);
    if (!op) continue;
    int rank = in.edition == wanted ? 3 : op->doc ? 2 : !(op->flags & OP_NOT_ON_PC);
    if (rank <= best_rank) continue;
    best = op;
    best_rank = rank;
    set->edition = in.edition;
  }
  return best;
}

uint8_t games_using(const opcode *op) {
  uint8_t games = 0;
  for (opcode_set in = {dodo_opcodes(), DODO_GTA3}; in.edition <= DODO_SA; in.edition++) {
    dodo_error ignored;
    if (opcodes_by_id(&in, op->id, &ignored) == op) games |= 1U << in.edition;
  }
  return games;
}

dodo_edition first_game(const opcode *op) {
  return op->games & IN_GTA3 ? DODO_GTA3 : op->games & IN_VC ? DODO_VC : DODO_SA;
}

const char *games_title(const opcode *op) {
  switch (op->games) {
  case IN_GTA3 | IN_VC: return "GTA III and Vice City";
  case IN_VC | IN_SA: return "Vice City and San Andreas";
  case IN_GTA3 | IN_VC | IN_SA: return "GTA III, Vice City and San Andreas";
  default: return edition_title(first_game(op));
  }
}

const char *opcode_mark(const opcode *op) {
  if (op->flags & OP_EXTENSION) return "dodo extension";
  if (op->flags & OP_CLEO) return "CLEO";
  return op->flags & OP_NOT_ON_PC ? "not on PC" : NULL;
}

void add_lua_call(buffer *out, const opcode *op) {
  bool is_condition = op->flags & OP_CONDITION;
  if (is_condition) buffer_text(out, "flag");
  buffer_text(out, opcode_operand_names(out, op, kind_is_written, is_condition) ? " = game.op."
                                                                                : "game.op.");
  opcode_lua_name(out, op);
  buffer_char(out, '(');
  opcode_operand_names(out, op, kind_is_read, 0);
  buffer_char(out, ')');
}

void add_sasm_form(buffer *out, const opcode *op) {
  buffer_text(out, op->name);
  for (int i = 0; op->kinds[i]; i++) {
    buffer_char(out, ' ');
    opcode_operand_name(out, op, i);
    if (op->kinds[i] == KIND_REST) buffer_text(out, "...");
  }
}

bool take_name(const char **list, buffer *name) {
  if (!*list || !**list) return false;
  size_t size = strcspn(*list, " ");
  buffer_clear(name);
  buffer_add(name, *list, size);
  *list += size + strspn(*list + size, " ");
  return true;
}
