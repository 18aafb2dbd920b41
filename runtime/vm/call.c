/* Giving an opcode its effect. Bytecode, Lua and C all come through call_run. */
#include "runtime/vm/dispatch.h"

#include <stdio.h>

/* Where this opcode's hook is, or would go. */
static size_t hook_index(const dodo_game *game, const opcode *op) {
  size_t low = 0;
  for (size_t high = game->hook_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (game->hooks[middle].op->id < op->id)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static opcode_hook *find_hook(const dodo_game *game, const opcode *op) {
  size_t index = hook_index(game, op);
  return index < game->hook_count && game->hooks[index].op->id == op->id ? &game->hooks[index]
                                                                         : NULL;
}

static opcode_hook *make_hook(dodo_game *game, const opcode *op, dodo_error *error) {
  opcode_hook *hook = find_hook(game, op);
  if (hook) return hook;
  if (!ARRAY_GROW(game->hooks, game->hook_capacity, game->hook_count)) {
    (void)FAIL_MEMORY(error);
    return NULL;
  }
  size_t index = hook_index(game, op);
  hook = &game->hooks[index];
  memmove(hook + 1, hook, (game->hook_count++ - index) * sizeof *hook);
  *hook = (opcode_hook){op};
  return hook;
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
  opcode_hook *hook = make_hook(game, op, error);
  if (!hook) return false;
  hook->handler = handler;
  hook->user = user;
  return true;
}

static bool refuse_unknown(const dodo_game *game, const opcode *op, dodo_error *error) {
  if (!op->kinds || (op->flags & OP_NOT_ON_PC)) {
    error_set(error, DODO_FAULT, "%s does not have this opcode, and crashes on it",
              edition_title(game->options.game));
    error_set_rule(error, "not-in-game");
    opcodes_say_who_has(&game->opcodes, op, error);
    return false;
  }
  return FAULT(error, "no-handler", "dodo has no handler for this opcode%s",
               game->stage_on ? "" : " while the stage is off");
}

dodo_place dodo_call_place(const dodo_opcode_call *call) {
  return call && call->instruction ? program_place(call->game, call->game->address)
                                   : (dodo_place){0};
}

static bool skip(dodo_game *game, const opcode_call *call, dodo_error *error) {
  if (game->looking_ahead) return true;
  opcode_hook *hook = make_hook(game, call->op, error);
  if (!hook) return false;
  if (hook->skips++) return true;
  dodo_place place = dodo_call_place(call);
  hook->report =
      (dodo_diagnostic){place.file ? place.file : "dodo", place.line, false, "skipped-opcode"};
  return true;
}

const dodo_diagnostic *call_skip_report(const dodo_game *game, size_t index) {
  for (size_t i = 0; i < game->hook_count; i++) {
    opcode_hook *hook = &game->hooks[i];
    if (!hook->skips || index--) continue;
    snprintf(hook->message, sizeof hook->message, "%04X %s %s, and was skipped %lld time%s",
             hook->op->id, hook->op->name,
             hook->op->flags & OP_NOT_ON_PC ? "is not in the game" : "has no handler",
             (long long)hook->skips, hook->skips == 1 ? "" : "s");
    hook->report.message = hook->message;
    return &hook->report;
  }
  return NULL;
}

bool call_unhandled(opcode_call *call, dodo_error *error) {
  dodo_game *game = call->game;
  if (game->options.skip_unknown_opcodes) return skip(game, call, error);
  if (call->op->opcode_class != DODO_CLASS_MEMORY) return refuse_unknown(game, call->op, error);
  return FAULT(error, "memory-opcode",
               "it works on the memory or machine code of the running game, so it cannot run "
               "outside the game");
}

static bool run_handler(dodo_game *game, opcode_call *call, dodo_error *error) {
  const opcode *op = call->op;
  opcode_hook *hook = game->hook_count ? find_hook(game, op) : NULL;
  if (hook && hook->handler && !hook->running) {
    if (game->looking_ahead)
      return FAIL(error, DODO_ABSENT, "the host is not asked while a turn is only tried");
    hook->running = true;
    game->handling++;
    bool ok = hook->handler(hook->user, call, error);
    game->handling--;
    hook = find_hook(game, op); /* the handler may have moved it by defining others */
    if (hook) hook->running = false;
    return ok;
  }
  if (!op->does->handler) return call_dispatch(call, error);
  return (op->opcode_class == DODO_CLASS_MEMORY && call_assumed(call)) ||
         op->does->handler(game, call, error);
}

static bool run_primitive(dodo_game *game, opcode_call *call, dodo_error *error) {
  const char *kinds = call->op->kinds;
  primitive which = call->op->primitive;
  if (which >= PRIM_ANDOR) return flow_run(game, call, error);
  cell a = {0}, b = {0}, result;
  if (call->count) {
    a.i = call->values[!kind_is_read(kinds[0])].i;
    b.i = call->values[call->count - 1].i;
  }
  if (is_comparison(which)) {
    call->result = primitive_compare(which, a, b);
    return true;
  }
  switch (which) {
#define COMPUTE(name, member, value) \
  case PRIM_##name: result.member = (value); break;
    UNARY(COMPUTE)
    BINARY(COMPUTE)
  default:
    if (!can_divide(a, b)) return refuse_division(b, error);
    result.i = a.i / b.i;
  }
  call->values[!kind_is_written(kinds[0])].i = result.i;
  return true;
}

bool call_run(dodo_game *game, opcode_call *call, dodo_error *error) {
  call->result = false;
  if (!(call->op->primitive ? run_primitive : run_handler)(game, call, error)) return false;
  if (!(call->op->flags & OP_CONDITION)) return true;
  call->result = call->result != call->negated;
  /* What a handler or a listener asks in the middle of a turn is not the thread's own condition. */
  if (call->thread && !game->handling && !game->listening)
    flow_condition(call->thread, call->result);
  return true;
}

static bool prepare(dodo_game *game, opcode_call *call, dodo_error *error) {
  const opcode *op = call->op;
  if (!op->kinds) return refuse_unknown(game, op, error);
  if (op->flags & OP_FLOW)
    return FAIL_RULE(error, "flow-opcode", DODO_MISUSE, "a flow opcode runs only in bytecode");
  call->game = game;
  call->thread = game->current;
  call->thread_id = call->thread ? call->thread->id : 0;
  call->instruction = NULL;
  for (call->count = 0; op->kinds[call->count]; call->count++) {
    char kind = op->kinds[call->count];
    dodo_value *value = &call->values[call->count];
    if (!kind_is_read(kind)) value->i = 0;
    if (kind == KIND_KEPT && !globals_need(game, (uint32_t)value->i, error)) return false;
    if (kind == KIND_TEXT && !memchr(value->text, 0, TEXT_SIZE))
      return FAIL(error, DODO_MISUSE, "operand %d must be %s", call->count + 1,
                  kind_description(kind));
  }
  return true;
}

void call_blame(const dodo_game *game, const opcode *op, const char *gap, dodo_error *error) {
  unsigned id = opcodes_number(&game->opcodes, op);
  error_prepend(error, "%04X %s%s", id, op->name, gap);
  error_set_opcode(error, id);
}

bool game_call(dodo_game *game, opcode_call *call, dodo_error *error) {
  if (!(call->op->games & 1U << game->options.game)) { /* looked up before the game was settled */
    const opcode *now = opcodes_by_name(&game->opcodes, call->op->name, error);
    if (!now) return false;
    if (!now->kinds || !call->op->kinds || strcmp(now->kinds, call->op->kinds) != 0)
      return FAIL(error, DODO_MISUSE, "%s has other operands in %s; set the game option", now->name,
                  edition_title(game->options.game));
    call->op = now;
  }
  game->busy++;
  bool ready = prepare(game, call, error);
  bool heard = ready && (!game->heard ||
                         announce(game, (dodo_event){DODO_EVENT_BEFORE, .call = call}, error));
  bool ran = heard && call_run(game, call, error);
  game->busy--;
  if (!ready || (heard && !ran)) call_blame(game, call->op, ": ", error);
  if (heard && !ran) announce_refusal(game, call, error);
  return ran && announce_call(game, call, error);
}
