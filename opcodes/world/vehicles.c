/* Who is in what: seats, the stored car, kinds of vehicle, and the checks that watch a car. */
#include "opcodes/world/shared.h"

ASKS(IS_PLAYER_IN_CAR, other && it->car == other->handle, "True if he is in this vehicle.");
ALSO(IS_CHAR_IN_CAR);
ASKS(IS_PLAYER_SITTING_IN_CAR, other && it->car == other->handle && !is_told_to_leave(c),
     "True if he is in this vehicle; in Vice City, only until he is told to leave it.");
ALSO(IS_CHAR_SITTING_IN_CAR);

/* The vehicle that the first operand names, or that he is in; NULL for somebody on foot. */
static entity *vehicle(stage_call *c) {
  return c->it->kind == ENTITY_CAR ? c->it : stage_car_of(c->stage, c->it);
}

ASKS(IS_PLAYER_IN_MODEL, vehicle(c) && vehicle(c)->model == v[1].i,
     "True if he is in a vehicle of this model.");
ALSO(IS_CHAR_IN_MODEL);

static bool is_of_class(stage_call *c) {
  return give_truth(c, vehicle(c) && c->variant & 1 << vehicle(c)->type);
}

OPCODE(IS_BOAT, is_of_class, 1 << VEHICLE_BOAT, "True if it is, or he is in, a boat.");
ALSO(IS_PLAYER_IN_ANY_BOAT, IS_CHAR_IN_ANY_BOAT);
OPCODE(IS_PLAYER_ON_ANY_BIKE, is_of_class, 1 << VEHICLE_BIKE, "True if he is on a motorbike.");
ALSO(IS_CHAR_ON_ANY_BIKE);
OPCODE(IS_PLAYER_IN_ANY_HELI, is_of_class, 1 << VEHICLE_HELI, "True if he is in a helicopter.");
ALSO(IS_CHAR_IN_ANY_HELI);
OPCODE(IS_PLAYER_IN_ANY_PLANE, is_of_class, 1 << VEHICLE_PLANE, "True if he is in a plane.");
ALSO(IS_CHAR_IN_ANY_PLANE);
OPCODE(IS_PLAYER_IN_FLYING_VEHICLE, is_of_class, 1 << VEHICLE_HELI | 1 << VEHICLE_PLANE,
       "True if the player is in a helicopter or a plane.");

STAGE_OPCODE(IS_TAXI, "True if it is, or he is in, a taxi of any model.") {
  for (size_t i = 0; vehicle(c) && i < COUNT(FACT(stage, taxi_models)); i++)
    if (vehicle(c)->model == FACT(stage, taxi_models)[i]) return give_truth(c, true);
  return true;
}
ALSO(IS_PLAYER_IN_TAXI);

GIVES(GET_CAR_SPEED, is_stopped(stage, it) ? 0 : stage_car(stage, it)->speed,
      "Gives a vehicle's speed, in units a second.");

/* ---- The stored car ---- */

static bool get_car(stage_call *c) {
  if (vehicle(c)) return give_handle(c, vehicle(c));
  bool is_player = c->call->op->operands->type == DODO_OPERAND_PLAYER;
  return FAULT(
      c->error, "not-in-car",
      "%s is on foot, so the game crashes or goes on with rubbish; ask IS_%s_IN_ANY_CAR first",
      stage_name(c->stage, c->it).text, is_player ? "PLAYER" : "CHAR");
}

OPCODE(STORE_CAR_PLAYER_IS_IN_NO_SAVE, get_car, 0, "Gives the vehicle that he is in.",
       .traps = "It crashes if he is on foot.",
       .related = "IS_PLAYER_IN_ANY_CAR IS_CHAR_IN_ANY_CAR");
ALSO(STORE_CAR_CHAR_IS_IN_NO_SAVE);

STAGE_OPCODE(
    STORE_CAR_PLAYER_IS_IN,
    "Gives the vehicle that he is in, which the mission owns until it stores another.",
    .traps = "It crashes if he is on foot. Outside a mission thread it gives an old handle, or -1.",
    .related = "STORE_CAR_PLAYER_IS_IN_NO_SAVE IS_PLAYER_IN_ANY_CAR IS_CHAR_IN_ANY_CAR") {
  if (!get_car(c)) return false;
  entity *car = vehicle(c), *old = stage_find(stage, ENTITY_CAR, stage->opcodes.stored_car);
  if (car == old) return true;
  if (!in_mission_thread(c->call)) {
    WARN(c, "stored-car",
         "outside a mission thread this gives the car that a mission last stored, or -1, and not "
         "the one that he is in; use %s_NO_SAVE",
         c->call->op->name);
    return give_int(c, stage->opcodes.stored_car);
  }
  if (old && stage->opcodes.stored_car_claimed) stage_release(stage, old);
  stage->opcodes.stored_car = car->handle;
  stage->opcodes.stored_car_claimed = !(car->flags & IS_OWNED);
  if (stage->opcodes.stored_car_claimed) claim_entity(c, car);
  return true;
}
ALSO(STORE_CAR_CHAR_IS_IN);

/* ---- Seats ---- */

static void take_seat(stage_call *c, entity *who, entity *car, int32_t seat) {
  const entity *there = seat < PASSENGER_SEATS ? stage_occupant(c->stage, car, seat) : NULL;
  if (there && there != who)
    WARN(c, "seat-taken", "%s already has that seat of %s, so one of the two has none",
         stage_name(c->stage, there).text, stage_name(c->stage, car).text);
  if (seat >= PASSENGER_SEATS)
    WARN(c, "seat-taken", "dodo gives every vehicle %d passengers' seats, and %s has no other",
         PASSENGER_SEATS, stage_name(c->stage, car).text);
  stage_seat(c->stage, who, car, seat < PASSENGER_SEATS ? seat : PASSENGER_SEATS);
}

enum { AS_DRIVER = 1, AS_PASSER_BY = 2 };

/* After the car come a ped type and a model, unless he is a passer-by, and then any seat. */
static bool create_inside(stage_call *c) {
  bool chosen = !(c->variant & AS_PASSER_BY);
  int32_t seat = c->variant & AS_DRIVER ? DRIVER : c->v[c->call->count - 2].i;
  if (!(c->variant & AS_DRIVER) && seat < 0) seat = stage_free_seat(c->stage, c->it);
  entity *who = create_entity(c, ENTITY_CHAR, chosen ? c->v[2].i : PASSER_BY_MODEL,
                              chosen ? c->v[1].i : PASSER_BY_TYPE, c->it->at);
  if (!who) return false;
  take_seat(c, who, c->it, seat);
  if (seat == DRIVER && c->it->type != VEHICLE_BOAT) stage_wander(c->stage, c->it);
  return give_handle(c, who);
}

OPCODE(CREATE_CHAR_INSIDE_CAR, create_inside, AS_DRIVER, "Makes a char at a vehicle's wheel.",
       .traps = "Unless it is a boat, it then starts to wander.", .related = "CAR_SET_IDLE");
OPCODE(CREATE_CHAR_AS_PASSENGER, create_inside, 0,
       "Makes a char in a passenger's seat, from 0; a negative one is the first that is free.");
OPCODE(CREATE_RANDOM_CHAR_AS_DRIVER, create_inside, AS_DRIVER | AS_PASSER_BY,
       "Makes a passer-by at a vehicle's wheel.");
OPCODE(CREATE_RANDOM_CHAR_AS_PASSENGER, create_inside, AS_PASSER_BY,
       "Makes a passer-by in a passenger's seat.");

/* Scripts end a cutscene so, while the char still has its order to walk somewhere or to fight. */
STAGE_COMMAND(WARP_PLAYER_INTO_CAR, "Makes him a vehicle's driver at once.") {
  stage_cancel_order(stage, it);
  take_seat(c, it, other, DRIVER);
}
ALSO(WARP_CHAR_INTO_CAR);

STAGE_COMMAND(SET_CHAR_SHUFFLE_INTO_DRIVERS_SEAT,
              "Moves a passenger to the wheel, if it is free.") {
  entity *car = vehicle(c);
  if (car && !stage_occupant(stage, car, DRIVER)) stage_seat(stage, it, car, DRIVER);
}

GIVES(GET_DRIVER_OF_CAR, stage_occupant(stage, it, DRIVER), "Gives a vehicle's driver, or -1.");

STAGE_OPCODE(GET_CHAR_IN_CAR_PASSENGER_SEAT, "Gives the char in a passenger's seat.",
             .traps = "It crashes if the seat is empty.", .related = "IS_CAR_PASSENGER_SEAT_FREE") {
  const entity *who = v[1].i >= 0 ? stage_occupant(stage, it, v[1].i) : NULL;
  if (who) return give_handle(c, who);
  return FAULT(c->error, "empty-seat",
               "nobody is in seat %d of %s, so the game crashes or gives rubbish; ask "
               "IS_CAR_PASSENGER_SEAT_FREE first",
               (int)v[1].i, stage_name(stage, it).text);
}

ASKS(IS_CAR_PASSENGER_SEAT_FREE,
     v[1].i >= 0 && v[1].i < PASSENGER_SEATS && !stage_occupant(stage, it, v[1].i),
     "True if the vehicle has this seat, and it is empty.");

STAGE_OPCODE(GET_NUMBER_OF_PASSENGERS, "Gives how many ride in a vehicle, beside its driver.") {
  int32_t count = 0;
  for (int seat = 0; seat < PASSENGER_SEATS; seat++)
    count += stage_occupant(stage, it, seat) != NULL;
  return give_int(c, count);
}

GIVES(GET_MAXIMUM_NUMBER_OF_PASSENGERS, PASSENGER_SEATS,
      "Gives how many passengers' seats a vehicle has, which in dodo is always 3.");

SETS(LOCK_CAR_DOORS, stage_car(stage, it)->lock = v[1].i,
     "With 2, 4, 5 or Vice City's 7, locks everybody out of a vehicle; with 3, only the player.");
ALSO(CHANGE_CAR_LOCK);

STAGE_COMMAND(UNLOCK_ALL_CAR_DOORS_IN_AREA, "Unlocks every vehicle in a box.") {
  EACH_ENTITY(car, stage, ENTITY_CAR)
    if (is_in_box(car, v, 2)) stage_car(stage, car)->lock = 0;
}

OPCODE(SET_CHAR_CANT_BE_DRAGGED_OUT, set_flags, KEEPS_WHEEL,
       "Says whether a driver keeps the wheel when somebody else wants it.");

DOES(ARM_CAR_WITH_BOMB, stage_car(stage, it)->bomb = v[1].i,
     "Fits a vehicle with a kind of bomb, or with 0 none. In dodo it never goes off.");

ASKS(IS_CAR_ARMED_WITH_BOMB, stage_car(stage, it)->bomb == v[1].i,
     "True if ARM_CAR_WITH_BOMB gave a vehicle this kind of bomb.");
ASKS(IS_CAR_ARMED_WITH_ANY_BOMB, stage_car(stage, it)->bomb,
     "True if ARM_CAR_WITH_BOMB gave a vehicle a bomb.");

/* ---- Checks. Their answers need physics, but their tables fill up all the same. ---- */

static bool add_check(stage_call *c) {
  int room = c->variant == STUCK_CHECK ? FACT(c->stage, stuck_checks) : 6, others = 0;
  EACH_ENTITY(car, c->stage, ENTITY_CAR)
    others += car != c->it && car->extra.is_watched[c->variant];
  if (others == room)
    return FAULT(c->error, "pool-full",
                 "the game watches at most %d cars in this way, and one more corrupts its memory",
                 room);
  if (c->it) c->it->extra.is_watched[c->variant] = true;
  return true;
}

DOES(REMOVE_UPSIDEDOWN_CAR_CHECK, it->extra.is_watched[OVERTURN_CHECK] = false,
     "Stops watching a car for IS_CAR_STUCK_ON_ROOF.");
DOES(REMOVE_STUCK_CAR_CHECK, it->extra.is_watched[STUCK_CHECK] = false,
     "Stops watching a car for IS_CAR_STUCK.");
OPCODE(ADD_UPSIDEDOWN_CAR_CHECK, add_check, OVERTURN_CHECK,
       "Watches a car for IS_CAR_STUCK_ON_ROOF. There is room for 6.");
OPCODE(ADD_STUCK_CAR_CHECK, add_check, STUCK_CHECK,
       "Watches a car for IS_CAR_STUCK. There is room for 6, or in Vice City 16.");

/* ---- Remote control ---- */

/* The toy that the player steers, or that a script ended less than 2 s ago. */
static entity *remote_car(stage_call *c) {
  return c->stage->toy.ends ? stage_find(c->stage, ENTITY_CAR, c->stage->toy.car)
                            : stage_toy(c->stage);
}

enum { BUGGY, GIVEN_MODEL };

static bool give_remote(stage_call *c) {
  int32_t model = c->variant == GIVEN_MODEL ? c->v[5].i : FACT(c->stage, buggy_model);
  entity *car = create_at(c, ENTITY_CAR, model, 0, (dodo_point){c->v[1].f, c->v[2].f, -INFINITY});
  if (!car) return false;
  stage_turn(c->stage, car, c->v[4].f);
  keep_after_mission(c->stage, car);
  stage_drop_toy(c->stage);
  move_end_travel(c->stage, stage_carrier(c->stage, stage_player(c->stage)));
  c->stage->toy.car = car->handle;
  return true;
}

#define TOY_TRAPS "It starts on the ground, and is not on the clean-up list."

OPCODE(GIVE_REMOTE_CONTROLLED_CAR_TO_PLAYER, give_remote, BUGGY,
       "Makes a toy car for the player to steer, which explodes within 2 of another car.",
       .traps = TOY_TRAPS);
OPCODE(GIVE_REMOTE_CONTROLLED_MODEL_TO_PLAYER, give_remote, GIVEN_MODEL,
       "Makes a vehicle for the player to steer from afar.", .traps = TOY_TRAPS);

ASKS(IS_PLAYER_IN_REMOTE_MODE, remote_car(c),
     "True until his toy is gone or wrecked, or until 2 s after a script ends it.");

GIVES(GET_REMOTE_CONTROLLED_CAR, remote_car(c),
      "Gives the vehicle that he steers from afar, or -1.");

/* The player lets go of his toy 2 s from now. It is removed then, or else blows up now. */
static void end_toy(game_stage *stage, bool removes) {
  entity *car = stage_toy(stage);
  if (!car) return;
  stage->toy.ends = frame_after(stage, 2000);
  stage->toy.then_goes = removes;
  stage_cancel_order(stage, car);
  if (!removes) stage_kill(stage, car, stage_player(stage));
}

DOES(BLOW_UP_RC_BUGGY, end_toy(stage, false), "Blows up the remote-controlled vehicle.");
DOES(REMOVE_RC_BUGGY, end_toy(stage, true), "Removes the remote-controlled vehicle, 2 s from now.");

DOES(SET_ENABLE_RC_DETONATE, stage->toy.ignores_button = !v[0].i,
     "Says whether the fire button blows up the player's toy.");
SETS(SET_ENABLE_RC_DETONATE_ON_CONTACT, stage->toy.ignores_cars = !v[0].i,
     "Says whether a toy car explodes when it touches another car.");
