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

static inline bool is_vc(const game_stage *stage) {
  return stage->options->game == DODO_VC;
}

static inline bool is_player(const game_stage *stage, const entity *it) {
  return it == stage->records;
}

/* Whether a blip or a fire is on this entity, or a char follows it. */
static inline bool has_target(const entity *it, const entity *target) {
  return it->target == target->handle && it->target_kind == target->kind;
}

static inline bool has_burning_health(const game_stage *stage, const entity *car) {
  return car->health <
         (car->type == VEHICLE_BOAT ? facts_of(stage)->boat_burn_health : CAR_BURN_HEALTH);
}

static inline bool point_in_box(dodo_point at, dodo_point a, dodo_point b) {
  dodo_point low = point_least(a, b), high = point_most(a, b);
  return low.x <= at.x && at.x <= high.x && low.y <= at.y && at.y <= high.y && low.z <= at.z &&
         at.z <= high.z;
}

/* The first frame in which at least this long has passed. */
static inline int64_t frame_after(const game_stage *stage, int64_t ms) {
  return stage_frame(stage) + (ms + stage->options->frame_ms - 1) / stage->options->frame_ms;
}

static inline void stage_wake_at(game_stage *stage, int64_t frame) {
  if (frame < stage->next_update) stage->next_update = frame;
}

/* Whether the entity's `due` frame has come. If it is still to come, the stage will wake for it. */
static inline bool is_due(game_stage *stage, const entity *it) {
  if (it->due > stage_frame(stage)) stage_wake_at(stage, it->due);
  return it->due && it->due <= stage_frame(stage);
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

/* Reads the game's weapon.dat, if that has not been done yet. */
bool stage_weapon_stats(game_stage *stage, int type, weapon_stats *gun, dodo_error *error);
/* Counts a shot against his ammunition, and notes when he can fire again. */
void inventory_spend_round(game_stage *stage, const entity *who, const weapon_stats *gun);
void inventories_update(game_stage *stage);

/* ---- move.c ---- */

void move_to(game_stage *stage, entity *it, dodo_point at); /* with its occupants and blips */
void move_update(game_stage *stage);

/* ---- damage.c ---- */

/* Unlike stage_damage, applies proofs and multipliers. `proof` is the flag that stops the hit. */
void damage_hit(game_stage *stage, entity *it, float amount, unsigned proof, int weapon_type,
                const entity *attacker);
void damage_ignite(game_stage *stage, entity *it, int weapon_type, const entity *attacker);
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, int weapon_type,
                  const entity *attacker);
void damage_die(game_stage *stage, entity *who, const entity *attacker); /* even in safe mode */
void damage_update(game_stage *stage);

/* ---- projectile.c ---- */

double projectile_rocket_range(const game_stage *stage);
/* Throws a grenade or a Molotov, or fires a rocket, at `target.at`. */
bool projectile_launch(game_stage *stage, const entity *who, const weapon_stats *gun,
                       shot_target target, dodo_error *error);
void projectiles_remove_all(game_stage *stage);
void projectiles_update(game_stage *stage);

/* ---- entity.c ---- */

void remove_blips_on(game_stage *stage, const entity *it);
void despawn_update(game_stage *stage); /* removes what the game no longer keeps */

/* ---- pickup.c, player.c ---- */

void pickups_update(game_stage *stage);
void player_update(game_stage *stage);

#endif
