/* What the host has defined for an opcode, and how a call is named. */
#include "runtime/vm/dispatch.h"

static int compare_ids(const void *a, const void *b) {
  return ((const opcode_entry *)a)->op->id - ((const opcode_entry *)b)->op->id;
}

opcode_entry *entries_find(const opcode_entries *list, const opcode *op) {
  opcode_entry key = {op};
  return list->count ? bsearch(&key, list->items, list->count, sizeof key, compare_ids) : NULL;
}

opcode_entry *entries_make(opcode_entries *list, const opcode *op, dodo_error *error) {
  opcode_entry *it = entries_find(list, op);
  if (it) return it;
  if (!APPEND(*list, (opcode_entry){op})) return AS_NULL(FAIL_MEMORY(error));
  qsort(list->items, list->count, sizeof *it, compare_ids);
  return entries_find(list, op);
}

bool dodo_define(dodo_game *game, unsigned id, dodo_handler *handler, void *user,
                 dodo_error *error) {
  CHECK_GAME(game, error, true);
  const opcode *op =
      game_has_opcodes(game, error) ? dodo_opcode_by_id(&game->opcodes, id, error) : 0;
  if (!op) return false;
  if ((op->flags & OP_LANGUAGE) || !op->kinds)
    return FAIL(error, DODO_MISUSE, "%04X %s cannot be defined: %s",
                dodo_opcode_id(&game->opcodes, op), op->name,
                op->kinds ? "it is a language opcode" : "its operands are unknown");
  opcode_entry *hook = entries_make(&game->hooks, op, error);
  if (!hook) return false;
  hook->handler = handler;
  hook->user = user;
  return true;
}

dodo_place dodo_call_place(const dodo_opcode_call *call) {
  return call && call->instruction ? program_place(call->game, call->game->address)
                                   : (dodo_place){0};
}

void call_blame(const dodo_game *game, const opcode *op, const char *gap, dodo_error *error) {
  unsigned id = dodo_opcode_id(&game->opcodes, op);
  error_prepend(error, "%04X %s%s", id, op->name, gap);
  error->opcode = (int)id;
}
