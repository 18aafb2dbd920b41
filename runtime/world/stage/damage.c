/* Health, death, fire and blasts. */
#include "runtime/world/stage/internal.h"

#define PLAYER_FACTOR 0.33F /* the share of any hit that the player takes */
#define INVULNERABLE (IS_DEAD | IS_SAFE | NEVER_HURT) /* nothing harms it with any of these */

enum { WRECK_MS = 60000, EXPLOSION_MS = 1000, MOLOTOV_RADIUS = 6 };

/* ---- Death ---- */

/* What the deaths of chars and cars have in common. The remains may go after `remains_ms`. */
static void mark_dead(game_stage *stage, entity *it, int64_t remains_ms, const entity *attacker) {
  it->flags |= IS_DEAD;
  it->health = 0;
  it->burns_until = 0;
  it->order.kind = ORDER_NONE;
  it->due = frame_after(stage, remains_ms);
  if (attacker) it->attacker = attacker->serial;
  if (is_player(stage, attacker) && (uint32_t)it->model < MAX_VICTIM_MODELS)
    stage->player.kills[it->model]++;
  stage_emit(stage, DODO_EVENT_DIED, it, attacker, it->hurt_by);
  stage_wake(stage);
}

void damage_die(game_stage *stage, entity *who, const entity *attacker) {
  if (who->flags & IS_DEAD) return;
  mark_dead(stage, who, facts_of(stage)->corpse_ms, attacker);
  stage_follow(stage, who, NULL);
  entity *car = stage_car_of(stage, who);
  if (car && who->seat == DRIVER) car->order.kind = ORDER_NONE;
  if (car && !is_player(stage, who)) who->flags |= TO_BE_REMOVED;
}

void stage_kill(game_stage *stage, entity *it, const entity *attacker) {
  if (it->kind > ENTITY_CAR || it->flags & INVULNERABLE) return;
  if (it->kind == ENTITY_CHAR) {
    damage_die(stage, it, attacker);
    return;
  }
  mark_dead(stage, it, WRECK_MS, attacker);
  EACH_ENTITY(who, stage, ENTITY_CHAR)
    if (who->car == it->handle) stage_kill(stage, who, attacker);
  damage_blast(stage, BLAST_CAR, it->at, NO_WEAPON, attacker);
}

/* ---- Health ---- */

/* The car explodes in this frame, unless it is due to sooner. */
static void light_fuse(entity *car, int64_t frame) {
  if (!car->due || frame < car->due) car->due = frame;
}

void stage_set_health(game_stage *stage, entity *it, float health) {
  it->health = health;
  stage_wake(stage);
  if (it->flags & IS_DEAD) return;
  if (it->kind == ENTITY_CHAR && health == 0 && !is_player(stage, it)) damage_die(stage, it, NULL);
  if (it->kind != ENTITY_CAR) return;
  if (has_burning_health(stage, it))
    light_fuse(it, stage_frame(stage) + CAR_BURN_MS / stage->options->frame_ms);
  else
    it->due = 0;
}

void stage_damage(game_stage *stage, entity *it, float amount, const entity *attacker) {
  if (it->kind > ENTITY_CAR || it->flags & INVULNERABLE || !(amount > 0)) return;
  if (attacker) it->attacker = attacker->serial;
  if (it->kind == ENTITY_CAR) {
    stage_set_health(stage, it, fmaxf(it->health - amount, 0));
    return;
  }
  float absorbed = fminf(it->armour, amount);
  it->armour -= absorbed;
  it->health -= amount - absorbed;
  if (it->health < 1) damage_die(stage, it, attacker);
  stage_wake(stage);
}

/* Whether an attack gets through; if so, the entity remembers the weapon. */
static bool accept_hit(const game_stage *stage, entity *it, unsigned proof, int weapon_type,
                       const entity *attacker) {
  if (it->flags & (proof | INVULNERABLE)) return false;
  if (it->flags & ONLY_PLAYER_HURTS && proof != PROOF_BLAST && !is_player(stage, attacker))
    return false;
  if (weapon_type != NO_WEAPON) it->hurt_by = (int8_t)weapon_type;
  return true;
}

void damage_hit(game_stage *stage, entity *it, float amount, unsigned proof, int weapon_type,
                const entity *attacker) {
  if (!accept_hit(stage, it, proof, weapon_type, attacker)) return;
  bool bullet = proof == PROOF_BULLET || !proof; /* no proof stops one that pierces */
  if (it->kind == ENTITY_CAR && bullet && amount >= it->health)
    stage_kill(stage, it, attacker);
  else
    stage_damage(stage, it, is_player(stage, it) ? amount * PLAYER_FACTOR : amount, attacker);
}

/* ---- Fire ---- */

void damage_ignite(game_stage *stage, entity *it, int weapon_type, const entity *attacker) {
  if (!accept_hit(stage, it, PROOF_FIRE, weapon_type, attacker)) return;
  it->burns_until = frame_after(stage, FLAME_MS) - 1;
  entity_set_flag(it, LIT_BY_PLAYER, is_player(stage, attacker));
  stage_wake(stage);
}

/* A script's fire keeps a char alight until he dies, and spares a car. */
static void update_fire(game_stage *stage, entity *fire) {
  entity *it = stage_find(stage, fire->target_kind, fire->target);
  if (!it || fire->flags & IS_DEAD) return;
  fire->at = it->at;
  if (it->flags & IS_DEAD)
    fire->flags |= IS_DEAD;
  else if (it->kind == ENTITY_CHAR && it->burns_until < stage_frame(stage))
    it->burns_until = stage_frame(stage);
}

/* ---- Blasts ---- */

/* A car that a blast destroys is given a fuse, so blasts never set each other off at once. */
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, int weapon_type,
                  const entity *attacker) {
  stage->explosions[stage->explosion_count++ % MAX_EXPLOSIONS] =
      (explosion){at, frame_after(stage, EXPLOSION_MS), kind};
  for (entity_kind victims = ENTITY_CHAR; victims <= ENTITY_CAR; victims++)
    EACH_ENTITY(it, stage, victims) {
      if (it->car != NO_HANDLE) continue;
      double distance = point_distance(it->at, at);
      if (kind == BLAST_MOLOTOV && distance < MOLOTOV_RADIUS)
        damage_ignite(stage, it, weapon_type, attacker);
      float share = blast_share(kind, distance), before = it->health;
      if (!(share > 0)) continue;
      damage_hit(stage, it, share * (victims == ENTITY_CAR ? BLAST_ON_CAR : BLAST_ON_CHAR),
                 PROOF_BLAST, weapon_type, attacker);
      if (victims == ENTITY_CAR && it->health == 0 && before != 0)
        light_fuse(it, frame_after(stage, blast_fuse_ms(kind)));
    }
}

void stage_explode(game_stage *stage, blast_kind kind, dodo_point at) {
  damage_blast(stage, kind, at, NO_WEAPON, NULL);
}

bool stage_explosion_in_box(const game_stage *stage, int kind, dodo_point a, dodo_point b) {
  for (const explosion *it = stage->explosions; it < stage->explosions + MAX_EXPLOSIONS; it++)
    if (it->until > stage_frame(stage) && (kind < 0 || kind == (int)it->kind) &&
        point_in_box(it->at, a, b))
      return true;
  return false;
}

/* ---- A frame ---- */

void damage_update(game_stage *stage) {
  const entity *player = stage_player(stage);
  float fire_damage = (float)(FLAME_DAMAGE * stage->options->frame_ms) / 1000;
  EACH_ENTITY(fire, stage, ENTITY_FIRE) update_fire(stage, fire);
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_CAR; kind++)
    EACH_ENTITY(it, stage, kind) {
      if (it->burns_until >= stage_frame(stage)) {
        damage_hit(stage, it, fire_damage, PROOF_FIRE, NO_WEAPON,
                   it->flags & LIT_BY_PLAYER ? player : NULL);
        stage_wake(stage);
      }
      if (it->flags & IS_DEAD) continue;
      if (kind == ENTITY_CAR && is_due(stage, it))
        stage_kill(stage, it, it->attacker == player->serial ? player : NULL);
      if (kind == ENTITY_CHAR && it->car == NO_HANDLE && it->health <= 1)
        damage_die(stage, it, NULL);
    }
}
