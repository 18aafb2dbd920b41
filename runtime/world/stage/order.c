/* Giving and ending orders. An entity has one at a time, and a char one more that waits. */
#include "runtime/world/stage/internal.h"

/* Scripts often give an order again in every frame, which must not start these afresh. */
static bool is_repeated(const entity_order *old, const entity_order *order) {
  return order->kind >= ORDER_DRIVE && order->kind != ORDER_GUARD && !old->is_reaction &&
         old->kind == order->kind && old->target.handle == order->target.handle &&
         old->route == order->route && old->mode == order->mode;
}

void stage_cancel_order(game_stage *stage, entity *it) {
  it->order.kind = ORDER_NONE;
  if (it->kind == ENTITY_CHAR) stage_char(stage, it)->next_order.kind = ORDER_NONE;
  stage_wake(stage);
}

void stage_order(game_stage *stage, entity *it, entity_order order) {
  if (it->flags & IS_DEAD) return;
  if (it->flags & IS_ATTACHED && order.kind && order.kind < ORDER_KILL) return;
  it->flags &= ~ORDER_DONE;
  stage_wake(stage);
  if (is_repeated(&it->order, &order)) return;
  bool is_leaving = it->order.kind == ORDER_LEAVE && it->car != NO_HANDLE;
  if (order.kind != ORDER_TRAVEL && (is_leaving || is_entering(it))) {
    stage_char(stage, it)->next_order = order;
    return;
  }
  /* A vehicle goes one way at a time, so the latest order for it is the only one. */
  if (order.kind == ORDER_TRAVEL || (order.kind && it->kind == ENTITY_CAR)) {
    move_end_travel(stage, stage_carrier(stage, it));
    stage_carrier(stage, it)->order.kind = ORDER_NONE;
  }
  stage_cancel_order(stage, it);
  it->order = order;
  stage->has_active_objects |= it->kind == ENTITY_OBJECT;
}

void stage_wander(game_stage *stage, entity *car) {
  if (car->order.kind != ORDER_WANDER)
    stage_order(stage, car, (entity_order){ORDER_WANDER, .left = BLOCK_LENGTH});
}

void order_end(game_stage *stage, entity *it, order_progress how) {
  entity_order next = {ORDER_NONE};
  if (it->kind == ENTITY_CHAR) next = stage_char(stage, it)->next_order;
  if (how == ORDER_PASSED && !next.kind) it->flags |= ORDER_DONE;
  stage_cancel_order(stage, it);
  if (next.kind) it->order = next;
}
