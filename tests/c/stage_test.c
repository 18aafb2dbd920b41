/* The stage under random play: skipping time equals stepping, restoring equals replaying, and the
 * figures worked out from a weapon's row are those of a fight. */
#include "runtime/vm/state.h"
#include "runtime/world/stage/rules.h"
#include "tests/c/suite.h"

static dodo_error error;

typedef struct {
  dodo_game *game;
  uint64_t random, digest; /* the digest is of all that has been heard and seen */
  bool steps;              /* all of the stage is updated in every frame, needed or not */
  int heard[DODO_EVENT_OPCODE], burning, moving, fighting, chasing;
} play;

static int below(play *run, int limit) {
  run->random = run->random * 6364136223846793005U + 1442695040888963407U;
  return (int)((run->random >> 33) % (uint64_t)limit);
}

static void note(play *run, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  run->digest = (run->digest ^ bits ^ bits >> 32) * 1099511628211U;
}

static void note_entity(play *run, const dodo_entity *it) {
  const double values[] = {(double)it->id,  it->handle,         it->position.x, it->position.y,
                           it->position.z,  it->heading,        it->health,     it->armour,
                           it->dead,        it->burning,        it->released,   it->money,
                           (double)it->car, (double)it->target, it->wanted};
  for (size_t i = 0; i < COUNT(values); i++) note(run, values[i]);
}

static bool hear(void *user, const dodo_event *happened, dodo_error *unused) {
  (void)unused;
  play *run = user;
  run->heard[happened->kind]++;
  note(run, (double)(happened->frame * 32 + happened->kind));
  note_entity(run, &happened->entity);
  return true;
}

static void look(play *run) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  for (size_t i = 0, count = dodo_entities(run->game, ids); i < count; i++) {
    dodo_entity it;
    ASSERT_OK(dodo_get_entity(run->game, ids[i], &it, &error), error);
    note_entity(run, &it);
    run->burning += it.burning;
    run->moving += !is_stopped(run->game->stage, stage_entity(run->game->stage, ids[i]));
    for (size_t slot = dodo_inventory(run->game, ids[i], held); slot-- > 0;)
      note(run, held[slot].total * 1e6 + held[slot].clip * 2 + held[slot].current);
  }
  note(run, (int)run->game->stage->player.state);
  bool is_fading;
  ASSERT_OK(dodo_call(run->game, 0x016B, NULL, 0, &is_fading, &error), error);
  note(run, is_fading);
  for (int i = 0; i < run->game->stage->garage_count; i++)
    note(run, (double)run->game->stage->garages[i].door_settles);
  EACH_ENTITY(it, run->game->stage, ENTITY_CHAR) {
    note(run, it->flags * 32.0 + it->order.kind);
    run->fighting += it->order.kind >= ORDER_KILL;
  }
  EACH_ENTITY(it, run->game->stage, ENTITY_CAR) run->chasing += it->order.kind == ORDER_CHASE;
  note(run, (double)dodo_frame(run->game));
}

static void begin(play *run, uint64_t seed) {
  *run = (play){.random = seed};
  dodo_options options = dodo_defaults();
  options.game = seed % 2 ? DODO_GTA3 : DODO_VC;
  options.frame_ms = 10 + below(run, 51);
  options.enemy_fire_hits = below(run, 2);
  run->game = dodo_new(dodo_opcodes(), &options, &error);
  ASSERT_OK(run->game && dodo_player(run->game, &error), error);
  ASSERT_OK(dodo_listen(run->game, DODO_HEAR_WORLD, hear, run, &error), error);
  game_stage *stage = run->game->stage;
  const int kinds[] = {GARAGE_TAKES_CAR, GARAGE_RESPRAY, GARAGE_KEEPS_CAR};
  for (int i = 0; i < 3; i++) {
    garage *it = &stage->garages[stage->garage_count++];
    *it = (garage){{25 * i - 40, 0, 0}, {{20, 0, 0}, {0, 20, 0}}, 5, kinds[i], .target = NO_HANDLE};
    it->opens = it->kind == GARAGE_RESPRAY;
  }
  stage->city.free_resprays = true;
}

static entity *any(play *run, entity_kind kind) {
  entity *chosen = NULL;
  int seen = 0;
  EACH_ENTITY(it, run->game->stage, kind)
    if (!below(run, ++seen)) chosen = it;
  return chosen;
}

static void create(play *run, dodo_point at) {
  static const int models[][4] = {{274, 366, 375, 287}, {173, 1362, 1383, 175}};
  game_stage *stage = run->game->stage;
  bool gta3 = run->game->options.game == DODO_GTA3;
  entity_kind kind = (entity_kind)below(run, ENTITY_BLIP);
  int32_t model = models[gta3][below(run, 4)], handle = NO_HANDLE;
  entity like = {at, .model = model, .kind = kind, .type = below(run, 16)};
  if (kind == ENTITY_PICKUP && gta3 && like.type > PICKUP_TIMED)
    like.type = (like.type + 1) % 16; /* GTA III lacks the long timed type */
  if (kind == ENTITY_PICKUP)
    stage_add_pickup(stage, like, NULL, &handle, &error);
  else
    like.model = kind == ENTITY_CAR ? 142 : 1;
  const entity *made =
      kind == ENTITY_PICKUP ? stage_find(stage, kind, handle) : stage_create(stage, like, &error);
  if (!made || below(run, 3)) return;
  entity_kind marker = below(run, 4) ? ENTITY_BLIP : ENTITY_FIRE;
  stage_create(stage, (entity){made->at, .model = -1, .kind = marker, .marks = made->id}, &error);
}

/* Runs one of the opcodes that set people and cars going, with operands that make some sense. */
static void run_opcode(play *run, dodo_point at) {
  static const uint16_t ids[] = {
      0x01C9, 0x01CA, 0x01CB, 0x01CC, 0x01D9, 0x01CE, 0x01D0, 0x0193, 0x046B, 0x0194,
      0x01E1, 0x01E2, 0x01E2, 0x03AC, 0x0377, 0x01D1, 0x01D3, 0x01D4, 0x01D5, 0x0211,
      0x011C, 0x0192, 0x01E0, 0x0319, 0x011A, 0x011A, 0x0291, 0x0350, 0x02E2, 0x03BF,
      0x0483, 0x0173, 0x00A7, 0x00A8, 0x00AF, 0x032C, 0x0477, 0x04BA, 0x0519, 0x04D7,
      0x020A, 0x0464, 0x04F4, 0x0465, 0x021B, 0x021B, 0x0360, 0x0361, 0x02FA, 0x0109,
      0x01F9, 0x010C, 0x0409, 0x0395, 0x03F5, 0x01B2, 0x01B2, 0x0482, 0x0129};
  const dodo_opcode *op =
      dodo_opcode_by_id(dodo_game_opcodes(run->game), ids[below(run, COUNT(ids))], NULL);
  dodo_value values[DODO_MAX_OPERANDS] = {{.text = "KEY"}};
  int floats = 0;
  for (int i = 0; op && i < op->operand_count; i++) {
    const dodo_operand *wanted = &op->operands[i];
    bool is_handle = wanted->type >= DODO_OPERAND_CHAR && wanted->type <= DODO_OPERAND_OBJECT;
    const entity *it = is_handle ? any(run, (entity_kind)(wanted->type - DODO_OPERAND_CHAR)) : NULL;
    if (wanted->type == DODO_OPERAND_FLOAT)
      values[i].f = (float)(floats++ % 2 ? at.y : at.x);
    else if (wanted->type == DODO_OPERAND_WEAPON)
      values[i].i = below(run, FACT(run->game->stage, weapon_types));
    else if (!strcmp(wanted->name, "threats") || !strcmp(wanted->name, "ms"))
      values[i].i = below(run, 1 << 12) | below(run, 2) << (*wanted->name == 't' ? 20 : 0);
    else if (wanted->type != DODO_OPERAND_TEXT)
      values[i].i = it                                    ? it->handle
                    : wanted->type == DODO_OPERAND_PLAYER ? 0
                                                          : below(run, below(run, 2) ? 2 : 9);
  }
  if (op) dodo_call(run->game, op->id, values, (size_t)op->operand_count, NULL, &error);
}

/* Many of these are refused, which must not matter. */
static void act(play *run) {
  dodo_game *game = run->game;
  game_stage *stage = game->stage;
  entity *who = below(run, 3) ? any(run, ENTITY_CHAR) : stage_player(stage);
  entity *it = any(run, (entity_kind)below(run, ENTITY_BLIP));
  dodo_point at = {0};
  at.x = below(run, 80) - 40;
  at.y = below(run, 20);
  at.z = below(run, 2);
  dodo_entity_id id = id_of(who), other = id_of(it);
  int number = below(run, 1000), type = below(run, game->options.game == DODO_VC ? 37 : 13);
  bool waiting = false;
  switch (it ? below(run, 40) : 0) {
  case 21:
  case 22: dodo_place_entity(game, stage_player(stage)->id, it->at, &error); break;
  case 1: dodo_go_to(game, id, it->at, 1 + number % 30, &waiting, &error); break;
  case 2: dodo_place_entity(game, id, point_times(at, 1 + number % 4), &error); break;
  case 3: dodo_enter(game, id, other, &error); break;
  case 4: dodo_leave(game, id, &error); break;
  case 5: dodo_damage(game, other, number, &error); break;
  case 6: dodo_take_car(game, -1, &error); break;
  case 7:
  case 8: stage_change_ammo(stage, who, AMMO_GIVE, type, number % 5, &error); /* falls through */
  case 9: dodo_shoot(game, id, (dodo_target){other}, &waiting, &error); break;
  case 10: stage_follow(stage, who, any(run, ENTITY_CHAR)); break;
  case 11: dodo_attack(game, id, other, &waiting, &error); break;
  case 12:
    if (it->kind == ENTITY_CAR) stage_order(stage, it, (entity_order){ORDER_GO_TO, .to = at});
    break;
  case 13:
    if (it->kind != ENTITY_PICKUP) stage_release(stage, it);
    break;
  case 14: stage_remove(stage, it, GONE_DELETED); break;
  case 15: damage_blast(stage, number % BLAST_KINDS, at, (harm){NULL, NO_WEAPON}); break;
  case 16: stage_set_safe_mode(stage, number < 200); break;
  case 17: stage->player.wanted = number % 3; break;
  case 0:
  case 18:
  case 19:
  case 20: create(run, at); break;
  default: run_opcode(run, at);
  }
  ASSERT_OK(announce_world(game, NULL, &error), error);
}

static void play_on(play *run, int turns) {
  while (turns--) {
    act(run);
    int frames = below(run, below(run, 25) ? 30 : 2500);
    for (int i = 0; run->steps && i < frames; i++) {
      stage_wake(run->game->stage);
      run->game->stage->has_active_objects = true;
      run->game->stage->pickups_idle.until = 0;
      if (!dodo_step(run->game, 1, &error)) ck_abort_msg("%s", error.message);
    }
    ASSERT_OK(dodo_step(run->game, run->steps ? 0 : frames, &error), error);
    look(run);
  }
}

static void require_variety(const play *total) {
  for (int kind = DODO_EVENT_CREATED; kind <= DODO_EVENT_SHOT; kind++)
    ck_assert_msg(total->heard[kind] >= 10, "too few %s events", dodo_event_name(kind));
  ck_assert_int_gt(total->burning, 20);
  ck_assert_int_gt(total->moving, 20);
  ck_assert_int_gt(total->fighting, 100);
  ck_assert_int_gt(total->chasing, 100);
}

static void end(play *run, play *total) {
  for (size_t kind = 0; kind < COUNT(run->heard); kind++) total->heard[kind] += run->heard[kind];
  total->burning += run->burning;
  total->moving += run->moving;
  total->fighting += run->fighting;
  total->chasing += run->chasing;
  dodo_close(run->game);
}

START_TEST(skipping_equals_stepping) {
  play total = {0};
  for (uint64_t seed = 1; seed <= 20; seed++) {
    play fast, slow;
    begin(&fast, seed);
    begin(&slow, seed);
    slow.steps = true;
    for (int turn = 0; turn < 250; turn++) {
      play_on(&fast, 1);
      play_on(&slow, 1);
      ck_assert_msg(fast.digest == slow.digest, "seed %d, turn %d", (int)seed, turn);
    }
    end(&fast, &total);
    dodo_close(slow.game);
  }
  require_variety(&total);
}

START_TEST(restoring_equals_replaying) {
  play total = {0};
  for (uint64_t seed = 101; seed <= 120; seed++) {
    play straight, run;
    begin(&straight, seed);
    begin(&run, seed);
    for (int leg = 0; leg < 10; leg++) {
      play before = run;
      dodo_snapshot *saved = dodo_save(run.game, &error);
      ASSERT_OK(saved, error);
      run.random ^= 0x5EED; /* a future that never was */
      play_on(&run, 25);
      ASSERT_OK(dodo_restore(run.game, saved, &error), error);
      dodo_free_snapshot(saved);
      run = before;
      play_on(&run, 25);
      play_on(&straight, 25);
      ck_assert_msg(run.digest == straight.digest, "seed %d, leg %d", (int)seed, leg);
    }
    end(&run, &total);
    dodo_close(straight.game);
  }
  require_variety(&total);
}

START_TEST(a_restore_to_before_the_stage_takes_it_away) {
  dodo_game *game = dodo_new(NULL, NULL, &error);
  dodo_snapshot *saved = dodo_save(game, &error);
  dodo_entity_id ids[DODO_MAX_ENTITIES], car = dodo_take_car(game, -1, &error);
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  ck_assert(dodo_entities(game, ids) == 2 && ids[1] == car && dodo_restore(game, saved, &error));
  ck_assert(dodo_entities(game, ids) == 0 && dodo_inventory(game, 0, held) == 1);
  ck_assert(!dodo_kill(game, car, &error) && error.status == DODO_MISUSE);
  ck_assert(dodo_take_car(game, -1, &error) == car);
  dodo_free_snapshot(saved);
  dodo_close(game);
}

START_TEST(slow_moves_step_the_game_and_misuse_is_refused) {
  play run;
  begin(&run, 1);
  dodo_game *game = run.game;
  dodo_entity_id player = dodo_player(game, &error);
  int ms = game->options.frame_ms;
  ASSERT_OK(dodo_go_to(game, player, (dodo_point){ms, 0, 0}, 10, NULL, &error), error);
  ck_assert_int_eq(dodo_frame(game), 101);
  ck_assert(dodo_find_entity(game, DODO_CHAR, 257, &error) == player);
  ck_assert(!dodo_find_entity(game, (dodo_entity_kind)5, 0, &error) && error.status == DODO_MISUSE);
  ck_assert(!dodo_go_to(game, player, (dodo_point){0}, NAN, NULL, &error));
  ck_assert(!dodo_shoot(game, player, (dodo_target){.at = {NAN}}, NULL, &error));
  ck_assert(!dodo_damage(game, -7, 1, NULL) && !dodo_kill(game, INT64_MAX, NULL));
  ck_assert(!dodo_player(NULL, &error) && !dodo_get_entity(game, player, NULL, &error));
  ck_assert(!dodo_entities(NULL, NULL) && !dodo_outcome(NULL) && !dodo_inventory(NULL, 0, NULL));
  ck_assert_int_eq(dodo_frame(game), 101);
  dodo_close(game);
}

static bool keep_entity(void *user, const dodo_event *happened, dodo_error *unused) {
  (void)unused;
  *(dodo_entity *)user = happened->entity;
  return true;
}

START_TEST(a_blip_has_its_target_when_its_creation_is_heard) {
  dodo_game *game = dodo_new(NULL, NULL, &error);
  dodo_entity_id player = dodo_player(game, &error);
  dodo_entity heard = {0};
  ASSERT_OK(dodo_listen(game, DODO_HEAR(DODO_EVENT_CREATED), keep_entity, &heard, &error), error);
  const entity *marked = stage_player(game->stage);
  entity blip = {marked->at, .model = -1, .kind = ENTITY_BLIP, .marks = marked->id};
  ASSERT_OK(stage_create(game->stage, blip, &error), error);
  ASSERT_OK(announce_world(game, NULL, &error), error);
  ck_assert(heard.kind == DODO_BLIP && heard.target == player);
  dodo_close(game);
}

enum { TARGET_CHAR, TARGET_ARMOURED, TARGET_CAR };

/* -1 if the row has no such figure. */
static double figure(const weapon *row, const char *name) {
  dodo_field field;
  for (size_t i = 0; dodo_row_balance_at(row, i, &field); i++)
    if (!strcmp(field.name, name)) return field.number;
  return -1;
}

/* Frames of 1 ms add up to 1 ms to each interval, and a blast comes after its rocket's flight. */
static void fight(dodo_game *game, const weapon *row, const weapon_stats *gun, int kind) {
  static const char *const names[][2] = {
      {"char_shots", "char_ms"}, {"armoured_shots", "armoured_ms"}, {"car_shots", "car_ms"}};
  int64_t shots = (int64_t)figure(row, names[kind][0]), fired = 0, start = dodo_time(game);
  double ms = figure(row, names[kind][1]);
  if (shots < 0 || gun->type == 0) return;
  game_stage *stage = game->stage;
  entity *who = stage_create(stage, (entity){{500, 0, 0}, .model = 1, .type = 4}, &error);
  entity target = {{500.5, 0, 0}, .model = 1, .kind = kind == TARGET_CAR, .type = 5};
  entity *it = stage_create(stage, target, &error);
  it->armour = kind == TARGET_ARMOURED ? 100 : 0;
  who->flags |= INDESTRUCTIBLE;
  ASSERT_OK(stage_change_ammo(stage, who, AMMO_GIVE, gun->type, 9999, &error), error);
  bool is_direct = gun->attack <= ATTACK_BULLET;
  while (!(it->flags & IS_DEAD)) {
    bool wanted = is_direct || (fired < shots && it->burns_until <= dodo_frame(game) + MOLOTOV_MS &&
                                !stage->projectiles[0].due);
    if (gun->attack == ATTACK_FLAME) wanted = true;
    if (wanted && it->health > 0 && !stage_frames_to_shot(stage, who))
      fired += stage_shoot(stage, who, (shot_target){it}, &error);
    if (!(it->flags & IS_DEAD) && !dodo_step(game, 1, &error)) ck_abort_msg("%s", error.message);
  }
  double late = (double)(dodo_time(game) - start) - ms;
  ck_assert_msg((fired == shots || gun->attack == ATTACK_FLAME) && late > -2 && late < 40 + shots,
                "%s at target %d: %d shots and not %d, %f ms late", gun->name, kind, (int)fired,
                (int)shots, late);
  stage_remove(stage, who, GONE_DELETED);
  stage_remove(stage, it, GONE_DELETED);
}

START_TEST(a_row_foretells_its_fights) {
  for (dodo_edition edition = DODO_GTA3; edition <= DODO_VC; edition++) {
    dodo_options options = dodo_defaults();
    options.game = edition;
    options.frame_ms = 1;
    dodo_game *game = dodo_new(NULL, &options, &error);
    const weapon_table *table = data_weapons(game->data, &error);
    ASSERT_OK(table && dodo_player(game, &error), error);
    weapon_stats gun;
    for (size_t i = 0;
         dodo_row_at(table, i) && weapon_stats_read(table, dodo_row_at(table, i), &gun); i++)
      for (int kind = TARGET_CHAR; kind <= TARGET_CAR; kind++)
        fight(game, dodo_row_at(table, i), &gun, kind);
    ck_assert_int_gt(game->stage->removal_count, 60);
    dodo_close(game);
  }
}

SUITE(skipping_equals_stepping, restoring_equals_replaying,
      a_restore_to_before_the_stage_takes_it_away, slow_moves_step_the_game_and_misuse_is_refused,
      a_blip_has_its_target_when_its_creation_is_heard, a_row_foretells_its_fights)
