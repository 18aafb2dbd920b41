#include "bindings/text/entities.h"

#include "bindings/text/trace.h"
#include "runtime/base/number.h"

static void add_other(buffer *out, const dodo_game *game, const char *words, dodo_entity_id id) {
  dodo_entity other;
  if (!id || !dodo_get_entity(game, id, &other, NULL)) return;
  buffer_printf(out, ", %s %s %d", words, dodo_entity_kind_name(other.kind), other.handle);
}

void describe_entity(buffer *out, const dodo_game *game, const dodo_entity *it) {
  static const char *const ends[] = {"dead", "a wreck", "destroyed", "collected", ""};
  buffer_printf(out, "%s %d", dodo_entity_kind_name(it->kind), it->handle);
  if (it->is_player)
    buffer_text(out, ", the player,");
  else if (it->model != -1)
    buffer_printf(out, ", model %d,", it->model);
  buffer_text(out, " at ");
  trace_point(out, it->position);
  if (it->dead)
    buffer_printf(out, ": %s", ends[it->kind]);
  else if (it->kind <= DODO_CAR)
    buffer_printf(out, ": health %s", number_fixed(it->health, 0).text);
  if (it->armour > 0) buffer_printf(out, ", armour %s", number_fixed(it->armour, 0).text);
  if (it->burning) buffer_text(out, ", burning");
  if (it->released) buffer_text(out, ", released");
  add_other(out, game, "in", it->car);
  add_other(out, game, it->kind == DODO_BLIP ? "on" : "following", it->target);
  if (it->money) buffer_printf(out, ", $%d", it->money);
  if (it->wanted) buffer_printf(out, ", wanted level %d", it->wanted);
}

/* A real main script makes hundreds before its mission makes any, so the newest say most. */
void report_stage(buffer *out, const dodo_game *game) {
  enum { NEWEST = 12 };
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(game, ids), older = count > NEWEST + 1 ? count - NEWEST - 1 : 0;
  dodo_entity it;
  /* The first is the player. If he is alone and as he was made, nobody has used the stage. */
  for (size_t i = 0; i < count && dodo_get_entity(game, ids[i], &it, NULL);
       i += i ? 1 : older + 1) {
    dodo_point at = it.position;
    if (count == 1 && at.x == 0 && at.y == 0 && at.z == 0 && it.health == 100) return;
    buffer_text(out, i ? "  " : "stage:\n  ");
    describe_entity(out, game, &it);
    buffer_char(out, '\n');
    if (!i && older) buffer_printf(out, "  (%zu older entities)\n", older);
  }
}
