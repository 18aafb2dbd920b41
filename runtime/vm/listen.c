/* Telling listeners what has happened. */
#include "runtime/vm/state.h"

bool game_listen(dodo_game *game, unsigned mask, event_listener *hear, void *user,
                 dodo_error *error) {
  listener *place = NULL;
  for (listener *it = game->listeners; it < game->listeners + MAX_LISTENERS; it++)
    if ((it->mask && it->hear == hear && it->user == user) || (!it->mask && !place)) place = it;
  if (!place)
    return !mask || FAIL(error, DODO_MISUSE, "a game has room for %d listeners", MAX_LISTENERS);
  *place = (listener){mask, hear, user};
  game->heard = 0;
  for (int i = 0; i < MAX_LISTENERS; i++) game->heard |= game->listeners[i].mask;
  return true;
}

static bool tell(dodo_game *game, const event *happened, unsigned mask, dodo_error *error) {
  if (game->listening == MAX_NESTING)
    return FAIL(error, DODO_MISUSE, "event handlers have set each other off %d times over",
                MAX_NESTING);
  bool ok = true;
  game->listening++;
  game->busy++;
  for (listener *it = game->listeners; ok && it < game->listeners + MAX_LISTENERS; it++)
    if (it->mask & mask) ok = it->hear(it->user, happened, error);
  game->listening--;
  game->busy--;
  return ok;
}

bool announce(dodo_game *game, event_kind kind, const opcode_call *call, dodo_error *error) {
  unsigned mask = HEAR(kind);
  if (kind == EVENT_OPCODE && !(call->op->flags & OP_LANGUAGE)) mask |= HEAR_CALLS;
  if (!(game->heard & mask) || game->listening) return true;
  event happened = {kind, game->frame, dodo_time(game), .call = call};
  return tell(game, &happened, mask, error);
}

bool announce_world(dodo_game *game, dodo_error *error) {
  bool ok = true;
  for (event next; world_next_event(game->world, &next);)
    if (ok && (game->heard & HEAR(next.kind))) ok = tell(game, &next, HEAR(next.kind), error);
  return ok;
}

bool announce_call(dodo_game *game, const opcode_call *call, dodo_error *error) {
  if (!(game->heard & (HEAR(EVENT_OPCODE) | HEAR_CALLS)) ||
      announce(game, EVENT_OPCODE, call, error))
    return announce_world(game, error);
  for (event unheard; world_next_event(game->world, &unheard);) continue;
  return false;
}
