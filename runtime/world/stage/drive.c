/* A vehicle's speed, and the ways in which it goes along its heading: there are no roads. */
#include "runtime/world/stage/internal.h"

enum { REVERSE_SPEED = 5, PUSH_MS = 3000 };

double cruise_speed(double cruise) {
  return fmin(cruise * 5.0 / 6, TOP_SPEED);
}

void stage_set_cruise(game_stage *stage, entity *car, float speed) {
  stage_car(stage, car)->cruise = (uint8_t)(speed > 0 ? fminf(speed, UINT8_MAX) : 0);
  stage_wake(stage);
}

void stage_set_action(game_stage *stage, entity *car, int32_t action, int32_t ms) {
  car_state *state = stage_car(stage, car);
  state->action = action;
  state->action_ends = action == ACTION_NONE ? 0 : frame_after(stage, ms);
  if (action != ACTION_NONE && action != ACTION_STRAIGHT_ON) state->push_ends = 0;
  car->flags |= IS_ROLLING;
  stage_wake(stage);
}

void stage_push(game_stage *stage, entity *car, float speed) {
  car_state *state = stage_car(stage, car);
  state->push = isfinite(speed) ? speed : 0;
  state->push_ends = frame_after(stage, PUSH_MS);
  state->speed = fabsf(state->push);
  if (state->speed > STOPPED_SPEED) car->last_moved = stage_frame(stage);
  car->flags |= IS_ROLLING;
  stage_wake(stage);
}

/* What is left of a push, which fades evenly. */
static double pushed_speed(game_stage *stage, const entity *car) {
  const car_state *state = stage_car(stage, car);
  int64_t ms_left = (state->push_ends - stage_frame(stage)) * stage->options->frame_ms;
  return ms_left > 0 ? state->push * fmin((double)ms_left / PUSH_MS, 1) : 0;
}

double drive_speed(game_stage *stage, const entity *car) {
  return fmax(cruise_speed(stage_car(stage, car)->cruise), pushed_speed(stage, car));
}

/* Moves it along its heading for one frame, by at most `most`. Returns how far. */
static double go_ahead(game_stage *stage, entity *car, double speed, double most) {
  if (speed == 0 || car->flags & (IS_FROZEN | IS_DEAD)) return 0;
  double step = fmin(step_length(stage, speed), most);
  stage_car(stage, car)->speed = (float)fabs(speed);
  if (fabs(speed) > STOPPED_SPEED) car->last_moved = stage_frame(stage);
  car->flags |= ANY_HEIGHT;
  move_to(stage, car, point_along(car->at, heading_direction(car->heading), step));
  return step;
}

void drive_roll(game_stage *stage, entity *car) {
  const car_state *state = stage_car(stage, car);
  if (stage_frame(stage) < state->action_ends) {
    if (state->action == ACTION_REVERSE) go_ahead(stage, car, -REVERSE_SPEED, INFINITY);
    if (state->action == ACTION_STRAIGHT_ON)
      go_ahead(stage, car, drive_speed(stage, car), INFINITY);
    stage_wake_at(stage, state->action_ends);
  } else if (stage_frame(stage) >= state->push_ends) {
    car->flags &= ~IS_ROLLING;
  } else if (!car->order.kind) {
    go_ahead(stage, car, pushed_speed(stage, car), INFINITY);
  }
}

order_progress drive_wander(game_stage *stage, entity *car, entity *target) {
  (void)target;
  if (move_is_held(stage, car)) return ORDER_GOES_ON;
  car->order.left -= (float)go_ahead(stage, car, drive_speed(stage, car), car->order.left);
  if (car->order.left > 0) return ORDER_GOES_ON;
  car->order.left = BLOCK_LENGTH;
  stage_turn(stage, car, car->heading + 90);
  return ORDER_GOES_ON;
}
