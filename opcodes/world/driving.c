/* The orders that scripts give to vehicles. runtime/world/stage/actors.c carries them out. */
#include "opcodes/world/shared.h"

static bool check_boat(stage_call *c) {
  if (c->it->type == VEHICLE_BOAT) return true;
  return FAULT(c->error, "wrong-vehicle",
               "%s, of model %d, is not a boat, so this corrupts the game's memory",
               stage_name(c->stage, c->it).text, (int)c->it->model);
}

/* The attempt of a command that cannot fail on a boat. */
#define FOR_A_BOAT(effect) (check_boat(c) && ((effect), true))

static void set_cruise(game_stage *stage, entity *car, float speed) {
  stage_car(stage, car)->cruise = (uint8_t)(speed > 0 ? fminf(speed, UINT8_MAX) : 0);
  stage_wake(stage);
}

static void send_to(game_stage *stage, entity *car, dodo_point to) {
  car_state *state = stage_car(stage, car);
  state->destination = (dodo_point){to.x, to.y, car->at.z};
  state->has_destination = true;
  stage_order(stage, car, (entity_order){ORDER_GO_TO, .to = state->destination});
}

static void go_to(game_stage *stage, entity *car, dodo_point to) {
  int least = FACT(stage, least_cruise);
  if (stage_car(stage, car)->cruise < least) set_cruise(stage, car, (float)least);
  send_to(stage, car, to);
}

DOES(CAR_GOTO_COORDINATES, go_to(stage, it, point_at(v + 1)),
     "Sends a vehicle to a point, at 5/6 of its cruise speed.",
     .traps = "In dodo it takes a straight line, and stops exactly there.",
     .related = "SET_CAR_CRUISE_SPEED");
ALSO(CAR_GOTO_COORDINATES_ACCURATE);
TRIES(BOAT_GOTO_COORDS, FOR_A_BOAT(go_to(stage, it, point_at(v + 1))),
      "Sends a boat to a point, at 5/6 of its cruise speed.");
DOES(SET_JAMES_CAR_ON_PATH_TO_PLAYER, go_to(stage, it, stage_player(stage)->at),
     "Sends a vehicle to where the player is now.");

DOES(CAR_SET_IDLE, stage_cancel_order(stage, it),
     "Takes away a vehicle's order, so that it stops where it is.");
TRIES(BOAT_STOP, FOR_A_BOAT((set_cruise(stage, it, 0), stage_cancel_order(stage, it))),
      "Stops a boat, and sets its cruise speed to 0.");

DOES(CAR_WANDER_RANDOMLY, stage_wander(stage, it),
     "Has a vehicle wander. In dodo it goes along its heading, and turns left every 100.");

DOES(SET_CAR_RAM_CAR, stage_order(stage, it, (entity_order){ORDER_CHASE, .target = id_of(other)}),
     "Has a vehicle chase another, until that has gone.",
     .traps = "In dodo it goes straight, halts 4 short, and does no damage.");
ALSO(SET_CAR_BLOCK_CAR);

STAGE_COMMAND(
    SET_CAR_MISSION,
    "Has a vehicle wander (1), chase the player (2 to 6), go on (8, 9, 12, 13), or else stop.") {
  const car_state *state = stage_car(stage, it);
  int32_t task = v[1].i;
  if (task == 1)
    stage_wander(stage, it);
  else if (task >= 2 && task <= 6)
    stage_order(stage, it, (entity_order){ORDER_CHASE, .target = stage_player(stage)->id});
  else if (state->has_destination && (task == 8 || task == 9 || task == 12 || task == 13))
    send_to(stage, it, state->destination);
  else
    stage_cancel_order(stage, it);
}

STAGE_COMMAND(HELI_GOTO_COORDS, "Sends an aircraft straight to a point, at 5/6 of this speed.") {
  set_cruise(stage, it, (float)v[4].i);
  float speed = (float)cruise_speed(fmax(stage_car(stage, it)->cruise, 1));
  stage_order(stage, it, (entity_order){ORDER_TRAVEL, .speed = speed, .to = point_at(v + 1)});
}
ALSO(PLANE_GOTO_COORDS);
DOES(MAKE_HELI_COME_CRASHING_DOWN, (stage_cancel_order(stage, it), stage_set_health(stage, it, 0)),
     "Has a helicopter crash. In dodo it stops where it is, burns, and explodes 5 s later.");

DOES(SET_CAR_CRUISE_SPEED, set_cruise(stage, it, v[1].f),
     "Sets a vehicle's cruise speed: a whole number, 9 at first.");
TRIES(SET_BOAT_CRUISE_SPEED, FOR_A_BOAT(set_cruise(stage, it, v[1].f)),
      "Sets a boat's cruise speed: a whole number, 20 at first.");

static void set_action(game_stage *stage, entity *car, int32_t action, int32_t ms) {
  car_state *state = stage_car(stage, car);
  state->action = action;
  state->action_ends = action == ACTION_NONE ? 0 : frame_after(stage, ms);
  if (action != ACTION_NONE && action != ACTION_STRAIGHT_ON) state->push_ends = 0;
  car->flags |= IS_ROLLING;
}

SETS(SET_CAR_TEMP_ACTION, set_action(stage, it, v[1].i, v[2].i),
     "Overrides a car's order for some ms. In dodo 8 goes ahead, 2 back, and others hold it.");
SETS(SET_CAR_HANDBRAKE_STOP, set_action(stage, it, ACTION_BRAKE, v[1].i),
     "Pulls a vehicle's handbrake for some milliseconds. In dodo that holds it still.");
ALSO(SET_CAR_HANDBRAKE_TURN_LEFT, SET_CAR_HANDBRAKE_TURN_RIGHT);

STAGE_COMMAND(SET_CAR_FORWARD_SPEED,
              "Gives a vehicle 5/6 of this speed, once. In dodo that falls to 0 over 3 s.") {
  car_state *state = stage_car(stage, it);
  float speed = v[1].f * 5 / 6;
  state->push = isfinite(speed) ? speed : 0;
  state->push_ends = frame_after(stage, PUSH_MS);
  state->speed = fabsf(state->push);
  if (state->speed > STOPPED_SPEED) it->last_moved = stage_frame(stage);
  it->flags |= IS_ROLLING;
}

STAGE_COMMAND(
    APPLY_BRAKES_TO_PLAYERS_CAR,
    "With 1, stops the player's vehicle. In dodo that ends his go_to, and he can set off again.") {
  if (v[1].i && it->car != NO_HANDLE) stage_place(stage, it, it->at, it->flags & ANY_HEIGHT);
}
