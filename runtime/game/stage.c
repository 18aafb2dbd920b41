/* The stage as a host sees it: entities by id, and the moves that a player could make. */
#include "runtime/vm/state.h"
#include "runtime/world/stage/rules.h"

enum { DRIVING_SPEED = 20, TOY_SPEED = 15, LONGEST_TRIP_HOURS = 24 };
enum { ATTACK_PATIENCE_MS = 20000 }; /* for which an attack may make no headway */

_Static_assert((int)MAX_ENTITIES <= (int)DODO_MAX_ENTITIES, "a list must have room for them all");
_Static_assert((int)INVENTORY_SLOTS <= (int)DODO_MAX_WEAPONS, "a list must have room for them all");

/* ---- Looking ---- */

const char *dodo_entity_kind_name(dodo_entity_kind kind) {
  return (unsigned)kind <= DODO_BLIP ? entity_kind_names[kind] : NULL;
}

/* How an entity went; NULL if that was too long ago. */
static const removal *removal_of(const game_stage *stage, dodo_entity_id id) {
  for (unsigned i = 0; i < MAX_REMOVALS && i < stage->removal_count; i++)
    if (stage->removals[i].id == id) return &stage->removals[i];
  return NULL;
}

/* Sets the error to what became of an entity, if that is known. */
static void explain(const game_stage *stage, const removal *gone, dodo_error *error) {
  if (!gone) return;
  double seconds = (double)(gone->frame * stage->options->frame_ms) / 1000;
  error_set(error, error->status, "%s %s at %s s", stage_removal_name(stage, gone).text,
            removal_phrases[gone->cause], number_fixed(seconds, 2).text);
}

static entity *find(const dodo_game *game, dodo_entity_id id, dodo_status otherwise,
                    dodo_error *error) {
  entity *it = game->stage ? stage_entity(game->stage, id) : NULL;
  if (it) return it;
  error_set(error, otherwise, "the entity no longer exists");
  if (game->stage) explain(game->stage, removal_of(game->stage, id), error);
  return NULL;
}

dodo_entity_id dodo_player(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game_stage *stage = stage_of(game, error);
  return stage ? stage_player(stage)->id : 0;
}

dodo_entity_id dodo_find_entity(dodo_game *game, dodo_entity_kind kind, int32_t handle,
                                dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!dodo_entity_kind_name(kind))
    return FAIL(error, DODO_MISUSE, "%d is no kind of entity", (int)kind);
  game_stage *stage = stage_of(game, error);
  if (!stage) return 0;
  const entity *it = stage_find(stage, (entity_kind)kind, handle);
  if (it) return it->id;
  error_set(error, DODO_ABSENT, "there is no %s %d", entity_kind_names[kind], handle);
  explain(stage, stage_removal(stage, (entity_kind)kind, handle), error);
  return 0;
}

bool dodo_get_entity(const dodo_game *game, dodo_entity_id id, dodo_entity *found,
                     dodo_error *error) {
  CHECK_GAME(game, error, found);
  const entity *it = find(game, id, DODO_ABSENT, error);
  if (it) *found = stage_describe(game->stage, it);
  return it != NULL;
}

static int compare_ids(const void *a, const void *b) {
  dodo_entity_id first = *(const dodo_entity_id *)a, second = *(const dodo_entity_id *)b;
  return (first > second) - (first < second);
}

size_t dodo_entities(const dodo_game *game, dodo_entity_id ids[DODO_MAX_ENTITIES]) {
  if (!game || !game->stage || !ids) return 0;
  size_t count = 0;
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_BLIP; kind++)
    EACH_ENTITY(it, game->stage, kind) ids[count++] = it->id;
  qsort(ids, count, sizeof *ids, compare_ids);
  return count;
}

size_t dodo_inventory(const dodo_game *game, dodo_entity_id id,
                      dodo_held_weapon weapons[DODO_MAX_WEAPONS]) {
  static const inventory fists;
  if (!game || !weapons || (id && !game->stage)) return 0;
  const inventory *held = &fists;
  if (game->stage) {
    const entity *who = id ? stage_entity(game->stage, id) : stage_player(game->stage);
    if (!who || who->kind != ENTITY_CHAR) return 0;
    held = stage_inventory(game->stage, who);
  }
  size_t count = 0;
  for (int i = 0; i < INVENTORY_SLOTS; i++)
    if (inventory_owns(held, i))
      weapons[count++] = (dodo_held_weapon){held->slots[i].type, held->slots[i].total,
                                            held->slots[i].clip, i == held->current};
  return count;
}

dodo_mission_outcome dodo_outcome(const dodo_game *game) {
  return game && game->stage ? game->stage->outcome : DODO_UNDECIDED;
}

static bool is_shielded(const entity *it) {
  return it->car != NO_HANDLE && it->flags & SHIELDED_SEATED;
}

dodo_play_facts dodo_facts_for_play(const dodo_game *game, dodo_entity_id id) {
  const uint32_t proofs = PROOF_BULLET | PROOF_FIRE | PROOF_BLAST | PROOF_COLLISION;
  game_stage *stage = game ? game->stage : NULL;
  const entity *it = stage ? stage_entity(stage, id) : NULL;
  if (!it) return (dodo_play_facts){0};
  return (dodo_play_facts){
      .in_safe_mode = stage_in_safe_mode(stage),
      .is_proof = it->flags & INDESTRUCTIBLE || (it->flags & proofs) == proofs || is_shielded(it),
      .is_bribe = it->kind == ENTITY_PICKUP && it->item == ITEM_BRIBE,
      .holder = id_of(stage_holder(stage, it)),
      .toy = id_of(stage_toy(stage)),
      .frenzy_model = stage->frenzy.status == FRENZY_RUNNING ? stage->frenzy.models[0] : 0};
}

/* ---- Moves that take no time ---- */

/* The entity that a move is about, whose kind must be between these two. */
static entity *subject(const dodo_game *game, dodo_entity_id id, entity_kind first,
                       entity_kind last, const char *verb, dodo_error *error) {
  entity *it = find(game, id, DODO_MISUSE, error);
  if (!it || (it->kind >= first && it->kind <= last)) return it;
  return AS_NULL(FAIL(error, DODO_MISUSE, "%s cannot %s", stage_name(game->stage, it).text, verb));
}

static bool refuse(game_stage *stage, const entity *it, const char *why, dodo_error *error) {
  return FAIL(error, DODO_ABSENT, "%s %s", stage_name(stage, it).text, why);
}

static bool is_alive(game_stage *stage, const entity *it, dodo_error *error) {
  return !(it->flags & IS_DEAD) ||
         refuse(stage, it, it->kind == ENTITY_CAR ? "is a wreck" : "is dead", error);
}

static bool is_unattached(game_stage *stage, const entity *it, dodo_error *error) {
  return !(it->flags & IS_ATTACHED) || refuse(stage, it, "is attached to something", error);
}

static bool check_point(dodo_point at, dodo_error *error) {
  return point_is_valid(at) ||
         FAIL(error, DODO_MISUSE, "a point must have finite coordinates, within %lld of 0",
              (long long)MAX_COORDINATE);
}

bool dodo_place_entity(dodo_game *game, dodo_entity_id id, dodo_point at, dodo_error *error) {
  CHECK_GAME(game, error, true);
  entity *it = find(game, id, DODO_MISUSE, error);
  if (!it || !check_point(at, error)) return false;
  stage_place(game->stage, it, at, false);
  return true;
}

/* Whether a char follows this leader into and out of cars. */
static bool is_with(const entity *who, const entity *leader) {
  return who->leader == leader->handle && !(who->flags & (IS_WAITING | IS_ATTACHED));
}

static void get_in(game_stage *stage, entity *who, entity *car, int seat) {
  entity *other = stage_occupant(stage, car, seat);
  if (other) stage_unseat(stage, other);
  stage_seat(stage, who, car, seat);
  EACH_ENTITY(follower, stage, ENTITY_CHAR) {
    if (!is_with(follower, who) || follower->car == car->handle) continue;
    int free_seat = stage_free_seat(stage, car);
    if (free_seat != PASSENGER_SEATS) stage_seat(stage, follower, car, free_seat);
  }
}

bool dodo_enter(dodo_game *game, dodo_entity_id id, dodo_entity_id car, dodo_error *error) {
  CHECK_GAME(game, error, true);
  entity *who = subject(game, id, ENTITY_CHAR, ENTITY_CHAR, "enter a car", error);
  entity *it = who ? subject(game, car, ENTITY_CAR, ENTITY_CAR, "be entered", error) : NULL;
  game_stage *stage = game->stage;
  if (!it || !is_alive(stage, who, error) || !is_alive(stage, it, error) ||
      !is_unattached(stage, who, error))
    return false;
  if (who->car == it->handle) return true;
  const entity *driver = stage_occupant(stage, it, DRIVER);
  int seat = is_player(stage, who) || !driver ? DRIVER : stage_free_seat(stage, it);
  if (stage_is_locked(stage, it, who)) return refuse(stage, it, "is locked", error);
  if (seat == DRIVER && driver && driver->flags & KEEPS_WHEEL)
    return refuse(stage, driver, "cannot be pulled out", error);
  if (seat == PASSENGER_SEATS) return refuse(stage, it, "has no free seat", error);
  get_in(stage, who, it, seat);
  return true;
}

bool dodo_leave(dodo_game *game, dodo_entity_id id, dodo_error *error) {
  CHECK_GAME(game, error, true);
  entity *who = subject(game, id, ENTITY_CHAR, ENTITY_CHAR, "leave a car", error);
  if (!who || !is_alive(game->stage, who, error)) return false;
  EACH_ENTITY(follower, game->stage, ENTITY_CHAR)
    if (is_with(follower, who) && follower->car == who->car) stage_unseat(game->stage, follower);
  stage_unseat(game->stage, who);
  return true;
}

dodo_entity_id dodo_take_car(dodo_game *game, int32_t model, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game_stage *stage = stage_of(game, error);
  if (!stage) return 0;
  if (model < 0) model = FACT(stage, peds_end);
  if (stage_model_class(stage, model) != MODEL_VEHICLE)
    return FAIL(error, DODO_MISUSE, "model %d is not a vehicle", model);
  entity *player = stage_player(stage);
  if (!is_alive(stage, player, error) || !is_unattached(stage, player, error)) return 0;
  entity *car = stage_summon(stage, model, player->at, error);
  if (!car) return 0;
  car->flags &= ~FROM_CITY; /* it takes up no room in the traffic */
  stage_turn(stage, car, player->heading);
  get_in(stage, player, car, DRIVER);
  dodo_entity_id id = car->id;
  return announce_world(game, NULL, error) ? id : 0;
}

dodo_entity_id dodo_summon(dodo_game *game, int32_t model, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game_stage *stage = stage_of(game, error);
  if (!stage) return 0;
  model_class class = stage_model_class(stage, model);
  if (class != MODEL_PED && class != MODEL_VEHICLE)
    return FAIL(error, DODO_MISUSE, "model %d is not a person or a vehicle", model);
  const entity *toy = stage_toy(stage);
  dodo_point at = offset_from(stage_player(stage), STREET_OFFSET);
  if (toy) at = (dodo_point){toy->at.x, toy->at.y + STREET_OFFSET.y, toy->at.z};
  dodo_entity_id id = id_of(stage_summon(stage, model, at, error));
  return id && announce_world(game, NULL, error) ? id : 0;
}

bool dodo_arm(dodo_game *game, int weapon_type, int32_t rounds, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game_stage *stage = stage_of(game, error);
  if (!stage) return false;
  entity *player = stage_player(stage);
  if (weapon_type < 0 || weapon_type >= FACT(stage, weapon_types))
    return FAIL(error, DODO_MISUSE, "the weapon types that he can carry are 0 to %d, not %d",
                FACT(stage, weapon_types) - 1, weapon_type);
  if (rounds < 0) rounds = stage_shop_rounds(stage, weapon_type);
  if (!is_alive(stage, player, error) ||
      !stage_change_ammo(stage, player, AMMO_GIVE, weapon_type, rounds, error))
    return false;
  stage_draw_weapon(stage, player);
  return true;
}

/* Does so much damage, as the player's doing; or kills it outright if the amount is negative. */
static bool hurt(dodo_game *game, dodo_entity_id id, double amount, dodo_error *error) {
  entity *it = subject(game, id, ENTITY_CHAR, ENTITY_CAR, "be hurt", error);
  game_stage *stage = game->stage;
  if (!it || !is_alive(stage, it, error)) return false;
  if (is_shielded(it)) return refuse(stage, it, "cannot be shot in his vehicle", error);
  const char *why = stage_in_safe_mode(stage) ? "cannot be hurt in safe mode" : "cannot be hurt";
  if (it->flags & INDESTRUCTIBLE) return refuse(stage, it, why, error);
  const entity *culprit = is_player(stage, it) ? NULL : stage_player(stage);
  if (amount < 0) stage_kill(stage, it, culprit);
  stage_damage(stage, it, (float)fmin(amount, 1e30), (harm){culprit, NO_WEAPON});
  return announce_world(game, NULL, error);
}

bool dodo_damage(dodo_game *game, dodo_entity_id id, double amount, dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!(amount >= 0)) return FAIL(error, DODO_MISUSE, "damage must be a number, 0 or more");
  return hurt(game, id, amount, error);
}

bool dodo_kill(dodo_game *game, dodo_entity_id id, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return hurt(game, id, -1, error);
}

bool dodo_arrest(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game_stage *stage = stage_of(game, error);
  if (!stage || !is_alive(stage, stage_player(stage), error)) return false;
  if (stage->in_cutscene || stage->player.state != PLAYER_PLAYING)
    return refuse(stage, stage_player(stage), "cannot be arrested while he is not playing", error);
  stage_stop_player(stage, PLAYER_BUSTED);
  return true;
}

/* ---- Moves that take time. Each is one function that a frame's wait interrupts. ---- */

typedef struct {
  dodo_entity_id id;
  dodo_target target; /* a trip's is a point */
  double speed;
  bool has_waited; /* this is not its first frame */
  bool waits;      /* there is to be another */
} slow_move;

typedef bool move_step(dodo_game *game, slow_move *move, dodo_error *error);

/* With `waiting` it makes one frame's part of the move, and the caller steps. Without, it steps by
 * itself, and first by 0 frames, which refuses a game that cannot be stepped now. */
static bool make_move(dodo_game *game, move_step *go_on, slow_move move, bool *waiting,
                      dodo_error *error) {
  move.has_waited = waiting && *waiting;
  while (waiting || dodo_step(game, move.has_waited ? 1 : 0, error)) {
    move.waits = false;
    bool ok =
        (!move.has_waited || find(game, move.id, DODO_ABSENT, error)) && go_on(game, &move, error);
    if (waiting) *waiting = move.waits;
    if (!ok || !move.waits || waiting) return ok;
    move.has_waited = true;
  }
  return false;
}

static bool can_travel(game_stage *stage, entity *it, dodo_error *error) {
  const entity *moved = stage_carrier(stage, it);
  return is_alive(stage, it, error) && is_unattached(stage, it, error) &&
         (!(moved->flags & IS_FROZEN) || refuse(stage, moved, "is frozen in its place", error));
}

static bool set_off(dodo_game *game, dodo_entity_id id, dodo_point to, double speed,
                    dodo_error *error) {
  entity *it = subject(game, id, ENTITY_CHAR, ENTITY_OBJECT, "travel", error);
  if (!it || !check_point(to, error)) return false;
  if (!(speed >= 0 && speed <= MAX_COORDINATE))
    return FAIL(error, DODO_MISUSE, "a speed must be from 0 to %lld", (long long)MAX_COORDINATE);
  if (speed == 0)
    speed = it == stage_toy(game->stage)                         ? TOY_SPEED
            : stage_carrier(game->stage, it)->kind == ENTITY_CAR ? DRIVING_SPEED
                                                                 : RUN_SPEED;
  if (point_distance(it->at, to) > (float)speed * LONGEST_TRIP_HOURS * 3600.0)
    return FAIL(error, DODO_MISUSE, "that trip would take more than %d hours", LONGEST_TRIP_HOURS);
  if (!can_travel(game->stage, it, error)) return false;
  stage_order(game->stage, it, (entity_order){ORDER_TRAVEL, .speed = (float)speed, .to = to});
  return true;
}

/* The toy that this entity steers, if he is the player and has one. */
static entity *toy_of(const dodo_game *game, dodo_entity_id id) {
  return game->stage && id == stage_player(game->stage)->id ? stage_toy(game->stage) : NULL;
}

static bool travel(dodo_game *game, slow_move *move, dodo_error *error) {
  game_stage *stage = game->stage;
  dodo_point to = move->target.at;
  dodo_entity_id id = toy_of(game, move->id) ? id_of(stage_toy(stage)) : move->id;
  if (!move->has_waited) return move->waits = set_off(game, id, to, move->speed, error);
  entity *it = stage_entity(stage, id);
  bool same_goal = point_distance(it->order.to, to) == 0;
  if (same_goal && it->order.kind == ORDER_TRAVEL) {
    move->waits = can_travel(stage, it, error);
    if (!move->waits) stage_cancel_order(stage, it);
    return move->waits;
  }
  if (point_distance(it->at, to) == 0 || (same_goal && it->flags & ORDER_DONE)) return true;
  return can_travel(stage, it, error) &&
         refuse(stage, it, "was stopped or put elsewhere on the way", error);
}

bool dodo_go_to(dodo_game *game, dodo_entity_id id, dodo_point to, double speed, bool *waiting,
                dodo_error *error) {
  CHECK_GAME(game, error, true);
  return make_move(game, travel, (slow_move){id, {.at = to}, speed}, waiting, error);
}

static bool fire(dodo_game *game, slow_move *move, dodo_error *error) {
  game_stage *stage = game->stage;
  dodo_target target = move->target;
  entity *who = subject(game, move->id, ENTITY_CHAR, ENTITY_CHAR, "shoot", error);
  shot_target aim = {NULL, target.aircraft, target.entity ? 0 : target.index, target.at};
  if (!who || (!target.entity && !target.index && !check_point(target.at, error))) return false;
  if (target.entity == move->id) return FAIL(error, DODO_MISUSE, "a char cannot shoot at himself");
  if (target.entity && !(aim.it = find(game, target.entity, DODO_ABSENT, error))) return false;
  if (!is_alive(stage, who, error)) return false;
  const entity *toy = toy_of(game, move->id);
  if (toy && stage->toy.ignores_button) return refuse(stage, who, "is steering a toy", error);
  if (toy) return dodo_kill(game, toy->id, error);
  move->waits = stage_frames_to_shot(stage, who) > 0;
  return move->waits || (stage_shoot(stage, who, aim, error) && announce_world(game, NULL, error));
}

bool dodo_shoot(dodo_game *game, dodo_entity_id id, dodo_target target, bool *waiting,
                dodo_error *error) {
  CHECK_GAME(game, error, true);
  return make_move(game, fire, (slow_move){id, target}, waiting, error);
}

/* An attack gives up if neither the way to its target nor the target's health has shrunk for a
 * while. Both are finite, so every attack ends. */
static bool makes_headway(game_stage *stage, const entity *who, entity *it, double way_left) {
  char_state *state = stage_char(stage, who);
  double left = way_left + it->armour + it->health + stage_carrier(stage, it)->health;
  if (left < state->host_attack.least_left - 0.5) {
    state->host_attack.least_left = left;
    state->host_attack.gives_up = frame_after(stage, ATTACK_PATIENCE_MS);
  }
  return stage_frame(stage) < state->host_attack.gives_up;
}

/* Whether what he has done already may still kill it: a projectile is on its way, or it burns. */
static bool is_worth_waiting(game_stage *stage, const entity *who, const entity *it, int type) {
  for (const projectile *shot = stage->projectiles; shot < stage->projectiles + MAX_ROCKETS; shot++)
    if (shot->due && shot->shooter == who->handle) return true;
  return it->health <= 1 || (stage_ammo(stage, who, type) <= 0 && stage_is_burning(stage, it));
}

/* One frame of an attack on a living target: he closes in, waits or fires. */
static bool press_attack(game_stage *stage, entity *who, entity *it, dodo_error *error) {
  stage_draw_weapon(stage, who);
  const weapon_stats *gun = stage_weapon(stage, stage_weapon_in_hand(stage, who), error);
  if (!gun || !is_alive(stage, who, error)) return false;
  const entity *struck = stage_struck(stage, gun, it);
  if (struck->flags & INDESTRUCTIBLE) return refuse(stage, struck, "cannot be hurt", error);
  double way_left =
      fmax(stage_shot_distance(who, gun, it) - stage_weapon_range(stage, who, gun), 0);
  if (!makes_headway(stage, who, it, way_left))
    return refuse(stage, it, way_left > 0 ? "cannot be reached" : "takes no harm from the attack",
                  error);
  if (is_worth_waiting(stage, who, struck, gun->type)) return true;
  if (!stage_is_loaded(stage, who, gun, error)) return false;
  if (way_left == 0)
    return stage_frames_to_shot(stage, who) || stage_shoot(stage, who, (shot_target){it}, error);
  float speed = who->car == NO_HANDLE ? SPRINT_SPEED : TOP_SPEED;
  stage_order(stage, who, (entity_order){ORDER_TRAVEL, .speed = speed, .to = it->at});
  return true;
}

static bool attack(dodo_game *game, slow_move *move, dodo_error *error) {
  entity *who = subject(game, move->id, ENTITY_CHAR, ENTITY_CHAR, "attack", error);
  if (!who) return false;
  entity *it = find(game, move->target.entity, DODO_ABSENT, error);
  if (it == who || (it && it->kind > ENTITY_CAR))
    return FAIL(error, DODO_MISUSE, "a char can attack only another char or a car");
  if (toy_of(game, move->id)) return refuse(game->stage, who, "is steering a toy", error);
  if (!move->has_waited) stage_char(game->stage, who)->host_attack.least_left = INFINITY;
  if (who->order.kind == ORDER_TRAVEL) stage_cancel_order(game->stage, who);
  if (!it) { /* an occupant is removed in the frame of his death */
    const removal *gone = removal_of(game->stage, move->target.entity);
    return move->has_waited && gone && gone->cause == GONE_DIED_SEATED;
  }
  if (!(it->flags & IS_DEAD) && !press_attack(game->stage, who, it, error)) return false;
  move->waits = !(it->flags & IS_DEAD);
  return announce_world(game, NULL, error);
}

bool dodo_attack(dodo_game *game, dodo_entity_id id, dodo_entity_id target, bool *waiting,
                 dodo_error *error) {
  CHECK_GAME(game, error, true);
  return make_move(game, attack, (slow_move){id, {target}}, waiting, error);
}
