/* Garages. runtime/world/stage/garage.c has the rules. */
#include "opcodes/world/shared.h"

static void set_kind(garage *it, int32_t kind) {
  it->kind = kind;
  it->state = GARAGE_IDLE;
  if (kind != GARAGE_RESPRAY) return;
  it->opens = true;
  it->door_settles = 0;
}

#define KINDS "dodo runs the kinds 1, 5 and GTA III's 14 and 21. Any other only has a door."

/* GTA III gives two opposite corners. Vice City gives a corner of the floor, its two neighbours on
 * the map, and the height of the roof. */
STAGE_OPCODE(SET_GARAGE, "Makes a garage of some kind, and gives its number.", .traps = KINDS) {
  if (stage->garage_count == MAX_GARAGES)
    return FAULT(c->error, "pool-full", "there is room for only %d garages", MAX_GARAGES);
  bool vc = is_vc(stage);
  garage *made = &stage->garages[stage->garage_count];
  float x = v[3].f - v[0].f, y = v[4].f - v[1].f;
  *made = (garage){point_at(v), {{x, 0, 0}, {0, y, 0}}, v[vc ? 7 : 5].f, .target = NO_HANDLE};
  if (vc) {
    made->sides[0].y = y;
    made->sides[1] = (dodo_point){v[5].f - v[0].f, v[6].f - v[1].f, 0};
  }
  set_kind(made, v[vc ? 8 : 6].i);
  stage_wake(stage);
  return give_int(c, stage->garage_count++);
}
ALSO(SET_GARAGE_WITH_CAR_MODEL);

/* NULL for one that was never made, as in a mission that runs without the main script's set-up. */
static garage *garage_of(stage_call *c) {
  int32_t number = c->v[0].i;
  return number >= 0 && number < c->stage->garage_count ? &c->stage->garages[number] : NULL;
}

enum { KIND, TARGET, OPEN, CLOSE, SWITCH_ON, SWITCH_OFF };

static bool change(stage_call *c) {
  garage *it = garage_of(c);
  if (!it) return true;
  if (c->variant == KIND) set_kind(it, c->v[1].i);
  if (c->variant == OPEN || c->variant == CLOSE) garage_move_door(c->stage, it, c->variant == OPEN);
  if (c->variant >= SWITCH_ON) it->is_off = c->variant == SWITCH_OFF;
  if (c->variant == TARGET) {
    it->target = c->it ? c->it->handle : NO_HANDLE;
    it->has_car = false;
  }
  stage_wake(c->stage);
  return true;
}

OPCODE(CHANGE_GARAGE_TYPE, change, KIND, "Changes a garage's kind.", .traps = KINDS);
ALSO(CHANGE_GARAGE_TYPE_WITH_CAR_MODEL);
OPCODE(SET_TARGET_CAR_FOR_MISSION_GARAGE, change, TARGET,
       "Names the car that a garage waits for, or with -1 none.",
       .related = "IS_CAR_IN_MISSION_GARAGE");
OPCODE(OPEN_GARAGE, change, OPEN, "Opens a garage's door, which in dodo takes 1500 ms.");
OPCODE(CLOSE_GARAGE, change, CLOSE, "Shuts a garage's door, which in dodo takes 1500 ms.");
OPCODE(ACTIVATE_GARAGE, change, SWITCH_ON, "Undoes DEACTIVATE_GARAGE.");
OPCODE(DEACTIVATE_GARAGE, change, SWITCH_OFF, "Has a garage take no notice of cars.");

enum { IS_OPEN, IS_CLOSED, HAS_CAR, CONTAINS, HAS_RESPRAYED };

static bool ask(stage_call *c) {
  garage *it = garage_of(c);
  if (!it) return call_outside(c->call, c->error) && give_truth(c, c->variant == IS_CLOSED);
  bool has_settled = stage_frame(c->stage) >= it->door_settles;
  if (c->variant <= IS_CLOSED)
    return give_truth(c, has_settled && it->opens == (c->variant == IS_OPEN));
  if (c->variant == HAS_CAR) return give_truth(c, it->has_car);
  if (c->variant == CONTAINS) return give_truth(c, garage_contains(it, c->it));
  give_truth(c, it->has_resprayed);
  it->has_resprayed = false;
  return true;
}

OPCODE(IS_GARAGE_OPEN, ask, IS_OPEN, "True if a garage's door is all the way open.");
OPCODE(IS_GARAGE_CLOSED, ask, IS_CLOSED, "True if a garage's door is all the way shut.");
OPCODE(IS_CAR_IN_MISSION_GARAGE, ask, HAS_CAR,
       "True once a garage has shut on the car that it waited for.",
       .traps = "Kind 1 has then deleted the car and its occupants, so their handles are stale.");
OPCODE(DOES_GARAGE_CONTAIN_CAR, ask, CONTAINS, "True if a vehicle's centre is in a garage.");
OPCODE(HAS_RESPRAY_HAPPENED, ask, HAS_RESPRAYED,
       "True, once, after a garage has resprayed the player's car.");

SETS(SET_FREE_RESPRAYS, stage->city.free_resprays = v[0].i,
     "Says whether a respray is free. Otherwise it costs $1000, or in Vice City $100.");
