/* What the host has defined for an opcode, and what becomes of one that nobody handles. */
#include "runtime/vm/dispatch.h"

/* Where this opcode's entry is, or would go. */
static size_t entry_index(const opcode_entries *list, const opcode *op) {
  size_t low = 0;
  for (size_t high = list->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (list->items[middle].op->id < op->id)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

opcode_entry *entries_find(const opcode_entries *list, const opcode *op) {
  size_t index = entry_index(list, op);
  return index < list->count && list->items[index].op->id == op->id ? &list->items[index] : NULL;
}

opcode_entry *entries_make(opcode_entries *list, const opcode *op, dodo_error *error) {
  opcode_entry *it = entries_find(list, op);
  if (it) return it;
  if (!ARRAY_GROW(list->items, list->capacity, list->count)) return AS_NULL(FAIL_MEMORY(error));
  size_t index = entry_index(list, op);
  it = &list->items[index];
  memmove(it + 1, it, (list->count++ - index) * sizeof *it);
  *it = (opcode_entry){op};
  return it;
}

bool dodo_define(dodo_game *game, unsigned id, dodo_handler *handler, void *user,
                 dodo_error *error) {
  CHECK_GAME(game, error, true);
  const opcode *op = game_has_opcodes(game, error) ? opcodes_by_id(&game->opcodes, id, error) : 0;
  if (!op) return false;
  if ((op->flags & OP_LANGUAGE) || !op->kinds)
    return FAIL(error, DODO_MISUSE, "%04X %s cannot be defined: %s",
                opcodes_number(&game->opcodes, op), op->name,
                op->kinds ? "it is a language opcode" : "its operands are unknown");
  opcode_entry *hook = entries_make(&game->hooks, op, error);
  if (!hook) return false;
  hook->handler = handler;
  hook->user = user;
  return true;
}

bool call_refuse(const dodo_game *game, const opcode *op, dodo_error *error) {
  if (!op->kinds || (op->flags & OP_NOT_ON_PC)) {
    error_set(error, DODO_FAULT, "%s does not have this opcode, and crashes on it",
              edition_title(game->options.game));
    error_set_rule(error, "not-in-game");
    opcodes_say_who_has(&game->opcodes, op, error);
    return false;
  }
  return FAULT(error, "no-handler", "dodo has no handler for this opcode");
}

dodo_place dodo_call_place(const dodo_opcode_call *call) {
  return call && call->instruction ? program_place(call->game, call->game->address)
                                   : (dodo_place){0};
}

static bool skip(dodo_game *game, const opcode_call *call, dodo_error *error) {
  state_block *block = &game->blocks[BLOCK_SKIPS];
  skipped_opcode *all = block->bytes;
  for (size_t i = 0; i < block->size / sizeof *all; i++) {
    if (all[i].warning.opcode != call->op->id) continue;
    all[i].times++;
    return true;
  }
  skipped_opcode *first = block_add(block, sizeof *first, error);
  if (!first) return false;
  warning_start(game, &first->warning, "skipped-opcode");
  SET_TEXT(first->warning.subject, call->op->name);
  SET_TEXT(first->warning.reason, call->op->flags & OP_NOT_ON_PC ? "not-in-game" : "no-handler");
  first->warning.opcode = call->op->id;
  first->times = 1;
  return true;
}

const dodo_diagnostic *call_skip_report(const dodo_game *game, size_t index) {
  const state_block *block = &game->blocks[BLOCK_SKIPS];
  if (index >= block->size / sizeof(skipped_opcode)) return NULL;
  skipped_opcode *it = (skipped_opcode *)block->bytes + index;
  dodo_diagnostic *warning = &it->warning;
  *warning->message = 0;
  error_append(warning, "%04X %s %s, and was skipped %lld time%s", (unsigned)warning->opcode,
               warning->subject,
               strcmp(warning->reason, "no-handler") ? "is not in the game" : "has no handler",
               (long long)it->times, it->times == 1 ? "" : "s");
  return warning;
}

bool call_unhandled(opcode_call *call, dodo_error *error) {
  dodo_game *game = call->game;
  if (game->options.skip_unknown_opcodes) return skip(game, call, error);
  if (call->op->opcode_class != DODO_CLASS_MEMORY) return call_refuse(game, call->op, error);
  return FAULT(error, "memory-opcode",
               "it works on the memory or machine code of the running game, so it cannot run "
               "outside the game");
}

void call_blame(const dodo_game *game, const opcode *op, const char *gap, dodo_error *error) {
  unsigned id = opcodes_number(&game->opcodes, op);
  error_prepend(error, "%04X %s%s", id, op->name, gap);
  error->opcode = (int)id;
}
