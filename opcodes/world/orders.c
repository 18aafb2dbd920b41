/* Orders and groups. Whoever is sent somewhere goes in a straight line, and no other order moves
 * anybody. */
#include "opcodes/world/shared.h"

#include <math.h>

/* A variant is an order_kind and any of these flags. Without a flag for his speed, a char runs. */
enum {
  KIND_MASK = 15,
  WALKING = 16,
  SPRINTING = 32,
  MAY_RUN = 64,       /* the last operand says whether he runs after all */
  NO_OBJECTIVE = 128, /* IS_CHAR_OBJ_NO_OBJ does not count it as an order */
  FOR_BOATS = 256
};

static float speed_of(const stage_call *c) {
  bool told_to_run = c->variant & MAY_RUN && c->v[c->call->count - 1].i;
  if (c->variant & SPRINTING) return SPRINT_SPEED;
  return c->variant & WALKING && !told_to_run && !c->it->extra.runs ? WALK_SPEED : RUN_SPEED;
}

static bool give_order_to(stage_call *c, dodo_point to) {
  order_kind kind = (order_kind)(c->variant & KIND_MASK);
  if (c->it->flags & IS_DEAD || (!c->other && kind != ORDER_LEAVE && c->is_stale)) return true;
  stage_order(c->stage, c->it,
              (entity_order){kind, speed_of(c), c->other ? c->other->handle : NO_HANDLE, to});
  c->it->extra.objective = c->variant & NO_OBJECTIVE ? 0 : c->call->op->id;
  return true;
}

static bool give_order(stage_call *c) {
  return give_order_to(c, c->it->at);
}

static bool go_to(stage_call *c) {
  return give_order_to(c, (dodo_point){c->v[1].f, c->v[2].f, c->it->at.z});
}

static bool go_to_area(stage_call *c) {
  return give_order_to(
      c, (dodo_point){(c->v[1].f + c->v[3].f) / 2, (c->v[2].f + c->v[4].f) / 2, c->it->at.z});
}

OPCODE(SET_CHAR_OBJ_GOTO_COORD_ON_FOOT, go_to, ORDER_GO_TO | WALKING,
       "Has a char walk to a point, at 1.5 a second.", .related = "IS_CHAR_OBJECTIVE_PASSED",
       .lua = "local man = game.op.create_char(4, 7, 0, 0, 0)\n"
              "game.op.set_char_obj_goto_coord_on_foot(man, 3, 0)\ngame:wait(2100)\n"
              "assert(game.op.is_char_objective_passed(man))");
OPCODE(SET_CHAR_OBJ_RUN_TO_COORD, go_to, ORDER_GO_TO,
       "Has a char run to a point, at 4.5 a second.");
OPCODE(SET_CHAR_OBJ_SPRINT_TO_COORD, go_to, ORDER_GO_TO | SPRINTING,
       "Has a char sprint to a point, at 7 a second.");
OPCODE_IN(GTA3, CHAR_FOLLOW_PATH, go_to, ORDER_GO_TO | WALKING | NO_OBJECTIVE,
          "Has a char walk to a point.");
OPCODE_IN(VC, CHAR_FOLLOW_PATH, go_to, ORDER_GO_TO | WALKING | MAY_RUN | NO_OBJECTIVE,
          "Has a char walk to a point, or run if the last operand is not 0.");
OPCODE(SET_CHAR_OBJ_GOTO_AREA_ON_FOOT, go_to_area, ORDER_GO_TO | WALKING,
       "Has a char walk to the middle of a box.");
ALSO(SET_CHAR_OBJ_GOTO_AREA_ANY_MEANS);
OPCODE(SET_CHAR_OBJ_RUN_TO_AREA, go_to_area, ORDER_GO_TO, "Has a char run to the middle of a box.");
OPCODE(SET_CHAR_OBJ_GOTO_CHAR_ON_FOOT, give_order, ORDER_GO_TO_CHAR,
       "Has a char run to within 2 of somebody.");
ALSO(SET_CHAR_OBJ_GOTO_PLAYER_ON_FOOT);
OPCODE(SET_CHAR_OBJ_WALK_TO_CHAR, give_order, ORDER_GO_TO_CHAR | WALKING,
       "Has a char walk to within 2 of somebody.");
OPCODE(SET_CHAR_OBJ_ENTER_CAR_AS_DRIVER, give_order, ORDER_DRIVE,
       "Has a char run to a vehicle and take the wheel.");
OPCODE(SET_CHAR_OBJ_ENTER_CAR_AS_PASSENGER, give_order, ORDER_RIDE,
       "Has a char run to a vehicle and take a free seat.");
OPCODE(SET_CHAR_OBJ_LEAVE_CAR, give_order, ORDER_LEAVE,
       "Has a char get out: a frame later he is 2 to its left.");
ALSO(SET_CHAR_OBJ_LEAVE_ANY_CAR);
OPCODE(SET_CHAR_OBJ_NO_OBJ, give_order, ORDER_NONE | NO_OBJECTIVE,
       "Takes away its order, so that it stops where it is.");
ALSO(CHAR_SET_IDLE, CAR_SET_IDLE, CLEAR_CHAR_FOLLOW_PATH);
OPCODE(CHAR_WANDER_DIR, give_order, ORDER_NONE | NO_OBJECTIVE,
       "Replaces its order. The way needs the city's streets, so in dodo it stops where it is.");
ALSO(CAR_WANDER_RANDOMLY, SET_CAR_RAM_CAR, SET_CAR_BLOCK_CAR);
OPCODE(SET_CHAR_OBJ_WAIT_ON_FOOT, give_order, ORDER_NONE,
       "Replaces a char's order. dodo has no AI, so he stops where he is, and harms nobody.");
ALSO(SET_CHAR_OBJ_FLEE_ON_FOOT_TILL_SAFE, SET_CHAR_OBJ_GUARD_SPOT, SET_CHAR_OBJ_GUARD_AREA,
     SET_CHAR_OBJ_WAIT_IN_CAR, SET_CHAR_OBJ_KILL_CHAR_ON_FOOT, SET_CHAR_OBJ_KILL_PLAYER_ON_FOOT,
     SET_CHAR_OBJ_KILL_CHAR_ANY_MEANS, SET_CHAR_OBJ_KILL_PLAYER_ANY_MEANS,
     SET_CHAR_OBJ_FLEE_CHAR_ON_FOOT_TILL_SAFE, SET_CHAR_OBJ_FLEE_PLAYER_ON_FOOT_TILL_SAFE,
     SET_CHAR_OBJ_FLEE_CHAR_ON_FOOT_ALWAYS, SET_CHAR_OBJ_FLEE_PLAYER_ON_FOOT_ALWAYS,
     SET_CHAR_OBJ_DESTROY_OBJECT, SET_CHAR_OBJ_DESTROY_CAR, SET_CHAR_OBJ_FOLLOW_ROUTE,
     SET_CHAR_OBJ_FOLLOW_CHAR_IN_FORMATION, SET_CHAR_OBJ_CATCH_TRAIN, SET_CHAR_OBJ_HAIL_TAXI,
     SET_CHAR_OBJ_STEAL_ANY_CAR, SET_CHAR_OBJ_FLEE_CAR, SET_CHAR_OBJ_AIM_GUN_AT_CHAR);

static bool empty_vehicle(stage_call *c) {
  EACH_ENTITY(who, c->stage, ENTITY_CHAR) {
    if (who->car == c->it->handle) stage_order(c->stage, who, (entity_order){ORDER_LEAVE});
  }
  return true;
}

OPCODE(SET_ALL_OCCUPANTS_OF_CAR_LEAVE_CAR, empty_vehicle, 0, "Has everybody in a vehicle get out.");

static bool has_arrived(stage_call *c) {
  return give_truth(c, c->it->flags & ORDER_DONE);
}

OPCODE(IS_CHAR_OBJECTIVE_PASSED, has_arrived, 0,
       "True once a char has got where he was sent, until his next order.",
       .traps = "Leaving a car, waiting, guarding, fleeing and killing never make it true.");

static bool is_idle(stage_call *c) {
  return give_truth(c, !c->it->extra.objective || c->it->flags & ORDER_DONE);
}

OPCODE(IS_CHAR_OBJ_NO_OBJ, is_idle, 0, "True if a char has no order, or has carried it out.");

static bool set_running(stage_call *c) {
  c->it->extra.runs = c->v[1].i;
  return true;
}

OPCODE(SET_CHAR_RUNNING, set_running, 0, "Says whether a char runs when he is next told to walk.");

static bool set_looking(stage_call *c) {
  c->it->extra.is_looking = c->variant;
  return true;
}

OPCODE(CHAR_LOOK_AT_CHAR_ALWAYS, set_looking, true, "Has him keep looking at somebody.",
       .traps = "A stale target crashes, unless an earlier look is still going on.");
ALSO(CHAR_LOOK_AT_PLAYER_ALWAYS, PLAYER_LOOK_AT_CHAR_ALWAYS);
OPCODE(STOP_CHAR_LOOKING, set_looking, false, "Ends his look.");
ALSO(STOP_PLAYER_LOOKING);

/* ---- Vehicles ---- */

static bool require_boat(stage_call *c) {
  if (c->it->type == VEHICLE_BOAT) return true;
  return FAULT(c->error, "wrong-vehicle",
               "car %d, of model %d, is not a boat, so this corrupts the game's memory",
               (int)c->it->handle, (int)c->it->model);
}

static bool drive(stage_call *c) {
  if (c->variant & FOR_BOATS && !require_boat(c)) return false;
  return c->call->count > 1 ? go_to(c) : give_order(c);
}

OPCODE(CAR_GOTO_COORDINATES, drive, ORDER_GO_TO,
       "Sends a vehicle to a point, at 5/6 of its cruise speed.",
       .traps = "In dodo it takes a straight line, and stops exactly there.",
       .related = "SET_CAR_CRUISE_SPEED");
ALSO(CAR_GOTO_COORDINATES_ACCURATE);
OPCODE(BOAT_GOTO_COORDS, drive, ORDER_GO_TO | FOR_BOATS,
       "Sends a boat to a point, at 5/6 of its cruise speed.");
OPCODE(BOAT_STOP, drive, ORDER_NONE | FOR_BOATS, "Stops a boat.");

static bool fly(stage_call *c) {
  stage_set_cruise(c->stage, c->it, (float)c->v[4].i);
  float speed = (float)cruise_speed(c->it->cruise ? c->it->cruise : 1);
  stage_order(c->stage, c->it, (entity_order){ORDER_TRAVEL, speed, NO_HANDLE, point_at(c->v + 1)});
  return true;
}

OPCODE(HELI_GOTO_COORDS, fly, 0, "Sends an aircraft straight to a point, at 5/6 of this speed.");
ALSO(PLANE_GOTO_COORDS);

static bool set_cruise(stage_call *c) {
  if (c->variant & FOR_BOATS && !require_boat(c)) return false;
  stage_set_cruise(c->stage, c->it, c->v[1].f);
  return true;
}

OPCODE(SET_CAR_CRUISE_SPEED, set_cruise, 0,
       "Sets a vehicle's cruise speed: a whole number, 9 at first.");
OPCODE(SET_BOAT_CRUISE_SPEED, set_cruise, FOR_BOATS,
       "Sets a boat's cruise speed: a whole number, 20 at first.");

static bool set_car_mission(stage_call *c) {
  int32_t task = c->v[1].i;
  return task == 8 || task == 9 || task == 12 || task == 13 || give_order(c);
}

OPCODE(SET_CAR_MISSION, set_car_mission, ORDER_NONE,
       "Sets what a vehicle's driver does. In dodo 8, 9, 12 and 13, the ways of going to a point, "
       "keep its order, and any other stops it.");

/* ---- Groups ---- */

static bool follow(stage_call *c) {
  stage_follow(c->stage, c->it, c->other);
  return true;
}

OPCODE(SET_PLAYER_AS_LEADER, follow, 0, "Has a char follow a leader, into and out of vehicles.",
       .traps = "Over 30 away he leaves the group; in Vice City he only waits.",
       .related = "IS_CHAR_IN_PLAYERS_GROUP");
ALSO(SET_CHAR_AS_LEADER);
OPCODE(LEAVE_GROUP, follow, 0, "Has a char stop following his leader.");

/* A stale leader is nobody, and that is whom a char outside any group follows. */
static bool is_following(stage_call *c) {
  const entity *leader = stage_find(c->stage, ENTITY_CHAR, c->it->target);
  return give_truth(c, leader == c->other && !(c->it->flags & IS_WAITING));
}

OPCODE(IS_CHAR_IN_PLAYERS_GROUP, is_following, 0, "True if a char is following this leader.");
ALSO(IS_CHAR_IN_CHARS_GROUP);

static bool count_followers(stage_call *c) {
  int32_t count = 0;
  EACH_ENTITY(who, c->stage, ENTITY_CHAR) count += c->it && who->target == c->it->handle;
  return give_int(c, count);
}

OPCODE(GET_NUMBER_OF_FOLLOWERS, count_followers, 0, "Gives how many follow a char.");
