/* What the files of the stage share: the facts that differ by game, and each one's part of a frame.
 *
 * An update that finds nothing to do changes nothing. So the stage can sleep until something wakes
 * it, or until a frame that one of these parts has asked for with stage_wake_at. */
#ifndef DODO_STAGE_RULES_H
#define DODO_STAGE_RULES_H

#include "runtime/base/error.h"
#include "runtime/world/stage/stage.h"

typedef struct {
  int pool_ends[ENTITY_KINDS]; /* where each pool ends in `slots`, and the next begins */
  int first_cursor;
  int peds, vehicles_end, models; /* the ends of the ranges of model ids */
  int16_t resident[4];            /* the peds that are always loaded */
  int weapon_types, pistol, pistol_slot;
  float lowest_heading, boat_burns;
  int least_cruise;
  double wreck_distance, car_distance, object_distance;
  int corpse_ms, object_ms; /* how long released ones last; 0 for no limit */
  int death_fee, package_reward;
} stage_facts;

extern const stage_facts stage_facts_by_game[];

static inline const stage_facts *facts_of(const game_stage *stage) {
  return &stage_facts_by_game[stage->options->game];
}

static inline bool is_vc(const game_stage *stage) {
  return stage->options->game == DODO_VC;
}

static inline bool is_player(const game_stage *stage, const entity *it) {
  return it == stage->records;
}

static inline void set_flag(entity *it, uint32_t flag, bool on) {
  it->flags = on ? it->flags | flag : it->flags & ~flag;
}

/* The first frame in which at least this long has passed. */
static inline int64_t frame_after(const game_stage *stage, int64_t ms) {
  return stage_frame(stage) + (ms + stage->options->frame_ms - 1) / stage->options->frame_ms;
}

static inline void stage_wake_at(game_stage *stage, int64_t frame) {
  if (frame < stage->busy) stage->busy = frame;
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

/* `other` may be NULL. `detail` is a removal's cause, or else a weapon type or -1. */
void stage_announce(game_stage *stage, dodo_event_kind kind, const entity *it, const entity *other,
                    int detail);

/* entity.c */
int pool_free_slot(const game_stage *stage, entity_kind kind); /* -1 if there is none */
entity *pool_take(game_stage *stage, entity_kind kind, int slot, int32_t model, dodo_point at,
                  uint32_t origin);
int pool_reserve_object(game_stage *stage, dodo_error *error); /* for a pickup; its slot, or -1 */
void remove_blips_on(game_stage *stage, const entity *it);
void tidy_update(game_stage *stage);

/* move.c */
void move_update(game_stage *stage);
void move_to(game_stage *stage, entity *it, dodo_point at); /* with all that it carries */

/* damage.c. A hit applies proofs and multipliers; `proof` is the flag that stops it. */
void damage_hit(game_stage *stage, entity *it, float amount, unsigned proof, int weapon_type,
                const entity *attacker);
void damage_ignite(game_stage *stage, entity *it, int weapon_type, const entity *attacker);
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, int weapon_type,
                  const entity *attacker);
void damage_die(game_stage *stage, entity *who, const entity *attacker); /* even in safe mode */
void damage_update(game_stage *stage);

/* pickup.c */
void pickups_update(game_stage *stage);

/* weapon.c */
bool weapon_facts(game_stage *stage, int type, arms *gun, dodo_error *error);
void weapons_update(game_stage *stage);

#endif
