/* The one place where handles are checked, by the catalogue's operand types, and where an opcode
 * goes the way of its class. */
#include "runtime/vm/dispatch.h"

/* The newest entity keeps the address of the running instruction, to say where it was made. That
 * has a form which stays right after another mission is loaded. */
static void note_origin(dodo_game *game) {
  entity *made = &game->stage->records[game->stage->newest];
  made->origin = game->address;
  if (game->address >> AREA_SHIFT == AREA_MISSION)
    made->origin += game->state.mission.start - ((uint32_t)AREA_MISSION << AREA_SHIFT);
}

bool call_check_player(int32_t index, dodo_error *error) {
  return index == 0 || FAULT(error, "stale-handle",
                             "there is no player %d, and the game crashes: the only one is 0, and "
                             "GET_PLAYER_CHAR gives his handle as a char",
                             (int)index);
}

/* The cases in which the game does not get as far as using a stale handle. */
static bool is_spared(const stage_call *c) {
  const opcode *op = c->call->op;
  const entity *first = c->it;
  switch (op->id) {
  case 0x0161: /* a blip that is on the radar alone has no arrow to draw */
  case 0x0162:
  case 0x0163:
  case 0x03DB: return !(c->v[2].i & 1);
  case 0x01D3: return first && first->car == NO_HANDLE;
  case 0x022C:
  case 0x022E: return first && first->extra.is_looking;
  case 0x0457: return first && stage_inventory(c->stage, first)->current < 2; /* fists or melee */
  case 0x051A: return !first || !first->attacker;
  default: /* an order is ignored by the dead, and by whoever has it already */
    return first && op->effect == DODO_DOES_ORDER &&
           (first->flags & IS_DEAD || first->extra.objective == op->id);
  }
}

/* The variable that an operand is, if it has a name; else "". */
static dodo_name variable_of(const opcode_call *call, int index) {
  dodo_place at = dodo_call_place(call);
  if (!at.script) return (dodo_name){""};
  return argument_name(at.script, at.offset,
                       argument_of(&at.script->layout, (code_part){0}, call->instruction, index));
}

/* An entity is called after the variable that first receives its handle, which is an opcode's last
 * operand. */
static bool name_result(const stage_call *c) {
  const opcode *op = c->call->op;
  int last = op->operand_count - 1;
  if (last < 0 || op->operands[last].is_read || op->operands[last].type < DODO_OPERAND_PLAYER)
    return true;
  int kind = (int)op->operands[last].type - DODO_OPERAND_CHAR;
  entity *it =
      kind < 0 ? stage_player(c->stage) : stage_find(c->stage, (entity_kind)kind, c->v[last].i);
  if (!it || it->variable) return true;
  dodo_name name = variable_of(c->call, last);
  name_map *names = &c->game->entity_names;
  if (!*name.text) return true;
  if (!name_map_set(names, name.text, 0, c->error)) return false;
  it->variable = (uint32_t)(name_map_find(names, name.text) - names->entries) + 1;
  return true;
}

static void say_history(const stage_call *c, const removal *gone) {
  error_append(c->error, "%s", stage_removal_name(c->stage, gone).text);
  if (gone->origin) error_append(c->error, ", made %s,", program_where(c->game, gone->origin).text);
  int64_t tenths = gone->frame * c->game->options.frame_ms / 100;
  error_append(c->error, " %s at %s s", removal_phrases[gone->cause],
               number_fixed((double)tenths / 10, tenths % 10 != 0).text);
}

static bool refuse_stale(const stage_call *c, entity_kind kind, int index) {
  int32_t handle = c->v[index].i;
  const removal *gone = stage_removal(c->stage, kind, handle);
  dodo_error *error = c->error;
  dodo_name holder = variable_of(c->call, index);
  (void)FAULT(error, "stale-handle", "%s", "");
  SET_TEXT(error->subject, holder.text);
  const char *fate = gone && gone->cause == GONE_DELETED ? "deleted" : "removed";
  SET_TEXT(error->reason, gone ? fate : handle == 0 ? "never-set" : "none");
  const char *why = "it went long ago, or was never made";
  if (handle == 0) why = "0 is what a variable holds before anything sets it";
  if (handle == NO_HANDLE) why = "-1 is what an opcode gives when it finds none";
  if (gone)
    say_history(c, gone);
  else
    error_append(error, "%s %d%s%s does not exist: %s", entity_kind_names[kind], (int)handle,
                 *holder.text ? " in " : "", holder.text, why);
  error_append(error, ". The game uses the handle without testing it, and crashes");
  if (gone && kind <= ENTITY_CAR)
    error_append(error, "; ask IS_%s_DEAD first, after every WAIT", kind ? "CAR" : "CHAR");
  if (!handle && c->call->thread && c->call->thread->alone) {
    error_append(error, ". This mission was started alone, without the main script's set-up");
    SET_TEXT(error->remedy, "boot");
  }
  return false;
}

static bool find_handles(stage_call *c) {
  const opcode *op = c->call->op;
  entity **found = &c->it;
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *wanted = &op->operands[i];
    if (wanted->type == DODO_OPERAND_FLOAT) break; /* no handle that matters comes after one */
    if (wanted->type < DODO_OPERAND_PLAYER || !wanted->is_read) continue;
    if (wanted->type == DODO_OPERAND_PLAYER) {
      if (c->v[i].i && wanted->crashes_if_stale) return call_check_player(c->v[i].i, c->error);
      *found = stage_player(c->stage);
    } else {
      entity_kind kind = (entity_kind)(wanted->type - DODO_OPERAND_CHAR);
      *found = stage_find(c->stage, kind, c->v[i].i);
      if (!*found && wanted->crashes_if_stale && !is_spared(c)) return refuse_stale(c, kind, i);
      c->is_stale |= !*found;
    }
    found = &c->other;
  }
  return true;
}

bool call_refuse(const dodo_game *game, const opcode *op, dodo_error *error) {
  if (op->kinds && !(op->flags & OP_NOT_ON_PC))
    return FAULT(error, "no-handler", "dodo has no handler for this opcode");
  (void)FAULT(error, "not-in-game", "%s does not have this opcode, and crashes on it",
              edition_title(game->options.game));
  opcodes_say_who_has(&game->opcodes, op, error);
  return false;
}

static bool call_unhandled(opcode_call *call, dodo_error *error) {
  dodo_game *game = call->game;
  if (game->options.skip_unknown_opcodes) return game_note_skip(game, call->op, error);
  if (call->op->opcode_class != DODO_CLASS_MEMORY) return call_refuse(game, call->op, error);
  return FAULT(error, "memory-opcode",
               "it works on the memory or machine code of the running game, so it cannot run "
               "outside the game");
}

bool call_dispatch(opcode_call *call, dodo_error *error) {
  dodo_game *game = call->game;
  const opcode *op = call->op;
  stage_handler *handler = op->does->on_stage;
  if (op->opcode_class == DODO_CLASS_NONE || op->opcode_class == DODO_CLASS_MEMORY)
    return call_assumed(call) || call_unhandled(call, error);
  stage_call c = {game, game->stage, call, call->values, op->does->variant, .error = error};
  if (!c.stage && (handler || op->flags & OP_HANDLES)) {
    c.stage = stage_of(game, error);
    if (!c.stage) return false;
  }
  if (op->flags & OP_HANDLES && !find_handles(&c)) return false;
  if (op->flags & OP_ASSUMABLE && op->effect != DODO_DOES_CLAIM && call_assumed(call))
    return call_outside(call, error);
  if (!handler && op->opcode_class == DODO_CLASS_OUTSIDE) return call_outside(call, error);
  if (!handler) return op->opcode_class == DODO_CLASS_SCENERY || call_unhandled(call, error);
  /* A condition makes and names nothing. */
  if (op->flags & OP_CONDITION) return handler(&c);
  uint32_t serial = c.stage->serial;
  bool ok = handler(&c);
  if (c.stage->serial != serial && call->instruction) note_origin(game);
  return ok && name_result(&c);
}
