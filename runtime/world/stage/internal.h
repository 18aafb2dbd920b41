/* What the files of the stage share with each other and with nobody else. stage.h gives their
 * order.
 *
 * An update that finds nothing to do changes nothing, so most frames are skipped. Whatever changes
 * the stage must therefore call stage_wake, and an update that has work in a later frame must ask
 * for that frame again with stage_wake_at. */
#ifndef DODO_STAGE_INTERNAL_H
#define DODO_STAGE_INTERNAL_H

#include "runtime/base/error.h"
#include "runtime/world/stage/facts.h"

enum { NO_WEAPON = -1 };
enum { BLOCK_LENGTH = 100 }; /* a wandering car turns left after this */

static inline bool is_vc(const game_stage *stage) {
  return stage->options->game == DODO_VC;
}

static inline bool is_player(const game_stage *stage, const entity *it) {
  return it == stage->records;
}

static inline bool refers_to(entity_ref ref, const entity *it) {
  return ref.handle == it->handle && ref.kind == it->kind;
}

static inline bool is_player_ignored(game_stage *stage) {
  return stage_in_safe_mode(stage) || stage->city.ignores_player;
}

static inline bool has_burning_health(const game_stage *stage, const entity *car) {
  return car->health <
         (car->type == VEHICLE_BOAT ? FACT(stage, boat_burn_health) : CAR_BURN_HEALTH);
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
  if (!stage_is_stopped(stage, it)) stage_wake(stage);
  return stage_is_stopped(stage, it);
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

/* ---- model.c ---- */

vehicle_class model_vehicle_class(const game_stage *stage, int32_t model);

/* ---- pool.c ---- */

/* The slot that the game would give out next. A full pool is -1, and the fault `pool-full`. */
int pool_free_slot(const game_stage *stage, entity_kind kind, dodo_error *error);
/* Makes an owned entity in a free slot. The caller fills in the rest, and emits the event. */
entity *pool_take(game_stage *stage, entity_kind kind, int slot, int32_t model, dodo_point at,
                  uint32_t origin);
/* A pickup also uses up a slot of the objects' pool, until it is freed. */
void pool_take_object_slot(game_stage *stage, entity *pickup, int slot);
/* Frees its slots and its record, and remembers why for stage_removal. */
void pool_free(game_stage *stage, entity *it, removal_cause cause);

/* ---- describe.c ---- */

/* Queues an event about an entity. `other` may be NULL. `detail` is a removal's cause, or else a
 * weapon type or NO_WEAPON. */
void stage_emit(game_stage *stage, dodo_event_kind kind, const entity *it, const entity *other,
                int detail);

/* ---- inventory.c ---- */

/* Puts a weapon with 30000 rounds in his hand, after ending any loan that is out. */
bool inventory_lend(game_stage *stage, const entity *who, int32_t type, weapon_loan *loan,
                    dodo_error *error);
void inventory_end_loan(game_stage *stage, const entity *who, weapon_loan *loan);
/* Counts a shot against his ammunition, and notes when he can fire again. */
void inventory_spend_round(game_stage *stage, const entity *who, const weapon_stats *gun);
void inventories_update(game_stage *stage);

/* ---- move.c ---- */

void move_to(game_stage *stage, entity *it, dodo_point at); /* with its occupants and blips */
/* Ends its own travel and that of its occupants, any of whom may be steering it. */
void move_end_travel(game_stage *stage, entity *it);
bool move_is_held(game_stage *stage, const entity *it); /* so that its order cannot move it */
/* Moves it for one frame towards a point, stopping `short_by` before it. True once it is there.
 * Scripts give heights loosely, so unless it is `exact` only the horizontal way takes time. */
bool move_towards(game_stage *stage, entity *it, dodo_point to, double speed, double short_by,
                  bool exact);
/* Turns him to face a point. False if he is attached, and cannot turn so far. */
bool move_face(game_stage *stage, entity *who, dodo_point at);
void move_with_holder(game_stage *stage, entity *who);
void move_give_up_wheel(game_stage *stage, const entity *who); /* a driver's vehicle stops */

/* ---- order.c ---- */

/* An order can end without being passed, which is what scripts ask about: a char who gets out, or
 * whose target has gone, has not arrived anywhere. */
typedef enum { ORDER_GOES_ON, ORDER_ENDED, ORDER_PASSED } order_progress;
/* Carries out an entity's order for one frame. `target` is the order's, or NULL. */
typedef order_progress order_step(game_stage *stage, entity *it, entity *target);

void order_end(game_stage *stage, entity *it, order_progress how); /* and starts any that waits */

/* ---- damage.c ---- */

typedef struct {
  const entity *attacker; /* or NULL */
  int weapon;             /* its type, or NO_WEAPON */
  unsigned proof;         /* the flag that stops it, or 0 */
  bool spares_player;     /* and his vehicle */
} harm;

/* Unlike stage_damage, applies proofs and multipliers. */
void damage_hit(game_stage *stage, entity *it, float amount, harm by);
void damage_ignite(game_stage *stage, entity *it, harm by);
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, harm by);
void damage_die(game_stage *stage, entity *who, const entity *attacker); /* even in safe mode */
void damage_update(game_stage *stage);

/* ---- projectile.c ---- */

/* Throws a grenade or a Molotov, or fires a rocket, at `target.at`. */
bool projectile_launch(game_stage *stage, const weapon_stats *gun, shot_target target, harm by,
                       dodo_error *error);
void projectiles_remove_all(game_stage *stage);
void projectiles_update(game_stage *stage);

/* ---- drive.c, walk.c, attack.c, actors.c ---- */

double drive_speed(game_stage *stage, const entity *car); /* at which its order moves it */
void drive_roll(game_stage *stage, entity *car);          /* under a temporary action or a push */
order_step drive_wander;

/* He goes to the car, and takes the wheel or else a free seat. */
order_progress walk_into(game_stage *stage, entity *who, entity *car, bool drives, double speed);
void walk_with_leader(game_stage *stage, entity *who);
order_step walk_to_point, walk_after, walk_to_car, walk_to_steal, walk_route, walk_away;

void attack_threats(game_stage *stage, entity *who); /* reacts to the nearest that he notices */
order_step attack_on_foot, attack_by_any_means, attack_guard;

void actors_update(game_stage *stage);

/* ---- entity.c ---- */

void remove_blips_on(game_stage *stage, const entity *it);
void despawn_update(game_stage *stage); /* removes what the game no longer keeps */

/* ---- The rest of a frame ---- */

void pickups_update(game_stage *stage);
void pickups_drop_weapons(game_stage *stage);
void garages_update(game_stage *stage);
void side_games_update(game_stage *stage);
void player_update(game_stage *stage);

#endif
