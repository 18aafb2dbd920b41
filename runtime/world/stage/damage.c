/* Health, death, fire and blasts. */
#include "runtime/world/stage/rules.h"

#define PLAYER_FACTOR 0.33F                     /* the share of any hit that the player takes */
#define INVULNERABLE (IS_DEAD | INDESTRUCTIBLE) /* nothing harms it with either */

enum { WRECK_MS = 60000, MOLOTOV_RADIUS = 6, PUT_OUT_HEALTH = 300 };

/* ---- Death ---- */

static void count_model(game_stage *stage, const entity *it) {
  if ((uint32_t)it->model < MAX_VICTIM_MODELS) stage->player.kills[it->model]++;
}

/* A kill by the host has no weapon, and counts too. */
static bool counts_for_frenzy(const game_stage *stage, const entity *it) {
  const kill_frenzy *frenzy = &stage->frenzy;
  bool is_wanted = frenzy->models[0] == (it->kind == ENTITY_CAR ? ANY_CAR_MODEL : ANY_CHAR_MODEL);
  for (int i = 0; i < FRENZY_MODELS; i++) is_wanted |= frenzy->models[i] == it->model;
  return frenzy->status == FRENZY_RUNNING && frenzy->kills_left > 0 && is_wanted &&
         !is_player(stage, it) &&
         (it->hurt_by == frenzy->weapon || it->hurt_by == FACT(stage, blast_weapon) ||
          it->hurt_by == NO_WEAPON);
}

/* What the deaths of chars and cars have in common. The remains may go after `remains_ms`. */
static void mark_dead(game_stage *stage, entity *it, int64_t remains_ms, const entity *attacker) {
  it->flags |= IS_DEAD;
  it->health = 0;
  it->burns_until = 0;
  it->due = frame_after(stage, remains_ms);
  stage_cancel_order(stage, it);
  if (attacker) it->attacker = attacker->id;
  if (is_player(stage, attacker) && counts_for_frenzy(stage, it)) stage->frenzy.kills_left--;
  stage_emit(stage, DODO_EVENT_DIED, it, attacker, it->hit_by);
}

void damage_die(game_stage *stage, entity *who, const entity *attacker) {
  if (who->flags & IS_DEAD) return;
  mark_dead(stage, who, FACT(stage, corpse_ms), attacker);
  if (is_player(stage, attacker)) count_model(stage, who);
  stage_follow(stage, who, NULL);
  stage_detach(stage, who);
  move_give_up_wheel(stage, who);
  if (who->car != NO_HANDLE && !is_player(stage, who)) who->flags |= TO_BE_REMOVED;
  stage->has_drops = true;
}

/* The player's kills count every vehicle that explodes, with its occupants, whoever did it. */
static void explode_car(game_stage *stage, entity *car, const entity *attacker) {
  bool is_boat = car->type == VEHICLE_BOAT, is_counted = !is_boat || is_vc(stage);
  mark_dead(stage, car, WRECK_MS, attacker);
  if (is_boat || car->type == VEHICLE_BIKE) car->due = 0; /* such a wreck stays */
  if (is_counted) count_model(stage, car);
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (who->car != car->handle || who->flags & INVULNERABLE) continue;
    who->hurt_by = (int8_t)FACT(stage, blast_weapon);
    if (is_counted && !is_player(stage, attacker)) count_model(stage, who);
    damage_die(stage, who, attacker);
  }
  damage_blast(stage, is_boat && is_vc(stage) ? BLAST_BOAT : BLAST_CAR, car->at,
               (harm){attacker, NO_WEAPON});
}

void stage_kill(game_stage *stage, entity *it, const entity *attacker) {
  if (it->kind > ENTITY_CAR || it->flags & INVULNERABLE) return;
  if (is_vc(stage)) stage_unseat(stage, it);
  if (it->kind == ENTITY_CAR)
    explode_car(stage, it, attacker);
  else
    damage_die(stage, it, attacker);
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

/* Scripts can ask what last cost it health, and who. For them every blast is one weapon type. */
void stage_damage(game_stage *stage, entity *it, float amount, harm by) {
  if (it->kind > ENTITY_CAR || it->flags & INVULNERABLE || !(amount > 0)) return;
  float absorbed = fminf(it->armour, amount);
  if (amount > absorbed) {
    int weapon_type = by.proof == PROOF_BLAST ? FACT(stage, blast_weapon) : by.weapon;
    if (weapon_type != NO_WEAPON) it->hurt_by = (int8_t)weapon_type;
    if (by.attacker) it->attacker = by.attacker->id;
  }
  if (it->kind == ENTITY_CAR) {
    stage_set_health(stage, it, fmaxf(it->health - amount, 0));
    return;
  }
  it->armour -= absorbed;
  it->health -= amount - absorbed;
  if (it->health < 1) stage_kill(stage, it, by.attacker);
  stage_wake(stage);
}

static bool gets_through(game_stage *stage, const entity *it, harm by) {
  entity *player = stage_player(stage);
  if (it->flags & (by.proof | INVULNERABLE)) return false;
  if (by.spares_player &&
      (it == player || it == stage_car_of(stage, player) || it == stage_holder(stage, player)))
    return false;
  if (it->kind == ENTITY_CHAR && by.attacker && by.attacker->type < PED_TYPES &&
      stage_char(stage, it)->harmless_types >> by.attacker->type & 1)
    return false;
  /* "Only damaged by player" lets through any blast on a char, and a script's on a vehicle. */
  return !(it->flags & ONLY_PLAYER_HURTS) || by.attacker == player ||
         (by.proof == PROOF_BLAST && (it->kind == ENTITY_CHAR || !by.attacker));
}

void damage_hit(game_stage *stage, entity *it, float amount, harm by) {
  if (!gets_through(stage, it, by)) return;
  if (by.weapon != NO_WEAPON) it->hit_by = (int8_t)by.weapon;
  bool bullet = by.proof == PROOF_BULLET || !by.proof; /* no proof stops one that pierces */
  bool explodes = it->kind == ENTITY_CAR && bullet && amount >= it->health;
  stage_damage(stage, it, is_player(stage, it) ? amount * PLAYER_FACTOR : amount, by);
  if (explodes) stage_kill(stage, it, by.attacker);
}

/* ---- Fire ---- */

void damage_ignite(game_stage *stage, entity *it, harm by) {
  by.proof = PROOF_FIRE;
  if (!gets_through(stage, it, by)) return;
  it->burns_until = frame_after(stage, FLAME_MS) - 1;
  it->lit_by = (int8_t)by.weapon;
  entity_set_flag(it, LIT_BY_PLAYER, is_player(stage, by.attacker));
  stage_wake(stage);
}

void stage_put_out(game_stage *stage, entity *it) {
  it->burns_until = 0;
  EACH_ENTITY(fire, stage, ENTITY_FIRE)
    if (fire->burns == it->id) fire->flags |= IS_DEAD;
  if (it->kind == ENTITY_CAR && !(it->flags & IS_DEAD) && it->health < PUT_OUT_HEALTH)
    stage_set_health(stage, it, PUT_OUT_HEALTH);
}

void stage_set_indestructible(game_stage *stage, entity *it, bool on) {
  entity_set_flag(it, INDESTRUCTIBLE, on);
  if (on) stage_put_out(stage, it);
  stage_wake(stage);
}

/* A script's fire keeps a char alight until he dies, and spares a car. */
static void update_fire(game_stage *stage, entity *fire) {
  entity *it = stage_entity(stage, fire->burns);
  if (!it || fire->flags & IS_DEAD) return;
  fire->at = it->at;
  if (it->flags & IS_DEAD)
    fire->flags |= IS_DEAD;
  else if (it->kind == ENTITY_CHAR && it->burns_until < stage_frame(stage))
    it->burns_until = stage_frame(stage);
}

/* ---- Blasts ---- */

/* A car that a blast destroys is given a fuse, so blasts never set each other off at once. */
void damage_blast(game_stage *stage, blast_kind kind, dodo_point at, harm by) {
  by.proof = PROOF_BLAST;
  stage->explosions[stage->explosion_count++ % MAX_EXPLOSIONS] =
      (explosion){at, frame_after(stage, blasts[kind].live_ms), kind};
  for (entity_kind victims = ENTITY_CHAR; victims <= ENTITY_CAR; victims++)
    EACH_ENTITY(it, stage, victims) {
      if (it->car != NO_HANDLE) continue;
      double distance = point_distance(it->at, at), radius = blasts[kind].radius;
      if (kind == BLAST_MOLOTOV && distance < MOLOTOV_RADIUS) damage_ignite(stage, it, by);
      if (!(distance < radius)) continue;
      float share = (float)fmin(1, 2 * (radius - distance) / radius), before = it->health;
      damage_hit(stage, it, share * (victims == ENTITY_CAR ? BLAST_ON_CAR : BLAST_ON_CHAR), by);
      if (victims == ENTITY_CAR && it->health == 0 && before != 0)
        light_fuse(it, frame_after(stage, blasts[kind].fuse_ms));
    }
}

/* BLAST_KINDS if the game has none with this number. */
static blast_kind blast_of_number(const game_stage *stage, int64_t number) {
  if (!is_vc(stage) && number >= BLAST_BOAT) number += number == BLAST_BOAT ? 1 : 2;
  return number >= 0 && number < BLAST_KINDS ? (blast_kind)number : BLAST_KINDS;
}

void stage_explode(game_stage *stage, int32_t number, dodo_point at) {
  blast_kind kind = blast_of_number(stage, number);
  damage_blast(stage, kind == BLAST_KINDS ? BLAST_GRENADE : kind, at, (harm){NULL, NO_WEAPON});
}

bool stage_explosion_in_box(const game_stage *stage, int32_t number, dodo_point a, dodo_point b) {
  blast_kind kind = blast_of_number(stage, number);
  for (const explosion *it = stage->explosions; it < stage->explosions + MAX_EXPLOSIONS; it++)
    if (it->until > stage_frame(stage) && (number < 0 || kind == it->kind) &&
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
      if (it->burns_until >= stage_frame(stage))
        damage_hit(stage, it, fire_damage,
                   (harm){it->flags & LIT_BY_PLAYER ? player : NULL, it->lit_by, PROOF_FIRE});
      if (it->flags & IS_DEAD) continue;
      if (kind == ENTITY_CAR && is_due(stage, it))
        stage_kill(stage, it, it->attacker == player->id ? player : NULL);
      if (kind == ENTITY_CHAR && it->car == NO_HANDLE && it->health <= 1)
        damage_die(stage, it, NULL);
    }
}
