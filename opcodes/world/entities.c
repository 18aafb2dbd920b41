/* Chars, cars and objects: making and removing them, and where they are and face. */
#include "opcodes/world/shared.h"

/* ---- Making and removing ---- */

/* How far above an opcode's z a thing's centre comes. */
static const double lifts[] = {[ENTITY_CHAR] = 1, [ENTITY_CAR] = 0.5, [ENTITY_OBJECT] = 0};

void claim_entity(stage_call *c, entity *it) {
  it->extra.mission = running_mission(c->call);
  if (!stage_own(c->stage, it, in_mission_thread(c->call)))
    WARN(c, "cleanup-full",
         "the clean-up list has room for %d, so MISSION_HAS_FINISHED will not release this %s",
         MAX_CLEANUP, entity_kind_names[it->kind]);
}

bool resolve_height(stage_call *c, dodo_point *at, double lift) {
  const dodo_options *options = c->stage->options;
  if (means_ground(*at)) {
    at->z = options->ground;
    if (options->ground_at && !options->ground_at(options->user, at->x, at->y, &at->z, c->error))
      return false;
    if (!(fabs(at->z) <= MAX_COORDINATE)) at->z = 0;
  }
  at->z += lift;
  return true;
}

/* Removes the released chars and cars that lie under a char or a car that has just been placed. */
static void make_room(game_stage *stage, entity *placed) {
  enum { RADIUS = 2 };
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_CAR && placed->kind != ENTITY_OBJECT; kind++)
    EACH_ENTITY(it, stage, kind)
      if (it != stage_carrier(stage, placed) && stage_is_removable(stage, it) &&
          point_map_distance(it->at, placed->at) < RADIUS)
        stage_remove(stage, it, GONE_CLEARED);
}

entity *create_entity(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type,
                      dodo_point at) {
  entity like = {at, .model = model, .kind = kind, .type = ped_type};
  entity *it = model_fits(c, kind, model, ped_type) ? stage_create(c->stage, like, c->error) : NULL;
  if (it) claim_entity(c, it);
  return it;
}

entity *create_at(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type, dodo_point at) {
  bool on_ground = means_ground(at);
  if (!resolve_height(c, &at, lifts[kind])) return NULL;
  entity *it = create_entity(c, kind, model, ped_type, at);
  if (it) entity_set_flag(it, ANY_HEIGHT, on_ground);
  if (it) make_room(c->stage, it);
  return it;
}

/* The model comes just before the point, and a char's ped type before that. A random char has
 * neither. */
static bool create(stage_call *c) {
  int x = first_float(c);
  entity *it = create_at(c, (entity_kind)c->variant, x ? c->v[x - 1].i : PASSER_BY_MODEL,
                         x == 2 ? c->v[0].i : PASSER_BY_TYPE, point_at(c->v + x));
  return it && give_handle(c, it);
}

#define GROUND "A z of -100 or less means the ground."

OPCODE(CREATE_CHAR, create, ENTITY_CHAR, "Makes a char with 100 health, 1 above the point.",
       .traps = GROUND " His model has to be loaded.", .related = "REQUEST_MODEL IS_CHAR_DEAD",
       .lua = "assert(game:entity(\"char\", game.op.create_char(4, 7, 10, 20, 5)).z == 6)",
       .sasm = "CREATE_CHAR 4 7 10.0 20.0 5.0 $man");
OPCODE(CREATE_RANDOM_CHAR, create, ENTITY_CHAR, "Makes a passer-by, whom dodo gives model 7.");
OPCODE(CREATE_CAR, create, ENTITY_CAR, "Makes a vehicle with 1000 health, 0.5 above the point.",
       .traps = GROUND " Its model has to be loaded. The game removes a wreck after a minute, even "
                       "a script's, so ask IS_CAR_DEAD after every WAIT.",
       .related = "REQUEST_MODEL IS_CAR_DEAD");
OPCODE(CREATE_OBJECT, create, ENTITY_OBJECT, "Makes an object at a point.", .traps = GROUND);
ALSO(CREATE_OBJECT_NO_OFFSET);

static bool delete_entity(stage_call *c) {
  /* Missions often remove a pickup that they never made. Only while there is one in the slot that
   * the handle 0 points at could that be mistaken for it. */
  if (c->call->op->operands->type == DODO_OPERAND_PICKUP && !c->v[0].i &&
      stage_in_slot(c->stage, ENTITY_PICKUP, c->stage->pools[ENTITY_PICKUP].start))
    WARN(c, "pickup-zero",
         "the handle is 0, as in a variable that was never set, so no pickup is removed");
  if (!c->it) return true;
  if (c->it == stage_car_of(c->stage, stage_player(c->stage)))
    WARN(c, "player-car-deleted", "the player is in %s, and is wasted with it",
         stage_name(c->stage, c->it).text);
  stage_remove(c->stage, c->it, GONE_DELETED);
  return true;
}

OPCODE(DELETE_CHAR, delete_entity, 0, "Removes it at once. A stale handle does nothing.");
ALSO(DELETE_OBJECT, REMOVE_PICKUP, REMOVE_BLIP, REMOVE_SPHERE, REMOVE_SCRIPT_FIRE);
OPCODE(DELETE_CAR, delete_entity, 0,
       "Removes a vehicle at once. Its occupants die, the player too.");

DOES(MARK_CHAR_AS_NO_LONGER_NEEDED, stage_release(stage, it),
     "Releases it: the handle stays good until the game removes it, once the player is far away.");
ALSO(MARK_CAR_AS_NO_LONGER_NEEDED, MARK_OBJECT_AS_NO_LONGER_NEEDED);

STAGE_OPCODE(
    REMOVE_CHAR_ELEGANTLY,
    "Deletes a char who is in a vehicle, and releases one on foot, who fades out in 1 s.") {
  if (!it || it->car != NO_HANDLE) return delete_entity(c);
  int64_t gone = frame_after(stage, 1000);
  stage_release(stage, it);
  if (!it->due || gone < it->due) it->due = gone;
  stage_wake(stage);
  return true;
}

void keep_after_mission(game_stage *stage, entity *it) {
  if (it->flags & IS_OWNED) stage_own(stage, it, false);
  it->extra.mission = 0;
}

DOES(DONT_REMOVE_CHAR, keep_after_mission(stage, it),
     "Takes it off the clean-up list, so it outlasts the mission.");
ALSO(DONT_REMOVE_CAR, DONT_REMOVE_OBJECT);

DOES(CLEAR_AREA, stage_clear_area(stage, point_at(v), v[3].f, v[4].i),
     "Removes what no script owns from a circle, and ends the fires and explosions there.",
     .traps =
         "Vehicles there get at least 300 health. Vice City also removes money and 20 s pickups.");

static void clear_box(game_stage *stage, entity_kind kind, const dodo_value *box) {
  EACH_ENTITY(it, stage, kind)
    if (stage_is_removable(stage, it) && is_in_box(it, box, 3))
      stage_remove(stage, it, GONE_CLEARED);
}

DOES(CLEAR_AREA_OF_CARS, clear_box(stage, ENTITY_CAR, v),
     "Removes the cars in a box that no script owns.");
DOES(CLEAR_AREA_OF_CHARS, clear_box(stage, ENTITY_CHAR, v),
     "Removes the chars in a box that no script owns.");

ASKS(DOES_CHAR_EXIST, it, "True if the handle is not stale, be its owner dead or alive.");
ALSO(DOES_OBJECT_EXIST);

/* ---- Places and headings ---- */

TRIES(GET_PLAYER_COORDINATES, give_point(v + 1, it->at),
      "Gives the place of its centre. An occupant is at his vehicle's.");
ALSO(GET_CHAR_COORDINATES, GET_CAR_COORDINATES, GET_OBJECT_COORDINATES,
     GET_DEAD_CHAR_PICKUP_COORDS);

enum { WITH_VEHICLE, ON_FOOT };

/* In Vice City, a leader who is placed on foot brings those who are following him on foot. */
static bool set_place(stage_call *c) {
  entity *it = c->it, *car = stage_car_of(c->stage, it);
  dodo_point at = point_at(c->v + 1);
  bool on_ground = means_ground(at);
  if (!resolve_height(c, &at, lifts[car && c->variant == WITH_VEHICLE ? ENTITY_CAR : it->kind]))
    return false;
  if (car && c->variant == ON_FOOT) {
    if (it->seat == DRIVER) stage_car(c->stage, car)->cruise = 0;
    stage_unseat(c->stage, it);
  }
  if (!car && it->kind == ENTITY_CHAR && is_vc(c->stage))
    EACH_ENTITY(who, c->stage, ENTITY_CHAR)
      if (who->leader == it->handle && who->car == NO_HANDLE && !(who->flags & IS_WAITING))
        stage_place(c->stage, who, at, on_ground);
  stage_place(c->stage, it, at, on_ground);
  make_room(c->stage, it);
  return true;
}

OPCODE(SET_PLAYER_COORDINATES, set_place, WITH_VEHICLE,
       "Puts him 1 above a point, or the whole vehicle that he is in.", .traps = GROUND);
ALSO(SET_CHAR_COORDINATES);
OPCODE(SET_CAR_COORDINATES, set_place, WITH_VEHICLE, "Puts a vehicle 0.5 above a point.",
       .traps = GROUND);
OPCODE(SET_OBJECT_COORDINATES, set_place, WITH_VEHICLE, "Puts an object at a point.",
       .traps = GROUND);
OPCODE(WARP_PLAYER_FROM_CAR_TO_COORD, set_place, ON_FOOT, "Puts him on foot, 1 above a point.",
       .traps = GROUND " A vehicle that he was driving stops, and gets the cruise speed 0.");
ALSO(WARP_CHAR_FROM_CAR_TO_COORD);

STAGE_OPCODE(GET_GROUND_Z_FOR_3D_COORD, "Gives the height of the ground under a point.",
             .traps = "Unless another is assumed, dodo gives that of the option ground.") {
  dodo_point at = {v[0].f, v[1].f, -INFINITY};
  if (!call_outside(c->call, c->error)) return false;
  return call_assumed(c->call) || (resolve_height(c, &at, 0) && give_float(c, at.z));
}

static bool create_player(stage_call *c) {
  if (!call_check_player(c->v[0].i, c->error)) return false;
  c->it = stage_player(c->stage);
  return set_place(c) && give_int(c, 0);
}

OPCODE(CREATE_PLAYER, create_player, ON_FOOT, "Puts the player 1 above a point, and gives 0.",
       .traps = "In dodo he exists from the start, at 0, 0, 0.", .related = "GET_PLAYER_CHAR");

TRIES(GET_OFFSET_FROM_CHAR_IN_WORLD_COORDS, give_point(v + 4, offset_from(it, point_at(v + 1))),
      "Gives the point that is so far to its right, ahead of it and above it.");
ALSO(GET_OFFSET_FROM_CAR_IN_WORLD_COORDS, GET_OFFSET_FROM_OBJECT_IN_WORLD_COORDS);

DOES(PLACE_OBJECT_RELATIVE_TO_CAR,
     stage_place(stage, it, offset_from(other, point_at(v + 2)), (other->flags & ANY_HEIGHT)),
     "Puts an object so far to the right of another thing, ahead of it and above it.");
ALSO(PLACE_OBJECT_RELATIVE_TO_OBJECT);

STAGE_OPCODE(
    ATTACH_CHAR_TO_CAR,
    "Fixes a char so far to the right of something, ahead of it and above it, and lends him a "
    "weapon with 30000 rounds. Directions 0 to 3 are ahead, left, behind and right.",
    .traps = "It is ignored for a char in a vehicle. He cannot walk, and obeys only orders to "
             "kill or destroy.",
    .related = "DETACH_CHAR_FROM_CAR") {
  if (!other || it->car != NO_HANDLE || it->flags & IS_DEAD) return true;
  attachment *fixed = &stage_char(stage, it)->attached;
  if (!inventory_lend(stage, it, v[7].i, &fixed->loan, c->error)) return false;
  *fixed = (attachment){id_of(other), point_at(v + 2), .facing = 90.0F * (float)(v[5].i & 3),
                        .arc = fmaxf(v[6].f, 0), .loan = fixed->loan};
  it->flags |= IS_ATTACHED;
  if (it->order.kind < ORDER_KILL) it->order.kind = ORDER_NONE;
  stage_char(stage, it)->next_order.kind = ORDER_NONE;
  move_with_holder(stage, it);
  stage_wake(stage);
  return true;
}
ALSO(ATTACH_CHAR_TO_OBJECT);

DOES(DETACH_CHAR_FROM_CAR, stage_detach(stage, it),
     "Leaves an attached char where he is, empties the lent weapon, and gives back his own.");
OPCODE(FREEZE_CAR_POSITION, set_flags, IS_FROZEN,
       "Says whether it is pinned, so that no order moves it.");
ALSO(FREEZE_CHAR_POSITION, FREEZE_OBJECT_POSITION, FREEZE_CAR_POSITION_AND_DONT_LOAD_COLLISION);

GIVES(GET_PLAYER_HEADING, it->heading,
      "Gives its heading in degrees anticlockwise from north: from -180, or in Vice City from 0.");
ALSO(GET_CHAR_HEADING, GET_CAR_HEADING, GET_OBJECT_HEADING);

DOES(SET_PLAYER_HEADING, stage_turn(stage, it, v[1].f),
     "Sets its heading in degrees anticlockwise from north. An occupant does not turn.");
ALSO(SET_CHAR_HEADING, SET_CAR_HEADING, SET_OBJECT_HEADING);
DOES(SET_OBJECT_ROTATION, stage_turn(stage, it, v[3].f),
     "Sets an object's heading to the last angle.");

DOES(SET_HELI_ORIENTATION, (it->flags |= KEEPS_HEADING, stage_turn(stage, it, v[1].f)),
     "Turns a helicopter at once to a heading, which it keeps as it flies.");
DOES(CLEAR_HELI_ORIENTATION, it->flags &= ~KEEPS_HEADING,
     "Lets a helicopter face the way that it flies.");

STAGE_COMMAND(TURN_CHAR_TO_FACE_COORD, "Turns it at once to face a point or somebody.") {
  dodo_point at = other ? other->at : (dodo_point){v[1].f, v[2].f, 0};
  stage_turn(stage, it, heading_towards(at.x - it->at.x, at.y - it->at.y));
}
ALSO(TURN_PLAYER_TO_FACE_COORD, TURN_CAR_TO_FACE_COORD, TURN_CHAR_TO_FACE_CHAR,
     TURN_CHAR_TO_FACE_PLAYER, TURN_PLAYER_TO_FACE_CHAR);

GIVES(GET_CAR_FORWARD_X, heading_direction(it->heading).x,
      "Gives the x of the way that a vehicle faces.");
GIVES(GET_CAR_FORWARD_Y, heading_direction(it->heading).y,
      "Gives the y of the way that a vehicle faces.");

static float approach(float from, float to, float most) {
  return fabsf(to - from) <= most ? to : from + (to < from ? -most : most);
}

STAGE_OPCODE(
    SLIDE_OBJECT,
    "Moves an object towards a point by at most a step on each axis. True once it is there.") {
  const dodo_value *to = v + 1, *most = v + 4;
  dodo_point at = {approach((float)it->at.x, to[0].f, most[0].f),
                   approach((float)it->at.y, to[1].f, most[1].f),
                   approach((float)it->at.z, to[2].f, most[2].f)};
  stage_place(stage, it, at, false);
  return give_truth(c, at.x == to[0].f && at.y == to[1].f && at.z == to[2].f);
}

STAGE_OPCODE(
    ROTATE_OBJECT,
    "Turns an object the shorter way to a heading, by at most a step. True once it is there.") {
  float left = remainderf(v[1].f - it->heading, 360), turn = approach(0, left, v[2].f);
  stage_turn(stage, it, turn == left ? v[1].f : it->heading + turn);
  return give_truth(c, turn == left);
}

/* ---- Looks ---- */

enum { PED_TYPE_WOMAN = 5, PED_TYPE_PROSTITUTE = 20 };

ASKS(IS_CHAR_MODEL, it->model == v[1].i, "True if it has this model.");
ALSO(IS_CAR_MODEL);

GIVES(GET_CAR_MODEL, it->model, "Gives a vehicle's model.");

ASKS(IS_CHAR_MALE, it->type != PED_TYPE_WOMAN && it->type != PED_TYPE_PROSTITUTE,
     "True unless the char's ped type is 5 or 20.");

DOES(CHANGE_CAR_COLOUR,
     (it->extra.colours[0] = (uint8_t)v[1].i, it->extra.colours[1] = (uint8_t)v[2].i),
     "Sets a vehicle's two colours.");

DOES(GET_CAR_COLOURS, (v[1].i = it->extra.colours[0], v[2].i = it->extra.colours[1]),
     "Gives a vehicle's two colours, which dodo starts at 0.");

ASKS(IS_FIRST_CAR_COLOUR, it->extra.colours[0] == v[1].i,
     "True if this is the vehicle's first colour.");
ASKS(IS_SECOND_CAR_COLOUR, it->extra.colours[1] == v[1].i,
     "True if this is the vehicle's second colour.");
