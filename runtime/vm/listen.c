/* Telling listeners what has happened. */
#include "runtime/vm/state.h"

const char *dodo_event_name(dodo_event_kind kind) {
  static const char *const names[] = {"spawn",     "rocket",  "hit",     "shot_down", "landed",
                                      "text",      "package", "created", "removed",   "died",
                                      "collected", "shot",    "passed",  "failed",    "death_check",
                                      "opcode",    "before",  "frame",   "refused"};
  return (unsigned)kind < COUNT(names) ? names[kind] : NULL;
}

bool dodo_listen(dodo_game *game, uint32_t hears, dodo_listener *hear, void *user,
                 dodo_error *error) {
  CHECK_GAME(game, error, hear);
  listener *place = NULL;
  for (listener *it = game->listeners; it < game->listeners + MAX_LISTENERS; it++)
    if ((it->hears && it->hear == hear && it->user == user) || (!it->hears && !place)) place = it;
  if (!place)
    return !hears || FAIL(error, DODO_MISUSE, "a game has room for %d listeners", MAX_LISTENERS);
  *place = (listener){hears, hear, user};
  game->heard = 0;
  for (int i = 0; i < MAX_LISTENERS; i++) game->heard |= game->listeners[i].hears;
  game->world->events.muted = !game->heard;
  return true;
}

static bool tell_listeners(dodo_game *game, dodo_event *happened, uint32_t mask,
                           dodo_error *error) {
  if (game->looking_ahead)
    return FAIL(error, DODO_ABSENT, "listeners are not told while a turn is only tried");
  if (game->listening == MAX_LISTENER_DEPTH)
    return FAIL(error, DODO_MISUSE, "event handlers have set each other off %d times over",
                MAX_LISTENER_DEPTH);
  bool ok = true;
  error_clear(error);
  happened->game = game;
  game->told++;
  game->listening++;
  game->busy++;
  for (listener *it = game->listeners; ok && it < game->listeners + MAX_LISTENERS; it++)
    if (it->hears & mask) ok = it->hear(it->user, happened, error);
  game->listening--;
  game->busy--;
  return ok;
}

bool announce(dodo_game *game, dodo_event happened, dodo_error *error) {
  uint32_t mask = DODO_HEAR(happened.kind);
  if (happened.kind == DODO_EVENT_OPCODE && !(happened.call->op->flags & OP_LANGUAGE))
    mask |= DODO_HEAR_CALLS;
  if (game->listening) mask = mask & DODO_HEAR_CALLS ? DODO_HEAR_NESTED : 0;
  if (!(game->heard & mask)) return true;
  happened.frame = world_frame(game->world);
  happened.time = world_time(game->world);
  if (happened.call) happened.thread = happened.call->thread_id;
  return tell_listeners(game, &happened, mask, error);
}

const char *dodo_game_text(dodo_game *game, const char *key, dodo_error *error) {
  CHECK_GAME(game, error, key);
  const game_texts *texts = data_texts(game->data, error);
  const char *text = texts ? texts_find(texts, game->state.text_table, key) : NULL;
  if (texts && !text)
    error_set(error, DODO_ABSENT, "no .gxt or .fxt file has the key '%.40s'", key);
  return text;
}

static bool tell_text(dodo_game *game, dodo_event *shown, dodo_error *error) {
  const game_texts *texts = data_texts(game->data, error);
  buffer text = {0};
  if (texts && texts_show(texts, game->state.text_table, &shown->text, &text))
    shown->text.text = buffer_string(&text);
  bool ok = texts && buffer_ok(&text, error) &&
            tell_listeners(game, shown, DODO_HEAR(shown->kind), error);
  buffer_free(&text);
  return ok;
}

bool announce_world(dodo_game *game, const opcode_call *cause, dodo_error *error) {
  bool ok = !game->world->events.lost || FAIL_MEMORY(error);
  game->world->events.lost = false;
  for (dodo_event next; world_next_event(game->world, &next);) {
    /* An entity is made before its handle reaches a variable. */
    const entity *made =
        next.kind == DODO_EVENT_CREATED ? stage_entity(game->stage, next.entity.id) : NULL;
    if (made) next.entity.variable = stage_variable(game->stage, made->variable);
    next.call = cause;
    if (cause) next.thread = cause->thread_id;
    if (ok && (game->heard & DODO_HEAR(next.kind)))
      ok = next.kind == DODO_EVENT_TEXT ? tell_text(game, &next, error)
                                        : tell_listeners(game, &next, DODO_HEAR(next.kind), error);
  }
  return ok;
}

bool announce_call(dodo_game *game, const opcode_call *call, dodo_error *error) {
  if (!(game->heard & (DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR_CALLS | DODO_HEAR_NESTED)) ||
      announce(game, (dodo_event){DODO_EVENT_OPCODE, .call = call}, error))
    return announce_world(game, call, error);
  for (dodo_event unheard; world_next_event(game->world, &unheard);) continue;
  return false;
}

void announce_refusal(dodo_game *game, const opcode_call *call, const dodo_error *why) {
  dodo_error second; /* the first failure is the one to report */
  announce(game, (dodo_event){DODO_EVENT_REFUSED, .call = call, .error = why}, &second);
}
