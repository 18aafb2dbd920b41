#include "bindings/text/history.h"
#include "bindings/text/trace.h"

static bool is_repeat(const dodo_opcode_call *a, const dodo_opcode_call *b) {
  if (a->op != b->op || a->result != b->result || a->negated != b->negated || a->count != b->count)
    return false;
  for (int i = 0; i < a->count; i++) {
    const dodo_operand *declared = declared_operand(a->op, i);
    const dodo_value *x = &a->values[i], *y = &b->values[i];
    bool same = declared->type == DODO_OPERAND_TEXT ? strcmp(x->text, y->text) == 0 : x->i == y->i;
    if (!same && !declared->is_written) return false;
  }
  return true;
}

/* Gives the slot that holds the same call, or else empties and gives the least recently used. */
static past_call *slot_for(history *past, const dodo_event *happened) {
  past_call *oldest = past->calls;
  for (past_call *slot = oldest; slot < past->calls + CALLS_REMEMBERED; slot++) {
    if (is_repeat(&slot->call, happened->call)) return slot;
    if (slot->turn < oldest->turn) oldest = slot;
  }
  oldest->count = 0;
  oldest->first_time = happened->time;
  return oldest;
}

bool history_hear(void *user, const dodo_event *happened, UNUSED dodo_error *error) {
  history *past = user;
  past_call *slot = slot_for(past, happened);
  const dodo_opcode_call *call = happened->call;
  /* Most of the room for values is unused, and this runs for every call. */
  memcpy(&slot->call, call,
         offsetof(dodo_opcode_call, values) + (size_t)call->count * sizeof(dodo_value));
  slot->call.instruction = NULL; /* these do not outlive the call */
  slot->call.strings = NULL;
  if (call->instruction) slot->call.floats = 0;
  slot->place = dodo_call_place(call);
  slot->last_time = happened->time;
  slot->count++;
  slot->turn = ++past->turns;
  return true;
}

static int compare_turns(const void *left, const void *right) {
  const past_call *a = left, *b = right;
  return (a->turn > b->turn) - (a->turn < b->turn);
}

static void report_calls(history *past, buffer *out) {
  if (past->turns) buffer_text(out, "last opcodes:\n");
  qsort(past->calls, CALLS_REMEMBERED, sizeof *past->calls, compare_turns);
  for (const past_call *slot = past->calls; slot < past->calls + CALLS_REMEMBERED; slot++) {
    if (!slot->turn) continue;
    buffer_printf(out, TRACE_TIME, slot->last_time);
    trace_describe(out, &(dodo_event){.kind = DODO_EVENT_OPCODE, .call = &slot->call});
    if (slot->count > 1)
      buffer_printf(out, "  (%" PRId64 " times since %" PRId64 " ms)", slot->count,
                    slot->first_time);
    trace_origin(out, slot->place);
    buffer_char(out, '\n');
  }
}

/* Adds "  NAME: STATE", and where the aircraft is if it has a pose. */
static void report_aircraft(buffer *out, dodo_kind kind, const char *state, const dodo_pose *pose) {
  buffer_printf(out, "  %s: %s", aircraft_phrase(kind, pose ? pose->index : 1).text, state);
  if (pose)
    buffer_printf(out, " at %s%s", point_phrase(pose->position, 2).text, pose->hit ? ", hit" : "");
  buffer_char(out, '\n');
}

static void report_sky(const history *past, dodo_game *game, buffer *out) {
  enum { ROCKETS_SHOWN = 3 };
  buffer sky = {0};
  /* Only an opcode starts a mission Dodo. */
  bool has_flights = past->turns && dodo_game_options(game).game == DODO_GTA3;
  dodo_pose pose;
  for (dodo_kind kind = DODO_DRUG_RUN; has_flights && kind <= DODO_DROP_OFF; kind++)
    report_aircraft(&sky, kind, dodo_flight_name(dodo_flight(game, kind)),
                    dodo_aircraft(game, kind, 1, &pose, NULL) ? &pose : NULL);
  for (dodo_kind kind = DODO_AIRTRAIN; kind < DODO_DRUG_RUN; kind++) {
    dodo_fleet_view fleet; /* One that the game never needed has played no part. */
    if (!dodo_view_fleet(game, kind, &fleet, NULL) || !fleet.is_in_use) continue;
    for (size_t i = 0; i < fleet.count; i++) report_aircraft(&sky, kind, "flying", &fleet.poses[i]);
  }
  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(game, rockets);
  for (size_t i = 0; i < count && i < ROCKETS_SHOWN; i++)
    buffer_printf(&sky, "  rocket at %s\n", point_phrase(rockets[i], 2).text);
  if (count > ROCKETS_SHOWN) buffer_printf(&sky, "  rockets in all: %zu\n", count);
  if (sky.size) buffer_printf(out, "planes:\n%s", sky.bytes);
  buffer_free(&sky);
}

/* Lists the player and the newest entities, since a real main script makes hundreds before its
 * mission makes any. */
static void report_stage(buffer *out, const dodo_game *game) {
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
    trace_entity(out, game, &it);
    buffer_char(out, '\n');
    if (!i && older) buffer_printf(out, "  (%zu older entities)\n", older);
  }
}

void history_report(history *past, dodo_game *game, buffer *out) {
  buffer_printf(out, "game time: %" PRId64 " ms, frame %" PRId64 "\n", dodo_time(game),
                dodo_frame(game));
  report_calls(past, out);
  report_sky(past, game, out);
  report_stage(out, game);
}
