/* The table of orders, and the turn that every char, car and object gets in a frame. */
#include "runtime/world/stage/internal.h"

static order_progress travel(game_stage *stage, entity *it, entity *target) {
  (void)target;
  entity *moved = stage_carrier(stage, it);
  return move_towards(stage, moved, it->order.to, it->order.speed, 0, true) ? ORDER_PASSED
                                                                            : ORDER_GOES_ON;
}

/* `step` carries an order out for a frame. One that has none lasts, unless it `ends_at_once`. An
 * order that `needs_target` ends when that has gone. For one that is `on_foot`, he first takes a
 * frame to get out. */
static const struct {
  order_step *step;
  bool needs_target, on_foot, ends_at_once;
} orders[ORDER_KINDS] = {[ORDER_TRAVEL] = {travel},
                         [ORDER_GO_TO] = {walk_to_point, .on_foot = true},
                         [ORDER_WANDER] = {drive_wander},
                         [ORDER_CHASE] = {walk_after, .needs_target = true},
                         [ORDER_WAIT] = {.ends_at_once = true},
                         [ORDER_STAND] = {NULL},
                         [ORDER_GO_TO_CHAR] = {walk_after, .needs_target = true, .on_foot = true},
                         [ORDER_DRIVE] = {walk_to_car, .needs_target = true},
                         [ORDER_RIDE] = {walk_to_car, .needs_target = true},
                         [ORDER_STEAL] = {walk_to_steal},
                         [ORDER_LEAVE] = {.on_foot = true, .ends_at_once = true},
                         [ORDER_ROUTE] = {walk_route, .on_foot = true},
                         [ORDER_GUARD] = {attack_guard, .on_foot = true},
                         [ORDER_FLEE] = {walk_away, .on_foot = true},
                         [ORDER_FLEE_FAR] = {walk_away, .on_foot = true},
                         [ORDER_FLEE_ALWAYS] = {walk_away, .needs_target = true, .on_foot = true},
                         [ORDER_KILL] = {attack_on_foot, .needs_target = true, .on_foot = true},
                         [ORDER_KILL_ANY_MEANS] = {attack_by_any_means, .needs_target = true},
                         [ORDER_DESTROY] = {attack_on_foot, .needs_target = true, .on_foot = true}};

static void carry_out(game_stage *stage, entity *it) {
  order_kind kind = it->order.kind;
  entity *target = stage_resolve(stage, it->order.target);
  order_progress progress = orders[kind].ends_at_once ? ORDER_ENDED : ORDER_GOES_ON;
  if (it->order.resumes > stage_frame(stage)) {
    stage_wake_at(stage, it->order.resumes);
    return;
  }
  if (orders[kind].needs_target && !target)
    progress = ORDER_ENDED;
  else if (orders[kind].on_foot && it->car != NO_HANDLE)
    stage_unseat(stage, it);
  else if (orders[kind].step)
    progress = orders[kind].step(stage, it, target);
  if (progress != ORDER_GOES_ON) order_end(stage, it, progress);
}

/* A leader who has no order from a script overrides his follower's, once that one has got in or
 * out. */
static bool is_overridden(game_stage *stage, const entity *who) {
  const entity *leader = stage_find(stage, ENTITY_CHAR, who->leader);
  return leader && leader->order.kind <= ORDER_TRAVEL && !(who->flags & IS_WAITING) &&
         who->order.kind > ORDER_TRAVEL && who->order.kind != ORDER_LEAVE && !is_entering(who) &&
         !who->order.is_reaction;
}

void actors_update(game_stage *stage) {
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (who->order.kind && is_overridden(stage, who)) stage_cancel_order(stage, who);
    if (stage_char(stage, who)->threats) attack_threats(stage, who);
    if (who->order.kind) carry_out(stage, who);
  }
  entity_kind last = stage->has_active_objects ? ENTITY_OBJECT : ENTITY_CAR;
  for (entity_kind kind = ENTITY_CAR; kind <= last; kind++)
    EACH_ENTITY(it, stage, kind) {
      if (it->flags & IS_ROLLING) drive_roll(stage, it);
      if (it->order.kind) carry_out(stage, it);
    }
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (who->flags & IS_ATTACHED) move_with_holder(stage, who);
    if (who->leader != NO_HANDLE) walk_with_leader(stage, who);
  }
}
