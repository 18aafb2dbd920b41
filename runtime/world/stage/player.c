/* What interrupts the player: fades, safe mode, and his death or arrest and restart. */
#include "runtime/world/stage/internal.h"

#include <string.h>

enum { FADE_OUT_AFTER = 2048, RESTART_AFTER = 4096 }; /* ms after he stops playing */

/* ---- Fades and safe mode ---- */

/* From 0 for a clear screen to 1 for a black one. */
static float darkness(const game_stage *stage) {
  if (!stage->fade.begun) return 0;
  float elapsed = (float)(stage_time(stage) - stage->fade.start);
  float change = stage->fade.ms > 0 ? elapsed / (float)stage->fade.ms : 1;
  return stage->fade.in ? fmaxf(stage->fade.from - change, 0) : fminf(stage->fade.from + change, 1);
}

/* Vice City fades from the present darkness, and GTA III always from the other end. */
void stage_fade(game_stage *stage, int32_t ms, bool in) {
  stage->fade.from = is_vc(stage) ? darkness(stage) : (float)in;
  stage->fade.start = stage_time(stage);
  stage->fade.ms = ms > 0 ? ms : 0;
  stage->fade.in = in;
  stage->fade.begun = true;
}

/* A fade still counts in the frame in which its time runs out. */
bool stage_is_fading(const game_stage *stage) {
  double length = (stage->fade.in ? stage->fade.from : 1.0 - stage->fade.from) * stage->fade.ms;
  int64_t by_last_frame = stage_time(stage) - stage->options->frame_ms - stage->fade.start;
  return stage->fade.begun && (double)by_last_frame < round(length);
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
  if (player->order.kind == ORDER_TRAVEL) player->order.kind = ORDER_NONE;
  if (toy) move_end_travel(stage, toy);
  for (size_t i = 0; i < stage->record_count; i++) stage->records[i].burns_until = 0;
  EACH_ENTITY(fire, stage, ENTITY_FIRE) fire->flags |= IS_DEAD;
  memset(stage->explosions, 0, sizeof stage->explosions);
  projectiles_remove_all(stage);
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
static restart_point choose_restart(game_stage *stage) {
  player_status *status = &stage->player;
  const entity *player = stage_player(stage);
  restart_point best = {player->at, player->heading};
  const restart_point *points = status->restarts[status->state == PLAYER_BUSTED];
  for (int i = 0; i < status->restart_count[status->state == PLAYER_BUSTED]; i++)
    if (!i || point_distance(points[i].at, player->at) < point_distance(best.at, player->at))
      best = points[i];
  if (status->has_next_restart) best = status->next_restart;
  status->has_next_restart = false;
  return best;
}

/* Death and arrest cost money, 12 hours and his weapons. */
static void pay_for_restart(game_stage *stage) {
  static const int bail[] = {100, 100, 200, 400, 600, 900, 1500};
  player_status *status = &stage->player;
  bool busted = status->state == PLAYER_BUSTED;
  bool *is_free = busted ? &status->free_bail : &status->free_care;
  int level = status->wanted < 0 ? 0 : status->wanted > 6 ? 6 : status->wanted;
  int fee = busted ? bail[level] : FACT(stage, death_fee);
  if (!*is_free) status->money = status->money > fee ? status->money - fee : 0;
  *is_free = false;
  stage->clock += HALF_DAY_MS;
  stage_disarm(stage, stage_player(stage));
}

static void restart_player(game_stage *stage) {
  entity *player = stage_player(stage);
  restart_point point = choose_restart(stage);
  bool *stays_dark = &stage->player.stays_dark[stage->player.state == PLAYER_BUSTED];
  if (stage->player.state != PLAYER_FAILED) pay_for_restart(stage);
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
  if (!*stays_dark) stage_fade(stage, 4000, true);
  *stays_dark = false;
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
