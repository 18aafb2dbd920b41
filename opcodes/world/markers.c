/* What a script sets out for the player: pickups, blips, spheres and fires. */
#include "opcodes/world/shared.h"

/* ---- Pickups ---- */

static bool add_pickup(stage_call *c, int32_t model, pickup_type type, int32_t amount) {
  entity like = {point_at(c->v + first_float(c)), .model = model, .kind = ENTITY_PICKUP,
                 .type = type, .amount = amount};
  entity_set_flag(&like, ANY_HEIGHT, means_ground(like.at));
  char name[MODEL_NAME_SIZE + 1];
  int32_t handle;
  if (!resolve_height(c, &like.at, means_ground(like.at) ? 0.5 : 0) ||
      !stage_add_pickup(c->stage, like, model_name(c->game, model, name) ? name : NULL, &handle,
                        c->error))
    return false;
  bool gives_handle = c->call->op->operands[c->call->count - 1].is_written; /* not for a mine */
  return !gives_handle || give_int(c, handle);
}

/* GTA III lacks the long timed type, so its later numbers are one less, and it has no property. */
static bool create_pickup(stage_call *c) {
  int32_t id, type = c->v[1].i, rounds = first_float(c) > 2 ? c->v[2].i : 0;
  if (type < 1 || type >= (is_vc(c->stage) ? PICKUP_TYPES : PICKUP_SLOW_STREET)) type = PICKUP_NONE;
  if (!is_vc(c->stage) && type > PICKUP_TIMED) type++;
  return model_id(c, c->v[0].i, &id) && add_pickup(c, c->v[0].i, (pickup_type)type, rounds);
}

OPCODE(CREATE_PICKUP, create_pickup, 0,
       "Makes a pickup, or gives -1 if there is no room. Kind 1 is for sale, 2 comes back after 30 "
       "seconds, and 3 can be taken once.",
       .traps = "The end of a mission does not remove it.",
       .related = "HAS_PICKUP_BEEN_COLLECTED REMOVE_PICKUP");
OPCODE(CREATE_PICKUP_WITH_AMMO, create_pickup, 0, "Makes a pickup of a weapon with so many rounds.",
       .related = "CREATE_PICKUP");

/* A pickup whose model the game chooses. Any integer after the point is its worth. */
static bool create_special(stage_call *c) {
  bool has_worth = c->call->op->kinds[3] == KIND_INT;
  return add_pickup(c, -1, (pickup_type)c->variant, has_worth ? c->v[3].i : 0);
}

OPCODE(CREATE_MONEY_PICKUP, create_special, PICKUP_MONEY,
       "Drops money, which lasts for 30 seconds.");
OPCODE(CREATE_COLLECTABLE1, create_special, PICKUP_HIDDEN_PACKAGE, "Makes a hidden package.");
OPCODE(DROP_MINE, create_special, PICKUP_MINE,
       "Makes a mine. In dodo it takes a pickup's slot, and never goes off.");
OPCODE(DROP_NAUTICAL_MINE, create_special, PICKUP_SEA_MINE,
       "Makes a sea mine. In dodo it takes a pickup's slot, and never goes off.");
OPCODE(CREATE_CLOTHES_PICKUP, create_special, PICKUP_STREET, "Makes a pickup of an outfit.");
OPCODE(CREATE_PROTECTION_PICKUP, create_special, PICKUP_INCOME,
       "Makes the pickup of a property's income.");
OPCODE(CREATE_LOCKED_PROPERTY_PICKUP, create_special, PICKUP_LOCKED_PROPERTY,
       "Marks a property that cannot be bought yet.");
OPCODE(CREATE_FORSALE_PROPERTY_PICKUP, create_special, PICKUP_FOR_SALE,
       "Marks a property that is for sale.");

STAGE_OPCODE(
    CREATE_FLOATING_PACKAGE,
    "Drops a package, which falls to the water and can then be taken, but only by a vehicle.",
    .related = "FIND_DROP_OFF_PLANE_COORDINATES HAS_PICKUP_BEEN_COLLECTED",
    .lua = "local package = game.op.create_floating_package(700, -400, 80)\ngame:wait(3000)\n"
           "assert(game:entity(\"pickup\", package).z == 0)",
    .sasm = "CREATE_FLOATING_PACKAGE 700.0 -400.0 80.0 $package") {
  if (!add_pickup(c, -1, PICKUP_FLOATING, 0)) return false;
  world_emit(c->game->world, &(dodo_event){DODO_EVENT_PACKAGE, .index = v[3].i, .at = point_at(v)});
  return true;
}

STAGE_OPCODE(
    HAS_PICKUP_BEEN_COLLECTED, "True, once, after the player has taken a pickup.",
    .traps = "Asking uses the answer up, even inside an ANDOR that fails: keep it in a variable. "
             "It is true for the handle 0. Only the last 20 are remembered.",
    .related = "CREATE_PICKUP",
    .lua = "local bat = game.op.create_pickup(172, 3, 0, 0, 0)\ngame:step()\n"
           "assert(game.op.has_pickup_been_collected(bat))\n"
           "assert(not game.op.has_pickup_been_collected(bat))") {
  for (int32_t *entry = stage->collected; entry < stage->collected + MAX_COLLECTED; entry++) {
    if (*entry != v[0].i) continue;
    if (!*entry)
      WARN(c, "pickup-zero",
           "the handle is 0, as in a variable that was never set, and the game says true for that");
    *entry = 0;
    return give_truth(c, true);
  }
  return true;
}

STAGE_OPCODE(IS_ANY_PICKUP_AT_COORDS, "True if a pickup is within 0.5 of a point.") {
  EACH_ENTITY(pickup, stage, ENTITY_PICKUP)
    if (point_distance(pickup->at, point_at(v)) < 0.5) return give_truth(c, true);
  return true;
}

/* ---- Blips, spheres and fires ---- */

/* A variant is an entity_kind. LASTING marks a blip that a mission may leave for the next one. */
enum { KIND_MASK = 15, LASTING = 16 };

static bool add_marker(stage_call *c) {
  entity like = {.model = -1, .kind = c->variant & KIND_MASK, .marks = id_of(c->it)};
  if (c->variant == ENTITY_BLIP) like.extra.mission = running_mission(c->call);
  if (!c->is_stale) like.at = c->it ? c->it->at : point_at(c->v);
  if (!c->it && !resolve_height(c, &like.at, 0)) return false;
  entity *made = stage_create(c->stage, like, c->error);
  return made && give_handle(c, made);
}

OPCODE(ADD_BLIP_FOR_CHAR, add_marker, ENTITY_BLIP,
       "Puts a blip on the radar, until REMOVE_BLIP or until its entity is removed.",
       .traps = "Death leaves it there, and so does the end of the mission.",
       .related = "REMOVE_BLIP");
ALSO(ADD_BLIP_FOR_CAR, ADD_BLIP_FOR_OBJECT, ADD_BLIP_FOR_PICKUP, ADD_BLIP_FOR_COORD,
     ADD_BLIP_FOR_CHAR_OLD, ADD_BLIP_FOR_CAR_OLD, ADD_BLIP_FOR_OBJECT_OLD, ADD_BLIP_FOR_PICKUP_OLD,
     ADD_BLIP_FOR_COORD_OLD, ADD_SPRITE_BLIP_FOR_CHAR, ADD_SPRITE_BLIP_FOR_CAR,
     ADD_SPRITE_BLIP_FOR_OBJECT);
OPCODE(ADD_BLIP_FOR_CONTACT_POINT, add_marker, ENTITY_BLIP | LASTING,
       "Puts a landmark on the radar, until REMOVE_BLIP. It may outlast its mission.");
ALSO(ADD_SPRITE_BLIP_FOR_CONTACT_POINT, ADD_SPRITE_BLIP_FOR_COORD, ADD_SPRITE_BLIP_FOR_PICKUP,
     ADD_SHORT_RANGE_SPRITE_BLIP_FOR_COORD, ADD_SHORT_RANGE_SPRITE_BLIP_FOR_CONTACT_POINT);
OPCODE(ADD_SPHERE, add_marker, ENTITY_SPHERE,
       "Shows a marker on the ground, until REMOVE_SPHERE. There is room for 16.");
OPCODE(START_SCRIPT_FIRE, add_marker, ENTITY_FIRE,
       "Starts a fire, which keeps its slot until REMOVE_SCRIPT_FIRE.");
ALSO(START_CHAR_FIRE, START_CAR_FIRE);

/* ---- The city's fixtures ---- */

static bool number_fixture(stage_call *c) {
  int32_t *count = &c->stage->opcodes.fixtures[c->variant];
  give_int(c, *count);
  *count += *count < INT32_MAX;
  return true;
}

#define NUMBERED " dodo only numbers them from 0, so that an assumption can tell them apart."

OPCODE(GRAB_PHONE, number_fixture, PHONES, "Claims the nearest payphone." NUMBERED);
OPCODE(CREATE_CAR_GENERATOR, number_fixture, CAR_GENERATORS,
       "Marks where a parked car appears." NUMBERED);
OPCODE(INITIALISE_OBJECT_PATH, number_fixture, OBJECT_PATHS, "Loads a path for objects." NUMBERED);
