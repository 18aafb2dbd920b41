/* The rules of the stage that a frame, the opcodes and the host's moves share. A rule that only one
 * opcode needs stands with that opcode. Each file calls only those whose sections come before its
 * own, and stage.c comes last.
 *
 * An update that finds nothing to do changes nothing, so most frames are skipped. Whatever changes
 * the stage must therefore call stage_wake, as these functions do, and an update that has work in a
 * later frame must ask for that frame again with stage_wake_at. */
#ifndef DODO_STAGE_RULES_H
#define DODO_STAGE_RULES_H

#include "runtime/world/stage/facts.h"

enum { BLOCK_LENGTH = 100 }; /* a wandering car turns left after this */
enum { PUSH_MS = 3000 };     /* over which a push fades */

static inline bool is_vc(const game_stage *stage) {
  return stage->options->game == DODO_VC;
}

static inline bool is_player(const game_stage *stage, const entity *it) {
  return it == stage->records;
}

static inline bool is_entering(game_stage *stage, const entity *who) {
  return (who->order.kind == ORDER_DRIVE || who->order.kind == ORDER_RIDE) &&
         id_of(stage_car_of(stage, who)) != who->order.target;
}

static inline bool is_stopped(const game_stage *stage, const entity *it) {
  return !it->last_moved || it->last_moved < stage_frame(stage) - 1;
}

static inline bool has_burning_health(const game_stage *stage, const entity *car) {
  return car->health <
         (car->type == VEHICLE_BOAT ? FACT(stage, boat_burn_health) : CAR_BURN_HEALTH);
}

/* Makes sure that stage_update runs in this frame, or in the next if it is running now. */
static inline void stage_wake(game_stage *stage) {
  stage->next_update = stage_frame(stage);
}

static inline void stage_wake_at(game_stage *stage, int64_t frame) {
  if (frame < stage->next_update) stage->next_update = frame;
}

/* Whether the entity's `due` frame has come. If it is still to come, the stage will wake for it. */
static inline bool is_due(game_stage *stage, const entity *it) {
  if (it->due > stage_frame(stage)) stage_wake_at(stage, it->due);
  return it->due && it->due <= stage_frame(stage);
}

/* Whether it is stopped. If it is not, it may be by the next frame, so the stage wakes for that. */
static inline bool has_stopped(game_stage *stage, const entity *it) {
  if (!is_stopped(stage, it)) stage_wake(stage);
  return is_stopped(stage, it);
}

static inline double step_length(const game_stage *stage, double speed) {
  return speed * stage->options->frame_ms / 1000;
}

/* From one to the other, without the height if either passes every z test. */
static inline dodo_point offset_between(const entity *from, const entity *to) {
  dodo_point offset = point_minus(to->at, from->at);
  if ((from->flags | to->flags) & ANY_HEIGHT) offset.z = 0;
  return offset;
}

/* ---- pool.c: model ids, slots and handles ---- */

typedef enum { MODEL_UNDEFINED, MODEL_PED, MODEL_VEHICLE, MODEL_OTHER } model_class;
model_class stage_model_class(const game_stage *stage, int32_t model);
/* The slot that the game would give out next. A full pool is -1, and the fault `pool-full`. */
int pool_free_slot(const game_stage *stage, entity_kind kind, dodo_error *error);
/* Puts an owned copy of `like` in a free slot, and emits no event. A pickup also uses up a slot of
 * the objects' pool, and fails if there is none. */
entity *pool_take(game_stage *stage, const entity *like, int slot, dodo_error *error);
/* Frees its slots and its record, and remembers why for stage_removal. */
void pool_free(game_stage *stage, entity *it, removal_cause cause);

/* ---- describe.c: entities and events as the host sees them ---- */

bool stage_is_burning(game_stage *stage, const entity *it);
dodo_entity stage_describe(game_stage *stage, const entity *it);
/* Queues an event about an entity. `other` may be NULL. `detail` is a removal's cause, or else a
 * weapon type or NO_WEAPON. */
void stage_emit(game_stage *stage, dodo_event_kind kind, const entity *it, const entity *other,
                int detail);

/* ---- inventory.c: the weapons that chars carry ---- */

/* The fault `bad-weapon` for a type that the game does not have. */
bool stage_check_weapon_type(const game_stage *stage, const entity *who, int32_t type,
                             dodo_error *error);
/* For one of the game's types. Reads weapon.dat, if that has not been done yet. */
const weapon_stats *stage_weapon(game_stage *stage, int32_t type, dodo_error *error);
/* The player has that weapon in his hand after the next update, and anyone else at once. */
void stage_select_slot(game_stage *stage, const entity *who, int slot);
void stage_draw_weapon(game_stage *stage, const entity *who); /* the selected one, at once */
bool stage_change_ammo(game_stage *stage, entity *who, ammo_change change, int32_t type,
                       int32_t rounds, dodo_error *error);
void stage_disarm(game_stage *stage, entity *who);
int stage_slot_of(game_stage *stage, const entity *who, int32_t type);  /* -1 if he has none such */
int32_t stage_ammo(game_stage *stage, const entity *who, int32_t type); /* 0 if he has none such */
int stage_weapon_in_hand(game_stage *stage, const entity *who);         /* its type */
/* Puts a weapon with 30000 rounds in his hand, after ending any loan that is out. */
bool inventory_lend(game_stage *stage, const entity *who, int32_t type, weapon_loan *loan,
                    dodo_error *error);
void inventory_end_loan(game_stage *stage, const entity *who, weapon_loan *loan);
bool stage_is_shooting(game_stage *stage, const entity *who); /* in this frame or the last */
/* How many frames must pass before the weapon that he has chosen is in hand and ready. */
int64_t stage_frames_to_shot(game_stage *stage, const entity *who);
/* Counts a shot against his ammunition, and notes when he can fire again. */
void inventory_spend_round(game_stage *stage, const entity *who, const weapon_stats *gun);
void inventories_update(game_stage *stage);

/* ---- move.c: headings, places, seats, attachments and the giving of orders ---- */

dodo_point heading_direction(double heading); /* of length 1: (-sin, cos, 0) */
float heading_towards(double dx, double dy);  /* from 0 to under 360 */
/* The point that is so far to an entity's right, ahead of it and above it. */
dodo_point offset_from(const entity *it, dodo_point by);
void move_to(game_stage *stage, entity *it, dodo_point at); /* with its occupants and blips */
/* Ends its own travel and that of its occupants, any of whom may be steering it. */
void move_end_travel(game_stage *stage, entity *it);
/* With its vehicle or occupants. Sets or clears ANY_HEIGHT. */
void stage_place(game_stage *stage, entity *it, dodo_point at, bool any_height);
void stage_turn(game_stage *stage, entity *it, float heading); /* nothing for an occupant */
/* Turns him to face a point. False if he is attached, and cannot turn so far. */
bool move_face(game_stage *stage, entity *who, dodo_point at);
bool move_is_held(game_stage *stage, const entity *it); /* so that its order cannot move it */
/* Moves it for one frame towards a point, stopping `short_by` before it. True once it is there.
 * Scripts give heights loosely, so only the horizontal way takes time, unless it is `exact`. */
bool move_towards(game_stage *stage, entity *it, dodo_point to, double speed, double short_by,
                  bool exact);

entity *stage_occupant(game_stage *stage, const entity *car, int seat); /* or NULL */
/* The first free passenger's seat, or PASSENGER_SEATS if there is none. */
int stage_free_seat(game_stage *stage, const entity *car);
bool stage_is_locked(game_stage *stage, const entity *car, const entity *who); /* to him */
void move_give_up_wheel(game_stage *stage, const entity *who); /* a driver's vehicle stops */
void stage_seat(game_stage *stage, entity *who, entity *car, int seat); /* even a taken one */
/* Puts him 2 to the car's left. A vehicle stops when its driver leaves. */
void stage_unseat(game_stage *stage, entity *who);
void stage_follow(game_stage *stage, entity *who, const entity *leader); /* NULL leaves the group */

entity *stage_holder(game_stage *stage, const entity *who); /* what he is attached to, or NULL */
void move_with_holder(game_stage *stage, entity *who);
void stage_detach(game_stage *stage, entity *who);

/* Clears ORDER_DONE and replaces its order, or lets the new one wait until a char has got in or
 * out. The dead ignore it, and an attached char ignores all but an attack. */
void stage_order(game_stage *stage, entity *it, entity_order order);
void stage_cancel_order(game_stage *stage, entity *it); /* at once, with any that waits */
void stage_wander(game_stage *stage, entity *car);

/* ---- damage.c: health, death, fire and blasts ---- */

typedef struct {
  const entity *attacker; /* or NULL */
  int weapon;             /* its type, or NO_WEAPON */
  unsigned proof;         /* the flag that stops it, or 0 */
  bool spares_player;     /* and his vehicle */
} harm;

void damage_die(game_stage *stage, entity *who, const entity *attacker); /* even in safe mode */
/* A char dies and a car explodes, at once, unless it is indestructible. In Vice City this and
 * stage_damage stand for shots, so an occupant whom they kill falls out. */
void stage_kill(game_stage *stage, entity *it, const entity *attacker);
/* SET_..._HEALTH: 0 kills a char other than the player at once, and the rest is stored. */
void stage_set_health(game_stage *stage, entity *it, float health);
/* The first takes exactly `amount`. The second applies proofs and multipliers. */
void stage_damage(game_stage *stage, entity *it, float amount, harm by);
void damage_hit(game_stage *stage, entity *it, float amount, harm by);
void damage_ignite(game_stage *stage, entity *it, harm by);
void stage_put_out(game_stage *stage, entity *it); /* and raises a vehicle's health to 300 */
void stage_set_indestructible(game_stage *stage, entity *it, bool on); /* which puts it out */
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, harm by);
/* These two take a script's number for the kind of blast. For the test, a negative one is any, and
 * the box is two opposite corners. */
void stage_explode(game_stage *stage, int32_t number, dodo_point at);
bool stage_explosion_in_box(const game_stage *stage, int32_t number, dodo_point a, dodo_point b);
void damage_update(game_stage *stage);

/* ---- shot.c: firing a weapon, and the projectiles on their way ---- */

/* An entity; or else an aircraft, if `index` is not 0; or else a point. */
typedef struct {
  entity *it;
  dodo_kind aircraft;
  int index;
  dodo_point at;
  bool misses;     /* a bullet goes wide */
  bool is_ordered; /* the option enemy_fire applies */
} shot_target;

/* Whether a rocket, grenade or Molotov is in a box. Optionally removes those that are. */
bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove);
void projectiles_remove_all(game_stage *stage);
void projectiles_update(game_stage *stage);
/* Whether he could fire this weapon, which is in his hand, once it is ready. DODO_ABSENT if not. */
bool stage_is_loaded(game_stage *stage, const entity *who, const weapon_stats *gun,
                     dodo_error *error);
/* How far he can hit with this weapon. */
double stage_weapon_range(game_stage *stage, const entity *who, const weapon_stats *gun);
double stage_shot_distance(const entity *who, const weapon_stats *gun, const entity *it);
/* What a shot at this entity hits: itself, or the vehicle that shields him. */
entity *stage_struck(game_stage *stage, const weapon_stats *gun, entity *it);
/* Fires the weapon in his hand once. DODO_ABSENT, with nothing spent, if he cannot. */
bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error);

/* ---- actors.c: how orders are carried out ---- */

double cruise_speed(double cruise); /* in units a second */
bool stage_sees(const entity *who, const entity *it);
void actors_update(game_stage *stage);

/* ---- entity.c: creation, ownership and removal ---- */

/* An owned entity with full health, whose other fields are those of `like`. Police are armed. It
 * checks no model. A full pool is the fault `pool-full`. Pickups have stage_add_pickup. */
entity *stage_create(game_stage *stage, entity like, dodo_error *error);
/* A passer-by or a car of the traffic, by the model, which no script owns. */
entity *stage_summon(game_stage *stage, int32_t model, dodo_point at, dodo_error *error);
#define STREET_OFFSET ((dodo_point){0, 5, 0})      /* from the player to where one appears */
void stage_release(game_stage *stage, entity *it); /* MARK_..._AS_NO_LONGER_NEEDED */
void remove_blips_on(game_stage *stage, const entity *it);
/* At once, with its blips; a vehicle's occupants die. The player's char is never removed. */
void stage_remove(game_stage *stage, entity *it, removal_cause cause);
/* Whether the game may remove it: no script owns it or anyone in it, and it sits in nothing. */
bool stage_is_removable(game_stage *stage, const entity *it);
/* CLEAR_AREA: ends the fires and explosions within a circle and removes the released things there,
 * and if asked all projectiles. */
void stage_clear_area(game_stage *stage, dodo_point centre, double radius, bool projectiles);
void despawn_update(game_stage *stage); /* removes what the game no longer keeps */

/* ---- pickup.c and garage.c ---- */

int32_t stage_shop_rounds(const game_stage *stage, int weapon_type);
/* Of `like`, the amount is 0 for the usual. `name` is that of a negative model, or NULL. With no
 * slot left it succeeds, as in the game, and gives NO_HANDLE. */
bool stage_add_pickup(game_stage *stage, entity like, const char *name, int32_t *handle,
                      dodo_error *error);
void pickups_drop_weapons(game_stage *stage);
void pickups_update(game_stage *stage);

void garage_move_door(game_stage *stage, garage *it, bool opens);
bool garage_contains(const garage *it, const entity *thing);
void garages_update(game_stage *stage);

/* ---- player.c: fades, safe mode, frenzies, toys and restarts ---- */

void stage_fade(game_stage *stage, int32_t ms, bool in);
entity *stage_toy(game_stage *stage);   /* while he can steer it; else NULL */
void stage_drop_toy(game_stage *stage); /* and removes it, if a script has asked for that */
void stage_set_safe_mode(game_stage *stage, bool on);
void side_games_update(game_stage *stage);
/* He stops playing in this way, and restarts 4096 ms later. Ignored unless he is playing. */
void stage_stop_player(game_stage *stage, player_state state);
void player_update(game_stage *stage);

/* ---- stage.c: the loading of models ---- */

/* The model must be defined. A request completes at the start of the next frame. */
void stage_want_model(game_stage *stage, int32_t model, bool is_wanted);
void stage_load_models(game_stage *stage); /* at once */

#endif
