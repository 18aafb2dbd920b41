/* What the families of the stage share. A handler gets a stage_call (runtime/vm/dispatch.h), whose
 * handles have been checked and looked up. */
#ifndef DODO_OPCODES_WORLD_SHARED_H
#define DODO_OPCODES_WORLD_SHARED_H

#include "opcodes/families.h"
#include "runtime/vm/dispatch.h"
#include "runtime/world/stage/rules.h"

/* Each of these sets the call's result or its outputs, and returns true, so that a handler
 * can end with `return give_int(c, 3)`. A condition that gives nothing is false. */
static inline bool give_truth(stage_call *c, bool result) {
  c->call->result = result;
  return true;
}

static inline bool give_int(stage_call *c, int32_t value) {
  c->v[c->call->count - 1].i = value;
  return true;
}

static inline bool give_float(stage_call *c, double value) {
  c->v[c->call->count - 1].f = (float)value;
  return true;
}

static inline bool give_point(dodo_value *to, dodo_point at) {
  to[0].f = (float)at.x;
  to[1].f = (float)at.y;
  to[2].f = (float)at.z;
  return true;
}

static inline bool give_handle(stage_call *c, const entity *it) {
  return give_int(c, it ? it->handle : NO_HANDLE);
}

/* An opcode whose behaviour is one expression has that in place of a handler and a variant:
 *
 *   GIVES(GET_CAR_MODEL, it->model, "Gives a vehicle's model.");
 *
 * The expression can use the call `c`, and its members `stage`, `it`, `other` and `v` by name.
 *
 *   TRIES   It is false if the opcode fails.
 *   DOES    It is a command that cannot fail, and is left out if the first handle is stale.
 *   SETS    The same, for a write to a field that the stage must be woken to notice.
 *   ASKS    It is the result of a condition.
 *   GIVES   It is the output: an integer, a float or an entity.
 *
 * Where one expression is not enough, a function's body follows the declaration, with the same
 * names. That of a STAGE_OPCODE is as for TRIES. That of a STAGE_COMMAND is as for SETS, and
 * returns nothing. */
// clang-format off
#define HANDLER_NAMES UNUSED stage_call *c, UNUSED game_stage *stage, UNUSED entity *it, \
                      UNUSED entity *other, UNUSED dodo_value *v
#define TRIES(name, attempt, ...) \
  static bool try_##name(HANDLER_NAMES) { return attempt; } \
  static bool run_##name(stage_call *c) { return try_##name(c, c->stage, c->it, c->other, c->v); } \
  OPCODE(name, run_##name, 0, __VA_ARGS__)
#define DOES(name, effect, ...) TRIES(name, (c->is_stale && !it) || ((effect), true), __VA_ARGS__)
#define SETS(name, write, ...) DOES(name, ((write), stage_wake(stage)), __VA_ARGS__)
#define ASKS(name, test, ...) TRIES(name, give_truth(c, test), __VA_ARGS__)
#define GIVES(name, value, ...) \
  TRIES(name, _Generic((value), float: give_float, double: give_float, \
                       entity *: give_handle, default: give_int)(c, value), __VA_ARGS__)
#define WITH_BODY(row, type, name, ...) \
  static type body_##name(HANDLER_NAMES); \
  row(name, body_##name(c, stage, it, other, v), __VA_ARGS__); \
  static type body_##name(HANDLER_NAMES)
#define STAGE_OPCODE(name, ...) WITH_BODY(TRIES, bool, name, __VA_ARGS__)
#define STAGE_COMMAND(name, ...) WITH_BODY(SETS, void, name, __VA_ARGS__)
// clang-format on

static inline dodo_point point_at(const dodo_value *v) {
  return (dodo_point){v[0].f, v[1].f, v[2].f};
}

/* The index of the first float operand, which is where an opcode's coordinates start. */
static inline int first_float(const stage_call *c) {
  int index = 0;
  while (c->call->op->kinds[index] != KIND_FLOAT) index++;
  return index;
}

/* An opcode's z of -100 or less stands for the ground. */
static inline bool means_ground(dodo_point at) {
  return at.z <= -100;
}

/* Vice City's SITTING conditions are false from then on. */
static inline bool is_told_to_leave(const stage_call *c) {
  return is_vc(c->stage) && c->it->order.kind == ORDER_LEAVE;
}

/* The id of the running thread if it is a mission's, or a host's that may turn out to be one. */
static inline int32_t running_mission(const opcode_call *call) {
  const script_thread *thread = call->thread;
  return !thread ? HOST_MISSION : thread->mission || thread->hosted ? (int32_t)thread->id : 0;
}

static inline bool in_mission_thread(const opcode_call *call) {
  return call->thread && call->thread->mission;
}

/* Takes a rule, and a message as for printf. */
#define WARN(c, ...) game_warn((c)->game, __VA_ARGS__)

/* models.c: the id under which the stage loads a model, which may be one of the script's names. */
bool model_id(stage_call *c, int32_t model, int32_t *id);
/* A negative model is a place in the main script's list of names. False for any other model. */
bool model_name(const dodo_game *game, int32_t model, char name[MODEL_NAME_SIZE + 1]);
/* A fault if the game would crash on making such an entity of this model. */
bool model_fits(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type);

/* entities.c: puts an opcode's point on the ground if it means that, and then `lift` higher. */
bool resolve_height(stage_call *c, dodo_point *at, double lift);
/* A char, car or object, which joins the clean-up list in a mission thread. */
entity *create_entity(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type,
                      dodo_point at);
/* The same at an opcode's point, which may mean the ground. Released things make room for it. */
entity *create_at(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type, dodo_point at);
/* Makes the running script its owner. */
void claim_entity(stage_call *c, entity *it);
void keep_after_mission(game_stage *stage, entity *it); /* takes it off the clean-up list */

/* Sets the variant's flag to the operand after the handle, and the next flags to any others. */
bool set_flags(stage_call *c);

/* places.c: `corners` is one corner and then the opposite one, each with `axes` floats. */
bool is_in_box(const entity *it, const dodo_value *corners, int axes);
/* `*found` is NULL if there is no such zone, or no such file. */
enum { NAMED_ZONES, INFO_ZONES };
bool find_zone(stage_call *c, int file_index, const char *name, const zone **found);

#endif
