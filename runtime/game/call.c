/* The host's way to run one opcode. */
#include "runtime/vm/state.h"

bool dodo_call(dodo_game *game, unsigned id, dodo_value *values, size_t count, bool *result,
               dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!game_has_opcodes(game, error)) return false;
  opcode_call call; /* not cleared: game_call fills in what it uses */
  call.op = opcodes_by_id(&game->opcodes, id, error);
  call.negated = id & NOT_BIT;
  call.result = false;
  if (!call.op) return false;
  size_t wanted = call.op->kinds ? (size_t)call.op->operand_count : 0;
  if (!values) count = 0;
  if (count != wanted)
    return FAIL(error, DODO_MISUSE,
                "%04X %s has %d operand%s, not %llu: pass a value for each input and each output",
                id, call.op->name, (int)wanted, wanted == 1 ? "" : "s", (unsigned long long)count);
  for (size_t i = 0; i < count; i++)
    if (kind_is_read(call.op->kinds[i])) call.values[i] = values[i];
  if (!game_call(game, &call, error)) return false;
  for (size_t i = 0; i < count; i++) values[i] = call.values[i];
  if (result) *result = call.result;
  return true;
}
