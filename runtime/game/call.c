/* The host's way to run one opcode. */
#include "runtime/vm/dispatch.h"

static bool take_inputs(opcode_call *call, const dodo_value *values, dodo_error *error) {
  const opcode *op = call->op;
  if (!op->kinds) return call_refuse(call->game, op, error);
  if (op->flags & OP_FLOW)
    return FAIL_RULE(error, "flow-opcode", DODO_MISUSE, "a flow opcode runs only in bytecode");
  for (int i = 0; i < call->count; i++) {
    char kind = op->kinds[i < op->operand_count ? i : op->operand_count - 1];
    call->values[i] = kind_is_read(kind) ? values[i] : (dodo_value){.text = {0}};
    if (kind == KIND_KEPT && !globals_need(call->game, (uint32_t)values[i].i, error)) return false;
    if (kind == KIND_TEXT && !memchr(values[i].text, 0, TEXT_SIZE))
      return FAIL(error, DODO_MISUSE, "operand %d must be %s", i + 1, kind_description(kind));
  }
  return true;
}

static bool run(dodo_game *game, opcode_call *call, const dodo_value *values, dodo_error *error) {
  game->busy++;
  bool ready = take_inputs(call, values, error);
  bool heard = ready && (!game->heard ||
                         announce(game, (dodo_event){DODO_EVENT_BEFORE, .call = call}, error));
  bool ran = heard && call_run(game, call, error);
  game->busy--;
  if (ran) return !game->heard || announce_call(game, call, error);
  if (!ready || heard) call_blame(game, call->op, ": ", error);
  if (heard) announce_refusal(game, call, error);
  return false;
}

bool dodo_call(dodo_game *game, unsigned id, dodo_value *values, size_t count, bool *result,
               dodo_error *error) {
  return dodo_call_with(game, id, values, NULL, 0, count, result, error);
}

bool dodo_call_with(dodo_game *game, unsigned id, dodo_value *values, const char *const *strings,
                    uint32_t floats, size_t count, bool *result, dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!game_has_opcodes(game, error)) return false;
  const opcode *op = opcodes_find(&game->opcodes, id);
  if (!op) return dodo_opcode_by_id(&game->opcodes, id, error); /* which says why there is none */
  int wanted = op->kinds ? op->operand_count : 0;
  if (!values) count = 0;
  if (wanted && op->kinds[wanted - 1] == KIND_REST && count + 1 >= (size_t)wanted &&
      count <= MAX_OPERANDS)
    wanted = (int)count;
  if (count != (size_t)wanted)
    return FAIL(error, DODO_MISUSE,
                "%04X %s has %d operand%s, not %llu: pass a value for each input and each output",
                id, op->name, wanted, wanted == 1 ? "" : "s", (unsigned long long)count);
  opcode_call call; /* no initialiser, which would also clear its many values */
  call.game = game;
  call.op = op;
  call.negated = id & NOT_BIT;
  call.result = false;
  call.count = wanted;
  call.thread = game->current;
  call.thread_id = call.thread ? call.thread->id : 0;
  call.instruction = NULL;
  call.strings = strings;
  call.floats = floats;
  if (!run(game, &call, values, error)) return false;
  if (game->lost_warning) return FAIL_MEMORY(error);
  for (size_t i = 0; i < count; i++) values[i].i = call.values[i].i; /* no output is a text */
  if (result) *result = call.result;
  return true;
}
