/* The orders that scripts give to vehicles. runtime/world/stage/drive.c carries them out. */
#include "opcodes/world/shared.h"

enum { ANY_VEHICLE, FOR_BOATS };

static bool fits_vehicle(stage_call *c) {
  if (c->variant != FOR_BOATS || c->it->type == VEHICLE_BOAT) return true;
  return FAULT(c->error, "wrong-vehicle",
               "%s, of model %d, is not a boat, so this corrupts the game's memory",
               stage_name(c->stage, c->it).text, (int)c->it->model);
}

static bool send_to(stage_call *c, dodo_point to) {
  car_state *state = stage_car(c->stage, c->it);
  state->destination = (dodo_point){to.x, to.y, c->it->at.z};
  state->has_destination = true;
  stage_order(c->stage, c->it, (entity_order){ORDER_GO_TO, .to = state->destination});
  return true;
}

static bool go_to(stage_call *c) {
  int least = FACT(c->stage, least_cruise);
  if (!fits_vehicle(c)) return false;
  if (stage_car(c->stage, c->it)->cruise < least) stage_set_cruise(c->stage, c->it, (float)least);
  return send_to(c, c->call->count > 1 ? point_at(c->v + 1) : stage_player(c->stage)->at);
}

OPCODE(CAR_GOTO_COORDINATES, go_to, ANY_VEHICLE,
       "Sends a vehicle to a point, at 5/6 of its cruise speed.",
       .traps = "In dodo it takes a straight line, and stops exactly there.",
       .related = "SET_CAR_CRUISE_SPEED");
ALSO(CAR_GOTO_COORDINATES_ACCURATE);
OPCODE(BOAT_GOTO_COORDS, go_to, FOR_BOATS, "Sends a boat to a point, at 5/6 of its cruise speed.");
OPCODE(SET_JAMES_CAR_ON_PATH_TO_PLAYER, go_to, ANY_VEHICLE,
       "Sends a vehicle to where the player is now.");

static bool stop(stage_call *c) {
  if (!fits_vehicle(c)) return false;
  if (c->variant == FOR_BOATS) stage_set_cruise(c->stage, c->it, 0);
  stage_cancel_order(c->stage, c->it);
  return true;
}

OPCODE(CAR_SET_IDLE, stop, ANY_VEHICLE,
       "Takes away a vehicle's order, so that it stops where it is.");
OPCODE(BOAT_STOP, stop, FOR_BOATS, "Stops a boat, and sets its cruise speed to 0.");

static bool wander(stage_call *c) {
  stage_wander(c->stage, c->it);
  return true;
}

OPCODE(CAR_WANDER_RANDOMLY, wander, 0,
       "Has a vehicle wander. In dodo it goes along its heading, and turns left every 100.");

/* With no second operand, it chases the player. */
static bool chase(stage_call *c) {
  const entity *prey = c->other ? c->other : stage_player(c->stage);
  stage_order(c->stage, c->it, (entity_order){ORDER_CHASE, .target = ref_to(prey)});
  return true;
}

OPCODE(SET_CAR_RAM_CAR, chase, 0, "Has a vehicle chase another, until that has gone.",
       .traps = "In dodo it goes straight, halts 4 short, and does no damage.");
ALSO(SET_CAR_BLOCK_CAR);

static bool set_mission(stage_call *c) {
  const car_state *state = stage_car(c->stage, c->it);
  int32_t task = c->v[1].i;
  if (task == 1) return wander(c);
  if (task >= 2 && task <= 6) return chase(c);
  bool resumes = task == 8 || task == 9 || task == 12 || task == 13;
  return resumes && state->has_destination ? send_to(c, state->destination) : stop(c);
}

OPCODE(SET_CAR_MISSION, set_mission, ANY_VEHICLE,
       "Has a vehicle wander (1), chase the player (2 to 6), go on (8, 9, 12, 13), or else stop.");

static bool fly(stage_call *c) {
  stage_set_cruise(c->stage, c->it, (float)c->v[4].i);
  float speed = (float)cruise_speed(fmax(stage_car(c->stage, c->it)->cruise, 1));
  stage_order(c->stage, c->it,
              (entity_order){ORDER_TRAVEL, .speed = speed, .to = point_at(c->v + 1)});
  return true;
}

OPCODE(HELI_GOTO_COORDS, fly, 0, "Sends an aircraft straight to a point, at 5/6 of this speed.");
ALSO(PLANE_GOTO_COORDS);

static bool set_cruise(stage_call *c) {
  if (!fits_vehicle(c)) return false;
  stage_set_cruise(c->stage, c->it, c->v[1].f);
  return true;
}

OPCODE(SET_CAR_CRUISE_SPEED, set_cruise, ANY_VEHICLE,
       "Sets a vehicle's cruise speed: a whole number, 9 at first.");
OPCODE(SET_BOAT_CRUISE_SPEED, set_cruise, FOR_BOATS,
       "Sets a boat's cruise speed: a whole number, 20 at first.");

static bool set_action(stage_call *c) {
  stage_set_action(c->stage, c->it, c->variant ? c->variant : c->v[1].i,
                   c->v[c->call->count - 1].i);
  return true;
}

OPCODE(SET_CAR_TEMP_ACTION, set_action, 0,
       "Overrides a car's order for some ms. In dodo 8 goes ahead, 2 back, and others hold it.");
OPCODE(SET_CAR_HANDBRAKE_STOP, set_action, ACTION_BRAKE,
       "Pulls a vehicle's handbrake for some milliseconds. In dodo that holds it still.");
ALSO(SET_CAR_HANDBRAKE_TURN_LEFT, SET_CAR_HANDBRAKE_TURN_RIGHT);

static bool push(stage_call *c) {
  stage_push(c->stage, c->it, c->v[1].f * 5 / 6);
  return true;
}

OPCODE(SET_CAR_FORWARD_SPEED, push, 0,
       "Gives a vehicle 5/6 of this speed, once. In dodo that falls to 0 over 3 s.");
