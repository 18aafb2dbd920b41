/* The plain interpreter: one instruction at a time, with every check. It defines what bytecode
 * means. The fast one runs what it can of the same code, and hands the rest back. */
#include "runtime/vm/state.h"

bool interpret_blame(const dodo_game *game, const script_thread *thread, uint32_t address,
                     dodo_error *error) {
  dodo_error cause = *error, ignored;
  instruction in;
  program_fetch(game, address, &in, &ignored);
  code_place place = program_place(game, address);
  bool from_script = cause.status == DODO_MISUSE || cause.status == DODO_ABSENT;
  error_set(error, from_script ? DODO_FAULT : cause.status, "%s+0x%X: ", place.file,
            (unsigned)place.offset);
  if (in.op) error_append(error, "%04X %s ", opcodes_number(&game->opcodes, in.op), in.op->name);
  if (place.line) error_append(error, "on line %d ", place.line);
  error_append(error, "in thread '%s', frame %lld: %s", thread->name, (long long)game->frame,
               cause.message);
  if (thread->overwritten)
    error_append(
        error,
        "\n  Another mission was loaded while this one ran, and took the place of its code.");
  else if (!in.op && place.layout->cleo && place.offset < place.layout->code_end)
    error_append(
        error,
        "\n  Of the opcodes that CLEO adds, dodo has only those that `dodo explain cleo` lists.");
  return false;
}

static void *variable(dodo_game *game, const operand *it, dodo_error *error) {
  if (it->tag == TAG_LOCAL) return &game->locals[it->value.u];
  return globals_need(&game->globals, it->value.u, error);
}

/* Gives the call its inputs, and checks that its outputs exist. */
static bool read_operands(dodo_game *game, opcode_call *call, dodo_error *error) {
  const instruction *in = call->instruction;
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    dodo_value *value = &call->values[i];
    value->i = it->value.i;
    if (it->tag == TAG_TEXT) {
      memcpy(value->text, in->bytes + it->at, TEXT_SIZE);
      value->text[TEXT_SIZE] = 0;
    } else if (it->tag == TAG_LOCAL || it->tag == TAG_GLOBAL) {
      const void *place = variable(game, it, error);
      if (!place) return false;
      if (it->kind != KIND_KEPT) value->i = kind_is_read(it->kind) ? cell_load(place).i : 0;
    }
  }
  return true;
}

bool interpret_one(dodo_game *game, const instruction *in, uint32_t address, dodo_error *error) {
  script_thread *thread = game->current;
  opcode_call call; /* not cleared: only `count` of its values are used */
  call.op = in->op;
  call.negated = in->negated;
  call.result = false;
  call.count = in->count;
  call.thread = thread;
  call.instruction = in;
  game->address = address;
  thread->pc = (code_pointer){address + in->size};
  bool ok = read_operands(game, &call, error);
  if (ok && (game->heard & HEAR(EVENT_BEFORE))) /* a debugger may change the variables */
    ok = announce(game, EVENT_BEFORE, &call, error) && read_operands(game, &call, error);
  if (ok && call_run(game, &call, error)) {
    for (int i = 0; i < in->count; i++)
      if (kind_is_written(in->operands[i].kind))
        cell_store(variable(game, &in->operands[i], error), (cell){call.values[i].i});
    bool silent = (in->op->flags & OP_LANGUAGE) && !(game->heard & HEAR(EVENT_OPCODE));
    if (silent || announce_call(game, &call, error)) return true;
  }
  thread->pc = (code_pointer){address};
  return interpret_blame(game, thread, address, error);
}

static bool interpret_next(dodo_game *game, script_thread *thread, int64_t budget,
                           dodo_error *error) {
  uint32_t address = thread->pc.address;
  instruction in;
  if (program_ends_at(game, address)) {
    thread_stop(game, thread);
    game->turn_over = true;
    return true;
  }
  if (budget <= 0)
    error_set(error, DODO_FAULT,
              "the thread has used up its budget of %lld instructions without a WAIT, so the real "
              "game would freeze. Put a WAIT in the loop, or raise max_instructions "
              "(--max-instructions)",
              (long long)game->options.max_instructions);
  else if (program_fetch(game, address, &in, error))
    return interpret_one(game, &in, address, error);
  error->status = DODO_FAULT;
  return interpret_blame(game, thread, address, error);
}

bool interpret_turn(dodo_game *game, script_thread *thread, dodo_error *error) {
  memcpy(game->locals, thread->locals, sizeof game->locals);
  game->turn_over = false;
  bool ok = true;
  for (int64_t budget = game->options.max_instructions; ok && !game->turn_over; budget--) {
    ok = fast_run(game, thread, &budget, error) &&
         (game->turn_over || interpret_next(game, thread, budget, error));
  }
  memcpy(thread->locals, game->locals, sizeof game->locals);
  return ok;
}
