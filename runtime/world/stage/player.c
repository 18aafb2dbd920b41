/* What interrupts the player: fades, safe mode, a frenzy or a toy, and his death or arrest. */
#include "runtime/world/stage/rules.h"

enum { FADE_OUT_AFTER = 2048, RESTART_AFTER = 4096 }; /* ms after he stops playing */
enum { BUGGY_CONTACT = 2 };

/* ---- Fades and safe mode ---- */

/* Vice City fades from the present darkness, and GTA III always from the other end. */
void stage_fade(game_stage *stage, int32_t ms, bool in) {
  float elapsed = (float)(world_time(stage->world) - stage->fade.start), from = stage->fade.from;
  float change = stage->fade.ms > 0 ? elapsed / (float)stage->fade.ms : 1;
  float darkness = stage->fade.out ? fminf(from + change, 1) : fmaxf(from - change, 0);
  stage->fade.from = is_vc(stage) ? darkness : (float)in;
  stage->fade.start = world_time(stage->world);
  stage->fade.ms = ms > 0 ? ms : 0;
  stage->fade.out = !in;
}

void stage_set_safe_mode(game_stage *stage, bool on) {
  entity *player = stage_player(stage), *toy = stage_toy(stage);
  stage_set_indestructible(stage, player, on);
  EACH_ENTITY(car, stage, ENTITY_CAR) stage_set_indestructible(stage, car, on);
  if (!on) {
    player->flags &= ~ALL_PROOFS;
    return;
  }
  /* He is no longer in control. */
  move_end_travel(stage, player);
  if (toy) move_end_travel(stage, toy);
  for (size_t i = 0; i < stage->record_count; i++) stage->records[i].burns_until = 0;
  EACH_ENTITY(fire, stage, ENTITY_FIRE) fire->flags |= IS_DEAD;
  memset(stage->explosions, 0, sizeof stage->explosions);
  projectiles_remove_all(stage);
}

/* ---- Frenzies and toys ---- */

/* damage.c counts the kills. */
static void update_frenzy(game_stage *stage, kill_frenzy *frenzy) {
  if (frenzy->kills_left <= 0) {
    frenzy->status = FRENZY_PASSED;
    stage->player.wanted = 0;
  } else if (stage_frame(stage) >= frenzy->ends || stage->player.state != PLAYER_PLAYING) {
    frenzy->status = FRENZY_FAILED;
  } else {
    stage_wake_at(stage, frenzy->ends);
    return;
  }
  inventory_end_loan(stage, stage_player(stage), &frenzy->loan);
  stage_wake(stage);
}

entity *stage_toy(game_stage *stage) {
  entity *car = stage_find(stage, ENTITY_CAR, stage->toy.car);
  return car && !(car->flags & IS_DEAD) && !stage->toy.ends ? car : NULL;
}

void stage_drop_toy(game_stage *stage) {
  entity *car = stage_find(stage, ENTITY_CAR, stage->toy.car);
  if (car && stage->toy.ends && stage->toy.then_goes) stage_remove(stage, car, GONE_DELETED);
  stage->toy.car = NO_HANDLE;
  stage->toy.ends = 0;
}

static void update_toy(game_stage *stage, remote_toy *toy) {
  entity *car = stage_toy(stage);
  if (car && car->model == FACT(stage, buggy_model) && !toy->ignores_cars)
    EACH_ENTITY(other, stage, ENTITY_CAR)
      if (other != car && !(other->flags & IS_DEAD) &&
          other != stage_car_of(stage, stage_player(stage)) &&
          point_length(offset_between(car, other)) <= BUGGY_CONTACT)
        stage_kill(stage, car, stage_player(stage));
  if (toy->ends > stage_frame(stage))
    stage_wake_at(stage, toy->ends);
  else if (!car || stage->player.state != PLAYER_PLAYING)
    stage_drop_toy(stage);
}

void side_games_update(game_stage *stage) {
  if (stage->frenzy.status == FRENZY_RUNNING) update_frenzy(stage, &stage->frenzy);
  if (stage->toy.car != NO_HANDLE) update_toy(stage, &stage->toy);
}

/* ---- Death, arrest and the restart ---- */

void stage_stop_player(game_stage *stage, player_state state) {
  if (stage->player.state != PLAYER_PLAYING) return;
  stage->player.state = state;
  stage->player.since = stage_frame(stage);
  stage_cancel_order(stage, stage_player(stage));
  stage_detach(stage, stage_player(stage));
}

/* The point that a script has asked for, or else the nearest, or else where he is. */
static restart_point choose_restart(game_stage *stage, const restart_places *places) {
  const entity *player = stage_player(stage);
  restart_point best = {player->at, player->heading};
  for (int i = 0; i < places->count; i++)
    if (!i ||
        point_distance(places->points[i].at, player->at) < point_distance(best.at, player->at))
      best = places->points[i];
  return stage->player.has_next_restart ? stage->player.next_restart : best;
}

/* Death and arrest cost money, 12 hours and his weapons. */
static void pay_for_restart(game_stage *stage, restart_places *places) {
  static const int bail[] = {100, 100, 200, 400, 600, 900, 1500}; /* by the wanted level */
  player_status *status = &stage->player;
  int fee = status->state == PLAYER_BUSTED ? bail[status->wanted] : FACT(stage, death_fee);
  if (!places->is_free) status->money = status->money > fee ? status->money - fee : 0;
  places->is_free = false;
  stage->clock += HALF_DAY_MS;
  stage_disarm(stage, stage_player(stage));
}

static void restart_player(game_stage *stage) {
  entity *player = stage_player(stage);
  restart_places *places = &stage->player.restarts[stage->player.state == PLAYER_BUSTED];
  restart_point point = choose_restart(stage, places);
  if (stage->player.state != PLAYER_FAILED) pay_for_restart(stage, places);
  stage->player.state = PLAYER_PLAYING;
  stage->player.wanted = 0;
  player->flags &= ~IS_DEAD;
  player->health = stage->player.max_health;
  player->armour = 0;
  player->burns_until = player->due = 0;
  move_give_up_wheel(stage, player);
  player->car = NO_HANDLE;
  stage_place(stage, player, point.at, false);
  stage_turn(stage, player, point.heading);
  stage_clear_area(stage, point.at, INFINITY, true);
  if (!places->stays_dark) stage_fade(stage, 4000, true);
  places->stays_dark = false;
  stage->player.has_next_restart = false;
}

/* No frame is skipped until he plays again, since the scripts' death check must see each one. */
void player_update(game_stage *stage) {
  bool dead = stage_player(stage)->flags & IS_DEAD;
  if (dead && !stage->in_cutscene) stage_stop_player(stage, PLAYER_WASTED);
  if (dead) stage_wake(stage);
  if (stage->player.state == PLAYER_PLAYING) return;
  int64_t ms = (stage_frame(stage) - stage->player.since) * stage->options->frame_ms;
  if (ms >= FADE_OUT_AFTER && ms < FADE_OUT_AFTER + stage->options->frame_ms)
    stage_fade(stage, 2000, false);
  if (ms >= RESTART_AFTER) restart_player(stage);
  stage_wake(stage);
}
