/* Whether something is somewhere. Every test is of an entity's centre against a box, bounds
 * included, worked out in single precision as the game does. */
#include "opcodes/world/shared.h"

/* A variant is one shape, and any of these flags for what must also be true of the entity. */
enum { AROUND, BETWEEN, ANGLED, SHAPE_MASK = 3 };
enum { STOPPED = 4, DEAD = 8, SHOOTING = 16 };

static float coordinate(const entity *it, int axis) {
  return (float)(axis == 0 ? it->at.x : axis == 1 ? it->at.y : it->at.z);
}

static bool is_between(float value, float a, float b) {
  return (value >= a && value <= b) || (value >= b && value <= a);
}

/* dodo does not know the height of the ground, so what stands on it passes every test of z. */
static int known_axes(const entity *it, int axes) {
  return it && it->flags & ANY_HEIGHT ? 2 : axes;
}

bool is_in_box(const entity *it, const dodo_value *corners, int axes) {
  for (int axis = 0; axis < known_axes(it, axes); axis++)
    if (!is_between(coordinate(it, axis), corners[axis].f, corners[axes + axis].f)) return false;
  return true;
}

/* `v` is the box's centre and then its half-sizes, or just the half-sizes around `other`. */
static bool is_around(const entity *it, const entity *other, const dodo_value *v, int axes) {
  const dodo_value *half = other ? v : v + axes;
  for (int axis = 0; axis < known_axes(it, known_axes(other, axes)); axis++) {
    float centre = other ? coordinate(other, axis) : v[axis].f, at = coordinate(it, axis);
    if (!(at >= centre - half[axis].f && at <= centre + half[axis].f)) return false;
  }
  return half[axes - 1].f >= 0; /* a negative size never matches, even where z is not tested */
}

/* The two points are the ends of one side, and the width goes to the left of it. */
static bool is_in_angled(const entity *it, const dodo_value *v, int axes) {
  const dodo_value *end = v + axes;
  double dx = (double)end[0].f - v[0].f, dy = (double)end[1].f - v[1].f, width = end[axes].f;
  double x = (double)coordinate(it, 0) - v[0].f, y = (double)coordinate(it, 1) - v[1].f;
  double length = sqrt(dx * dx + dy * dy);
  if (length == 0 || width == 0) return false;
  return is_between((float)((x * dx + y * dy) / length), 0, (float)length) &&
         is_between((float)((y * dx - x * dy) / length), 0, (float)width) &&
         (known_axes(it, axes) == 2 || is_between(coordinate(it, 2), v[2].f, end[2].f));
}

/* The catalogue says which opcodes are true only of somebody on foot, or only in a vehicle. */
static bool travels_as_asked(const stage_call *c) {
  return !(c->call->op->flags & (c->it->car == NO_HANDLE ? OP_IN_CAR : OP_ON_FOOT));
}

/* The operands are one or two handles, the numbers, and whether to draw a marker. */
static bool locate(stage_call *c) {
  const dodo_value *v = c->v + (c->other ? 2 : 1);
  int shape = c->variant & SHAPE_MASK,
      axes = c->other ? c->call->count - 3 : (c->call->count - 2) / 2;
  bool inside = shape == AROUND    ? is_around(c->it, c->other, v, axes)
                : shape == BETWEEN ? is_in_box(c->it, v, axes)
                                   : is_in_angled(c->it, v, axes);
  return give_truth(c, inside && travels_as_asked(c) &&
                           (!(c->variant & STOPPED) || is_stopped(c->stage, c->it)) &&
                           (!(c->variant & DEAD) || c->it->flags & IS_DEAD) &&
                           (!(c->variant & SHOOTING) || stage_is_shooting(c->stage, c->it)));
}

#define NEAR "in the box that reaches so far each way from a point, or from the second entity."
#define MEANS " The ON_FOOT and IN_CAR forms also ask that of him."
#define BOX_TRAPS \
  "It is a box, bounds included, and never a circle. 2D ignores z. The last operand only draws a " \
  "marker. The dead count too."
#define BOX "in the box with these two opposite corners."
#define ANGLED_BOX \
  "in the rectangle that lies to the left of the line from the first point to the second."

OPCODE(LOCATE_PLAYER_ANY_MEANS_2D, locate, AROUND, "True if it is " NEAR MEANS, .traps = BOX_TRAPS);
ALSO(LOCATE_PLAYER_ANY_MEANS_CHAR_2D, LOCATE_CHAR_ANY_MEANS_2D, LOCATE_CHAR_ANY_MEANS_CHAR_2D,
     LOCATE_PLAYER_ANY_MEANS_3D, LOCATE_PLAYER_ANY_MEANS_CHAR_3D, LOCATE_CHAR_ANY_MEANS_3D,
     LOCATE_CHAR_ANY_MEANS_CHAR_3D, LOCATE_CAR_2D, LOCATE_CAR_3D, LOCATE_PLAYER_ANY_MEANS_CAR_2D,
     LOCATE_PLAYER_ANY_MEANS_CAR_3D, LOCATE_CHAR_ANY_MEANS_CAR_2D, LOCATE_CHAR_ANY_MEANS_CAR_3D,
     LOCATE_CHAR_ANY_MEANS_OBJECT_2D, LOCATE_CHAR_ANY_MEANS_OBJECT_3D, LOCATE_OBJECT_2D,
     LOCATE_OBJECT_3D, LOCATE_PLAYER_ON_FOOT_2D, LOCATE_PLAYER_ON_FOOT_CHAR_2D,
     LOCATE_CHAR_ON_FOOT_2D, LOCATE_CHAR_ON_FOOT_CHAR_2D, LOCATE_PLAYER_ON_FOOT_3D,
     LOCATE_PLAYER_ON_FOOT_CHAR_3D, LOCATE_CHAR_ON_FOOT_3D, LOCATE_CHAR_ON_FOOT_CHAR_3D,
     LOCATE_PLAYER_ON_FOOT_CAR_2D, LOCATE_PLAYER_ON_FOOT_CAR_3D, LOCATE_CHAR_ON_FOOT_CAR_2D,
     LOCATE_CHAR_ON_FOOT_CAR_3D, LOCATE_CHAR_ON_FOOT_OBJECT_2D, LOCATE_CHAR_ON_FOOT_OBJECT_3D,
     LOCATE_PLAYER_IN_CAR_2D, LOCATE_PLAYER_IN_CAR_CHAR_2D, LOCATE_CHAR_IN_CAR_2D,
     LOCATE_CHAR_IN_CAR_CHAR_2D, LOCATE_PLAYER_IN_CAR_3D, LOCATE_PLAYER_IN_CAR_CHAR_3D,
     LOCATE_CHAR_IN_CAR_3D, LOCATE_CHAR_IN_CAR_CHAR_3D, LOCATE_PLAYER_IN_CAR_CAR_2D,
     LOCATE_PLAYER_IN_CAR_CAR_3D, LOCATE_CHAR_IN_CAR_CAR_2D, LOCATE_CHAR_IN_CAR_CAR_3D,
     LOCATE_CHAR_IN_CAR_OBJECT_2D, LOCATE_CHAR_IN_CAR_OBJECT_3D);
OPCODE(LOCATE_STOPPED_PLAYER_ANY_MEANS_2D, locate, AROUND | STOPPED,
       "True if it is stopped, " NEAR MEANS);
ALSO(LOCATE_STOPPED_CHAR_ANY_MEANS_2D, LOCATE_STOPPED_PLAYER_ANY_MEANS_3D,
     LOCATE_STOPPED_CHAR_ANY_MEANS_3D, LOCATE_STOPPED_CAR_2D, LOCATE_STOPPED_CAR_3D,
     LOCATE_STOPPED_PLAYER_ON_FOOT_2D, LOCATE_STOPPED_CHAR_ON_FOOT_2D,
     LOCATE_STOPPED_PLAYER_ON_FOOT_3D, LOCATE_STOPPED_CHAR_ON_FOOT_3D,
     LOCATE_STOPPED_PLAYER_IN_CAR_2D, LOCATE_STOPPED_CHAR_IN_CAR_2D,
     LOCATE_STOPPED_PLAYER_IN_CAR_3D, LOCATE_STOPPED_CHAR_IN_CAR_3D);
OPCODE(IS_PLAYER_IN_AREA_2D, locate, BETWEEN, "True if it is " BOX MEANS, .traps = BOX_TRAPS);
ALSO(IS_PLAYER_IN_AREA_3D, IS_CHAR_IN_AREA_2D, IS_CHAR_IN_AREA_3D, IS_CAR_IN_AREA_2D,
     IS_CAR_IN_AREA_3D, IS_OBJECT_IN_AREA_2D, IS_OBJECT_IN_AREA_3D, IS_PLAYER_IN_AREA_ON_FOOT_2D,
     IS_PLAYER_IN_AREA_ON_FOOT_3D, IS_CHAR_IN_AREA_ON_FOOT_2D, IS_CHAR_IN_AREA_ON_FOOT_3D,
     IS_PLAYER_IN_AREA_IN_CAR_2D, IS_PLAYER_IN_AREA_IN_CAR_3D, IS_CHAR_IN_AREA_IN_CAR_2D,
     IS_CHAR_IN_AREA_IN_CAR_3D);
OPCODE(IS_CAR_DEAD_IN_AREA_2D, locate, BETWEEN | DEAD, "True if it is a wreck, " BOX);
ALSO(IS_CAR_DEAD_IN_AREA_3D);
OPCODE(IS_PLAYER_STOPPED_IN_AREA_2D, locate, BETWEEN | STOPPED,
       "True if it is stopped, " BOX MEANS);
ALSO(IS_PLAYER_STOPPED_IN_AREA_3D, IS_CHAR_STOPPED_IN_AREA_2D, IS_CHAR_STOPPED_IN_AREA_3D,
     IS_CAR_STOPPED_IN_AREA_2D, IS_CAR_STOPPED_IN_AREA_3D, IS_PLAYER_STOPPED_IN_AREA_ON_FOOT_2D,
     IS_PLAYER_STOPPED_IN_AREA_ON_FOOT_3D, IS_CHAR_STOPPED_IN_AREA_ON_FOOT_2D,
     IS_CHAR_STOPPED_IN_AREA_ON_FOOT_3D, IS_PLAYER_STOPPED_IN_AREA_IN_CAR_2D,
     IS_PLAYER_STOPPED_IN_AREA_IN_CAR_3D, IS_CHAR_STOPPED_IN_AREA_IN_CAR_2D,
     IS_CHAR_STOPPED_IN_AREA_IN_CAR_3D);
OPCODE(IS_PLAYER_SHOOTING_IN_AREA, locate, BETWEEN | SHOOTING, "True if he is firing, " BOX);
ALSO(IS_CHAR_SHOOTING_IN_AREA);
OPCODE(IS_PLAYER_IN_ANGLED_AREA_2D, locate, ANGLED, "True if it is " ANGLED_BOX MEANS,
       .traps = "A negative width goes to the right. Equal points, or no width, never match.");
ALSO(IS_PLAYER_IN_ANGLED_AREA_3D, IS_PLAYER_IN_ANGLED_AREA_ON_FOOT_2D,
     IS_PLAYER_IN_ANGLED_AREA_ON_FOOT_3D, IS_PLAYER_IN_ANGLED_AREA_IN_CAR_2D,
     IS_PLAYER_IN_ANGLED_AREA_IN_CAR_3D);
OPCODE(IS_PLAYER_STOPPED_IN_ANGLED_AREA_2D, locate, ANGLED | STOPPED,
       "True if it is stopped, " ANGLED_BOX MEANS);
ALSO(IS_PLAYER_STOPPED_IN_ANGLED_AREA_3D, IS_PLAYER_STOPPED_IN_ANGLED_AREA_ON_FOOT_2D,
     IS_PLAYER_STOPPED_IN_ANGLED_AREA_ON_FOOT_3D, IS_PLAYER_STOPPED_IN_ANGLED_AREA_IN_CAR_2D,
     IS_PLAYER_STOPPED_IN_ANGLED_AREA_IN_CAR_3D);

ASKS(IS_PLAYER_STOPPED, is_stopped(stage, it), "True if it did not move in the last frame.");
ALSO(IS_CHAR_STOPPED, IS_CAR_STOPPED);
ASKS(IS_PLAYER_ON_FOOT, it->car == NO_HANDLE && !is_entering(stage, it),
     "True if he is in no vehicle, and has no order to enter one.");
ALSO(IS_CHAR_ON_FOOT);
ASKS(IS_PLAYER_IN_ANY_CAR, it->car != NO_HANDLE, "True if he is in a vehicle of any kind.");
ALSO(IS_CHAR_IN_ANY_CAR);
ASKS(IS_PLAYER_SITTING_IN_ANY_CAR, it->car != NO_HANDLE && !is_told_to_leave(c),
     "True if he is in a vehicle; in Vice City, only until he is told to leave it.");
ALSO(IS_CHAR_SITTING_IN_ANY_CAR);
ASKS(IS_PLAYER_SHOOTING, stage_is_shooting(stage, it),
     "True if he has fired in this frame or the last.");
ALSO(IS_CHAR_SHOOTING);

static bool is_touching(stage_call *c) {
  float reach = c->it->car == NO_HANDLE ? 2 : 4;
  const dodo_value half[] = {{.f = reach}, {.f = reach}, {.f = reach}};
  return give_truth(c, c->other && travels_as_asked(c) && is_around(c->it, c->other, half, 3));
}

#define TOUCH "dodo has no shapes: touching is being within 2 on each axis, or 4 in a vehicle."

OPCODE(IS_PLAYER_TOUCHING_OBJECT, is_touching, 0, "True if he or his vehicle touches it.",
       .traps = TOUCH);
ALSO(IS_CHAR_TOUCHING_OBJECT, IS_PLAYER_TOUCHING_VEHICLE);
OPCODE(IS_PLAYER_TOUCHING_OBJECT_ON_FOOT, is_touching, 0,
       "True if he is on foot and touches the object.", .traps = TOUCH);
ALSO(IS_CHAR_TOUCHING_OBJECT_ON_FOOT);

/* `v` is a box's centre and then its half-sizes. dodo has no shapes, so a vehicle reaches 3 from
 * its centre and anything else 1. */
static bool reaches_into(stage_call *c, entity_kind kind, uint32_t flags, const dodo_value *v) {
  float reach = kind == ENTITY_CAR ? 3 : 1;
  const dodo_value grown[] = {
      v[0], v[1], v[2], {.f = v[3].f + reach}, {.f = v[4].f + reach}, {.f = v[5].f + reach}};
  EACH_ENTITY(it, c->stage, kind)
    if ((it->flags & flags) == flags && is_around(it, NULL, grown, 3)) return true;
  return false;
}

#define REACH "A vehicle reaches 3 from its centre in dodo, and anything else 1."

STAGE_OPCODE(
    IS_POINT_OBSCURED_BY_A_MISSION_ENTITY,
    "True if the player, or anything that a script owns, reaches into the box around a point.",
    .traps = REACH) {
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_OBJECT; kind++)
    c->call->result |= reaches_into(c, kind, IS_OWNED, v);
  return true;
}

STAGE_OPCODE(IS_AREA_OCCUPIED,
             "True if a vehicle, a char or an object, as chosen, reaches into a box.",
             .traps = REACH " There are no buildings or dummies.") {
  dodo_value box[6];
  for (int axis = 0; axis < 3; axis++) {
    box[axis].f = (v[axis].f + v[3 + axis].f) / 2;
    box[3 + axis].f = fabsf(v[axis].f - v[3 + axis].f) / 2;
  }
  return give_truth(c, (v[7].i && reaches_into(c, ENTITY_CAR, 0, box)) ||
                           (v[8].i && reaches_into(c, ENTITY_CHAR, 0, box)) ||
                           (v[9].i && reaches_into(c, ENTITY_OBJECT, 0, box)));
}

/* ---- Plain geometry ---- */

STAGE_OPCODE(GET_DISTANCE_BETWEEN_COORDS_2D, "Gives the distance between two points.") {
  int axes = c->call->count / 2;
  float sum = 0;
  for (int axis = 0; axis < axes; axis++) {
    float apart = v[axis].f - v[axes + axis].f;
    sum += apart * apart;
  }
  return give_float(c, sqrtf(sum));
}
ALSO(GET_DISTANCE_BETWEEN_COORDS_3D);

STAGE_OPCODE(GET_ANGLE_BETWEEN_2D_VECTORS, "Gives the angle, from 0 to 180 degrees.") {
  float apart = heading_towards(v[0].f, v[1].f) - heading_towards(v[2].f, v[3].f);
  return give_float(c, fabsf(remainderf(apart, 360)));
}

STAGE_OPCODE(DO_2D_RECTANGLES_COLLIDE, "True if two rectangles, each a centre and a size, meet.") {
  const dodo_value *a = v, *b = v + 4;
  return give_truth(c, 2 * fabsf(a[0].f - b[0].f) <= a[2].f + b[2].f &&
                           2 * fabsf(a[1].f - b[1].f) <= a[3].f + b[3].f);
}

#define FOOT 0.3048F

GIVES(CONVERT_METRES_TO_FEET, v[0].f / FOOT, "Gives a length in feet.");
GIVES(CONVERT_METRES_TO_FEET_INT, float_to_int((float)v[0].i / FOOT),
      "Gives a length in whole feet.");

/* ---- Zones ---- */

bool find_zone(stage_call *c, int file_index, const char *name, const zone **found) {
  zone_file *zones = &c->game->zones[file_index];
  const char *file = file_index == INFO_ZONES ? "info.zon"
                     : is_vc(c->stage)        ? "navig.zon"
                                              : "gta3.zon";
  if (zones->state == ZONES_UNREAD &&
      !zones_load(data_sources(c->game->data), file, zones, c->error))
    return false;
  *found = zones_find(zones, name);
  return true;
}

/* Without a zone file, or with an assumption, these are like any other outside opcode. */
static bool is_in_zone(stage_call *c) {
  const zone *it;
  if (!find_zone(c, c->variant, c->v[1].text, &it)) return false;
  if (c->game->zones[c->variant].state == ZONES_MISSING || call_assumed(c->call))
    return call_outside(c->call, c->error);
  if (!it) {
    WARN(c, "unknown-zone", "the zone file has no '%s', and the game would run the name as code",
         c->v[1].text);
    return true;
  }
  dodo_value box[COUNT(it->corners)];
  for (size_t i = 0; i < COUNT(box); i++) box[i].f = it->corners[i];
  return give_truth(
      c, c->it ? is_in_box(c->it, box, 3)
               : stage_explosion_in_box(c->stage, c->v[0].i, point_at(box), point_at(box + 3)));
}

#define ZONES \
  "dodo answers from the data folder's gta3.zon, or Vice City's navig.zon, if it is there."

OPCODE(IS_PLAYER_IN_ZONE, is_in_zone, NAMED_ZONES,
       "True if he is in the first zone with this name.", .traps = ZONES);
ALSO(IS_CHAR_IN_ZONE);
OPCODE(IS_EXPLOSION_IN_ZONE, is_in_zone, NAMED_ZONES,
       "True if a live explosion of this kind is in a zone.", .traps = ZONES);
OPCODE(IS_PLAYER_IN_INFO_ZONE, is_in_zone, INFO_ZONES,
       "True if the player is in the first information zone with this name.",
       .traps = "dodo answers from the data folder's info.zon, if it is there.");
