/* The orders that scripts give to chars, and groups. The stage's actors.c carries them out. */
#include "opcodes/world/shared.h"

/* A variant is an order_kind and any of these flags. */
enum {
  KIND_MASK = 31,
  WALKING = 32, /* these two clear and set the flag of SET_CHAR_RUNNING, which gives his pace */
  RUNNING = 64,
  HURRYING = 128, /* he runs, and that flag stays as it is */
  SPRINTING = 256,
  MAY_RUN = 512,       /* the last operand says whether he runs after all */
  NO_OBJECTIVE = 1024, /* IS_CHAR_OBJ_NO_OBJ does not count it as an order */
  IN_BOX = 2048
};

/* After the char comes a target, a point, a box whose middle is meant, a route, or nothing. */
static bool give_order(stage_call *c) {
  int how = c->variant;
  const dodo_value *v = c->v;
  entity_order order = {how & KIND_MASK, !(how & NO_OBJECTIVE), .target = id_of(c->other),
                        .to = c->it->at, .left = FLEE_DISTANCE};
  if (c->call->op->kinds[1] == KIND_FLOAT) order.to = (dodo_point){v[1].f, v[2].f, order.to.z};
  if (how & IN_BOX)
    order.to = (dodo_point){(v[1].f + v[3].f) / 2, (v[2].f + v[4].f) / 2, order.to.z};
  if (order.kind == ORDER_ROUTE) {
    order.route = (int16_t)v[1].i;
    order.mode = (uint8_t)v[2].i;
  }
  if (c->it->flags & IS_DEAD || (!c->other && order.kind != ORDER_LEAVE && c->is_stale))
    return true;
  /* An attacker needs weapon.dat, and a frame could not say what is wrong with that. */
  if (order.kind >= ORDER_KILL && !stage_weapon(c->stage, 0, c->error)) return false;
  if (how & (WALKING | RUNNING))
    entity_set_flag(c->it, RUNS, how & RUNNING || (how & MAY_RUN && v[c->call->count - 1].i));
  order.speed = how & SPRINTING ? SPRINT_SPEED : how & HURRYING ? RUN_SPEED : 0;
  stage_order(c->stage, c->it, order);
  c->it->extra.objective = order.is_objective ? c->call->op->id : 0;
  return true;
}

OPCODE(SET_CHAR_OBJ_GOTO_COORD_ON_FOOT, give_order, ORDER_GO_TO | WALKING,
       "Has a char walk to a point, at 1.5 a second.", .related = "IS_CHAR_OBJECTIVE_PASSED",
       .lua = "local man = game.op.create_char(4, 7, 0, 0, 0)\n"
              "game.op.set_char_obj_goto_coord_on_foot(man, 3, 0)\ngame:wait(2100)\n"
              "assert(game.op.is_char_objective_passed(man))");
OPCODE(SET_CHAR_OBJ_RUN_TO_COORD, give_order, ORDER_GO_TO | RUNNING,
       "Has a char run to a point, at 4.5 a second.");
OPCODE(SET_CHAR_OBJ_SPRINT_TO_COORD, give_order, ORDER_GO_TO | SPRINTING,
       "Has a char sprint to a point, at 7 a second.");
OPCODE_IN(GTA3, CHAR_FOLLOW_PATH, give_order, ORDER_GO_TO | NO_OBJECTIVE,
          "Has a char walk to a point, or run after SET_CHAR_RUNNING.");
OPCODE_IN(VC, CHAR_FOLLOW_PATH, give_order, ORDER_GO_TO | WALKING | MAY_RUN | NO_OBJECTIVE,
          "Has a char walk to a point, or run if the last operand is not 0.");
OPCODE(SET_CHAR_OBJ_GOTO_AREA_ON_FOOT, give_order, ORDER_GO_TO | IN_BOX | WALKING,
       "Has a char walk to the middle of a box.");
ALSO(SET_CHAR_OBJ_GOTO_AREA_ANY_MEANS);
OPCODE(SET_CHAR_OBJ_RUN_TO_AREA, give_order, ORDER_GO_TO | IN_BOX | RUNNING,
       "Has a char run to the middle of a box.");
OPCODE(SET_CHAR_OBJ_GOTO_CHAR_ON_FOOT, give_order, ORDER_CHASE | HURRYING,
       "Has a char run to within 2 of somebody, and keep following.");
ALSO(SET_CHAR_OBJ_GOTO_PLAYER_ON_FOOT, SET_CHAR_OBJ_FOLLOW_CHAR_IN_FORMATION);
OPCODE(SET_CHAR_OBJ_WALK_TO_CHAR, give_order, ORDER_CHASE | WALKING,
       "Has a char walk to within 2 of somebody, and keep following.");

#define ENTER_TRAPS \
  "He waits while it has a driver and is over 30 away. One later order waits until he is in."

OPCODE(SET_CHAR_OBJ_ENTER_CAR_AS_DRIVER, give_order, ORDER_DRIVE | HURRYING,
       "Has a char take a vehicle's wheel, or a free seat if the driver has his ped type.",
       .traps = ENTER_TRAPS);
OPCODE(SET_CHAR_OBJ_ENTER_CAR_AS_PASSENGER, give_order, ORDER_RIDE | HURRYING,
       "Has a char run to a vehicle and take a free seat.", .traps = ENTER_TRAPS);
OPCODE(SET_CHAR_OBJ_STEAL_ANY_CAR, give_order, ORDER_STEAL,
       "Has a char take the nearest stopped, unlocked vehicle within 15 that no script owns.");
OPCODE(SET_CHAR_OBJ_LEAVE_CAR, give_order, ORDER_LEAVE,
       "Has a char get out: a frame later he is 2 to its left.",
       .traps = "One later order waits until he is out.");
ALSO(SET_CHAR_OBJ_LEAVE_ANY_CAR);
OPCODE(CHAR_SET_IDLE, give_order, ORDER_NONE | NO_OBJECTIVE,
       "Takes away his order, so that he stops where he is.");
ALSO(CLEAR_CHAR_FOLLOW_PATH);
OPCODE(CHAR_WANDER_DIR, give_order, ORDER_NONE | NO_OBJECTIVE,
       "Has a char wander. That needs pavements, so in dodo he stops where he is.");
OPCODE(SET_CHAR_OBJ_WAIT_ON_FOOT, give_order, ORDER_WAIT,
       "Has a char stop where he is. A frame later he has no order.");
OPCODE(SET_CHAR_OBJ_WAIT_IN_CAR, give_order, ORDER_STAND,
       "Replaces a char's order. In dodo he then stays as he is until the next.");
ALSO(SET_CHAR_OBJ_CATCH_TRAIN, SET_CHAR_OBJ_HAIL_TAXI, SET_CHAR_OBJ_AIM_GUN_AT_CHAR);

STAGE_COMMAND(SET_CHAR_OBJ_NO_OBJ,
              "Takes away a char's order at once, so that he stops where he is.",
              .traps = "A passenger gets out.") {
  bool is_passenger = it->car != NO_HANDLE && it->seat != DRIVER;
  stage_cancel_order(stage, it);
  stage_order(stage, it, (entity_order){is_passenger ? ORDER_LEAVE : ORDER_NONE});
  it->extra.objective = 0;
}

/* ---- Attacking, guarding and fleeing ---- */

#define ATTACK_TRAPS \
  "He misses the player and the player's vehicle, unless dodo's option enemy_fire is \"hit\"."

OPCODE(SET_CHAR_OBJ_KILL_CHAR_ON_FOOT, give_order, ORDER_KILL | HURRYING,
       "Has a char close in on somebody and fire in bursts, as weapon.dat allows, to kill him.",
       .traps = ATTACK_TRAPS, .related = "SET_CHAR_ACCURACY SET_CHAR_STAY_IN_SAME_PLACE");
ALSO(SET_CHAR_OBJ_KILL_PLAYER_ON_FOOT);
OPCODE(SET_CHAR_OBJ_KILL_CHAR_ANY_MEANS, give_order, ORDER_KILL_ANY_MEANS | HURRYING,
       "Has a char drive after somebody who is far away, and then get out and attack him.",
       .traps = ATTACK_TRAPS);
ALSO(SET_CHAR_OBJ_KILL_PLAYER_ANY_MEANS);
OPCODE(SET_CHAR_OBJ_DESTROY_CAR, give_order, ORDER_DESTROY | HURRYING,
       "Has a char close in on a vehicle, and fire until its health is 0.", .traps = ATTACK_TRAPS);
OPCODE(SET_CHAR_OBJ_DESTROY_OBJECT, give_order, ORDER_DESTROY | HURRYING,
       "Has a char close in on an object and fire at it. In dodo nothing harms an object.");
OPCODE(SET_CHAR_OBJ_GUARD_SPOT, give_order, ORDER_GUARD,
       "Has a char attack threats, and run back when he is over 10 from a point.",
       .related = "SET_CHAR_THREAT_SEARCH");
OPCODE(SET_CHAR_OBJ_GUARD_AREA, give_order, ORDER_GUARD | IN_BOX,
       "Has a char guard the middle of a box.");
OPCODE(SET_CHAR_OBJ_FLEE_CHAR_ON_FOOT_ALWAYS, give_order, ORDER_FLEE_ALWAYS,
       "Has a char run straight away from somebody, for good.");
ALSO(SET_CHAR_OBJ_FLEE_PLAYER_ON_FOOT_ALWAYS);
OPCODE(SET_CHAR_OBJ_FLEE_CHAR_ON_FOOT_TILL_SAFE, give_order, ORDER_FLEE_FAR,
       "Has a char run straight away from somebody, for 6 s and until he is 30 away.");
ALSO(SET_CHAR_OBJ_FLEE_PLAYER_ON_FOOT_TILL_SAFE);
OPCODE(SET_CHAR_OBJ_FLEE_ON_FOOT_TILL_SAFE, give_order, ORDER_FLEE_FAR,
       "Has a char run 30 away from where he stands.");
OPCODE(SET_CHAR_OBJ_FLEE_CAR, give_order, ORDER_FLEE,
       "Has a char get out, and run away from a vehicle for 6 s.");

/* ---- Routes ---- */

OPCODE(SET_CHAR_OBJ_FOLLOW_ROUTE, give_order, ORDER_ROUTE,
       "Has a char walk a route. At its end, mode 2 turns back, 3 starts again, and others stop.",
       .related = "ADD_ROUTE_POINT SET_CHAR_RUNNING");

STAGE_OPCODE(ADD_ROUTE_POINT, "Adds a point to the end of the route with this number.") {
  if (stage->route_point_count == MAX_ROUTE_POINTS)
    return FAULT(c->error, "pool-full",
                 "there is room for %d points in all routes; use REMOVE_ROUTE", MAX_ROUTE_POINTS);
  stage->route_points[stage->route_point_count++] = (waypoint){v[1].f, v[2].f, (int16_t)v[0].i};
  return true;
}

STAGE_COMMAND(REMOVE_ROUTE, "Deletes a route. Whoever is following it stops.") {
  waypoint *points = stage->route_points;
  int kept = 0;
  for (int i = 0; i < stage->route_point_count; i++)
    if (points[i].route != (int16_t)v[0].i) points[kept++] = points[i];
  stage->route_point_count = kept;
}

/* ---- About orders ---- */

STAGE_COMMAND(SET_ALL_OCCUPANTS_OF_CAR_LEAVE_CAR, "Has everybody in a vehicle get out.") {
  EACH_ENTITY(who, stage, ENTITY_CHAR)
    if (who->car == it->handle) stage_order(stage, who, (entity_order){ORDER_LEAVE, true});
}

ASKS(IS_CHAR_OBJECTIVE_PASSED, (it->flags & ORDER_DONE),
     "True once a char has arrived, got in or destroyed his target car, until his next order.",
     .traps = "Leaving a car, waiting, guarding, fleeing and killing never make it true.");

ASKS(IS_CHAR_OBJ_NO_OBJ, !it->order.kind || !it->order.is_objective,
     "True if a char has no order, or has carried it out.",
     .traps = "An order to go to a char never ends.");

STAGE_COMMAND(SET_CHAR_RUNNING, "Says whether a char runs or walks on his present way.",
              .traps = "The next order to walk or to run undoes it.") {
  if (it->order.kind != ORDER_TRAVEL) it->order.speed = 0;
  entity_set_flag(it, RUNS, v[1].i);
}

SETS(SET_CHAR_WAIT_STATE, it->order.resumes = v[1].i ? frame_after(stage, v[2].i) : 0,
     "Has a char pause for some ms, unless the state is 0. In dodo a new order ends the pause.");
SETS(CLEAR_CHAR_WAIT_STATE, it->order.resumes = 0, "Ends a char's pause.");

DOES(CHAR_LOOK_AT_CHAR_ALWAYS, it->extra.is_looking = true, "Has him keep looking at somebody.",
     .traps = "A stale target crashes, unless an earlier look is still going on.");
ALSO(CHAR_LOOK_AT_PLAYER_ALWAYS, PLAYER_LOOK_AT_CHAR_ALWAYS);
DOES(STOP_CHAR_LOOKING, it->extra.is_looking = false, "Ends his look.");
ALSO(STOP_PLAYER_LOOKING);

/* ---- Groups ---- */

DOES(SET_PLAYER_AS_LEADER, stage_follow(stage, it, other),
     "Has a char follow a leader, into and out of vehicles. An idle leader overrides his order.",
     .traps = "Over 30 away he leaves the group; in Vice City he only waits.",
     .related = "IS_CHAR_IN_PLAYERS_GROUP");
ALSO(SET_CHAR_AS_LEADER);

STAGE_COMMAND(LEAVE_GROUP, "Has a char stop following his leader, and cancels his order.") {
  if (it->leader != NO_HANDLE) stage_order(stage, it, (entity_order){ORDER_NONE});
  stage_follow(stage, it, NULL);
}

/* A stale handle counts as no leader, so the test is true for a char who has none. */
ASKS(IS_CHAR_IN_PLAYERS_GROUP,
     stage_find(stage, ENTITY_CHAR, it->leader) == other && !(it->flags & IS_WAITING),
     "True if a char is following this leader.");
ALSO(IS_CHAR_IN_CHARS_GROUP);

STAGE_OPCODE(GET_NUMBER_OF_FOLLOWERS, "Gives how many follow a char.") {
  int32_t count = 0;
  EACH_ENTITY(who, stage, ENTITY_CHAR) count += it && who->leader == it->handle;
  return give_int(c, count);
}
