/* The plain interpreter: one instruction at a time, with every check. It defines what bytecode
 * means. The fast one runs what it can of the same code, and hands the rest back. */
#include "runtime/vm/state.h"

void *interpret_variable(dodo_game *game, const operand *it, dodo_error *error) {
  if (it->tag == TAG_LOCAL) return &game->locals[it->value.u];
  return globals_need(game, it->value.u, error);
}

/* Gives the call its inputs, and checks that its outputs exist. It sets a bit for each of those. */
static inline bool read_operands(dodo_game *game, opcode_call *call, uint32_t *outputs,
                                 dodo_error *error) {
  const instruction *in = call->instruction;
  for (int i = 0, count = in->count; i < count; i++) {
    const operand *it = &in->operands[i];
    dodo_value *value = &call->values[i];
    value->i = it->value.i;
    if (is_variable(it)) {
      const void *place = interpret_variable(game, it, error);
      if (!place) return false;
      if (it->kind != KIND_KEPT) value->i = kind_is_read(it->kind) ? cell_load(place).i : 0;
      if (kind_is_written(it->kind)) *outputs |= 1U << i;
    } else if (it->tag == TAG_TEXT && it->kind == KIND_TEXT) {
      memcpy(value->text, in->bytes + it->at, TEXT_SIZE);
      value->text[TEXT_SIZE] = 0;
    }
  }
  return true;
}

bool interpret_one(dodo_game *game, const instruction *in, uint32_t address, dodo_error *error) {
  script_thread *thread = game->current;
  opcode_call call; /* not cleared: only `count` of its values are used */
  call.game = game;
  call.op = in->op;
  call.negated = in->negated;
  call.result = false;
  call.count = in->count;
  call.thread_id = thread->id;
  call.thread = thread;
  call.instruction = in;
  game->address = address;
  thread->pc = address + in->size;
  uint32_t outputs = 0;
  bool ok = read_operands(game, &call, &outputs, error);
  if (ok && (game->heard & DODO_HEAR(DODO_EVENT_BEFORE))) /* a debugger may change the variables */
    ok = announce(game, (dodo_event){DODO_EVENT_BEFORE, .call = &call}, error) &&
         read_operands(game, &call, &outputs, error);
  bool ran = ok && call_run(game, &call, error);
  if (ran) {
    for (int i = 0; outputs; i++, outputs >>= 1)
      if (outputs & 1)
        cell_store(interpret_variable(game, &in->operands[i], error), (cell){call.values[i].i});
    bool silent = (in->op->flags & OP_LANGUAGE) && !(game->heard & DODO_HEAR(DODO_EVENT_OPCODE));
    if (game->world->events.muted || silent || announce_call(game, &call, error)) return true;
  }
  thread->pc = address;
  interpret_blame(game, thread, address, error);
  if (ok && !ran) announce_refusal(game, &call, error);
  return false;
}

bool interpret_next(dodo_game *game, int64_t budget, dodo_error *error) {
  script_thread *thread = game->current;
  uint32_t address = thread->pc;
  instruction in;
  if (program_ends_at(game, address)) {
    thread_end(game);
    return true;
  }
  if (budget <= 0)
    (void)FAULT(
        error, "no-wait",
        "the thread has used up its budget of %lld instructions without a WAIT, so the real "
        "game would freeze. Put a WAIT in the loop, or raise max_instructions",
        (long long)game->options.max_instructions);
  else if (program_fetch(game, address, &in, error))
    return interpret_one(game, &in, address, error);
  error->status = DODO_FAULT;
  return interpret_blame(game, thread, address, error);
}
