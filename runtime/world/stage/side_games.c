/* Two things that a script can hand to the player: a kill frenzy, and a toy to steer from afar. */
#include "runtime/world/stage/internal.h"

enum { TOY_END_MS = 2000, BUGGY_CONTACT = 2 };

/* A type that nobody can carry, such as that of a blast, lends nothing. */
bool stage_start_frenzy(game_stage *stage, kill_frenzy rules, int32_t ms, dodo_error *error) {
  if (rules.weapon == FACT(stage, drive_by_weapon)) rules.weapon = FACT(stage, uzi);
  rules.loan = stage->frenzy.loan;
  if (rules.weapon < FACT(stage, weapon_types) &&
      !inventory_lend(stage, stage_player(stage), rules.weapon, &rules.loan, error))
    return false;
  rules.status = FRENZY_RUNNING;
  rules.ends = ms < 0 ? INT64_MAX : frame_after(stage, ms);
  stage->frenzy = rules;
  stage_wake(stage);
  return true;
}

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

/* He lets go of his toy now, which is removed if a script has asked for that. */
static void let_go(game_stage *stage, remote_toy *toy) {
  entity *car = stage_find(stage, ENTITY_CAR, toy->car);
  if (car && toy->ends && toy->then_goes) stage_remove(stage, car, GONE_DELETED);
  toy->car = NO_HANDLE;
  toy->ends = 0;
}

void stage_give_toy(game_stage *stage, const entity *car) {
  let_go(stage, &stage->toy);
  move_end_travel(stage, stage_carrier(stage, stage_player(stage)));
  stage->toy.car = car->handle;
}

entity *stage_toy(game_stage *stage) {
  entity *car = stage_find(stage, ENTITY_CAR, stage->toy.car);
  return car && !(car->flags & IS_DEAD) && !stage->toy.ends ? car : NULL;
}

void stage_end_toy(game_stage *stage, bool removes) {
  entity *car = stage_toy(stage);
  if (!car) return;
  stage->toy.ends = frame_after(stage, TOY_END_MS);
  stage->toy.then_goes = removes;
  stage_cancel_order(stage, car);
  if (!removes) stage_kill(stage, car, stage_player(stage));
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
    let_go(stage, toy);
}

void side_games_update(game_stage *stage) {
  if (stage->frenzy.status == FRENZY_RUNNING) update_frenzy(stage, &stage->frenzy);
  if (stage->toy.car != NO_HANDLE) update_toy(stage, &stage->toy);
}
