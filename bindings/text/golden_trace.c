#include "bindings/text/golden_trace.h"
#include "bindings/text/trace.h"
#include "runtime/base/number.h"

enum { MAX_ANSWERS = 4096, MAX_SERIES = MAX_GOLDEN_SIZE / 16 /* each takes a line or more */ };

/* ---- Versions 1 and 2 ---- */

static void name_question(buffer *out, const dodo_opcode_call *call) {
  buffer_text(out, call->op->name);
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (it.form == DODO_FORM_TEXT)
      buffer_printf(out, " %.*s", (int)it.text_size, it.text);
    else if (!it.declared->is_written)
      buffer_printf(out, " %" PRId32, it.value.i);
  }
}

/* These versions list a condition only if its result differs from the last one for the same inputs.
 * New inputs are compared with the opcode's last result, or a test of a box that follows a plane
 * would be listed in every frame. */
static bool note_answer(name_map *answers, const dodo_opcode_call *call, bool *is_news,
                        dodo_error *error) {
  buffer question = {0};
  name_question(&question, call);
  bool answer = call->result != call->negated;
  answers->keeps_case = true;
  const name_entry *last = name_map_find(answers, buffer_string(&question));
  if (!last) last = name_map_find(answers, call->op->name);
  *is_news = !last || last->value != answer;
  if (answers->count >= MAX_ANSWERS) name_map_free(answers);
  bool ok = buffer_ok(&question, error) && name_map_set(answers, question.bytes, answer, error) &&
            name_map_set(answers, call->op->name, answer, error);
  buffer_free(&question);
  return ok;
}

/* The first version that has this kind of event. */
static int first_version(dodo_event_kind kind) {
  if (kind <= DODO_EVENT_PACKAGE || kind == DODO_EVENT_OPCODE) return 1;
  return kind <= DODO_EVENT_DEATH_CHECK ? 2 : GOLDEN_VERSION;
}

static bool hear_for_old_versions(void *user, const dodo_event *happened, dodo_error *error) {
  golden_trace *trace = user;
  bool is_call = happened->kind == DODO_EVENT_OPCODE, is_news = false;
  if (is_call && !(happened->call->op->flags & DODO_OP_CONDITION)) return true;
  bool ok = is_call ? note_answer(&trace->answers, happened->call, &is_news, error)
                    : trace_note_text(&trace->texts, happened, &is_news, error);
  for (int version = first_version(happened->kind); is_news && version < GOLDEN_VERSION;
       version++) {
    buffer *lines = &trace->old_lines[version - 1];
    if (lines->size > MAX_GOLDEN_SIZE) continue;
    buffer_printf(lines, TRACE_TIME, happened->time);
    trace_in_style(lines, happened, TRACE_ROUNDED);
    buffer_char(lines, '\n');
  }
  return ok;
}

/* ---- Version 3 ---- */

static void add(golden_trace *trace, int64_t time, buffer *key, buffer *text) {
  dodo_error error;
  trace->failed = trace->failed || key->failed || text->failed ||
                  trace->lines.series_count > MAX_SERIES ||
                  !loops_add(&trace->lines, time, key->bytes, text->bytes, &error);
  buffer_free(key);
  buffer_free(text);
}

/* A loop may change its numbers and remake its markers. A call with another text, model, weapon,
 * entity or answer has another key, and so a line of its own. */
static void add_call_key(buffer *key, const dodo_opcode_call *call) {
  buffer_printf(key, "%X %d", id_of_call(call), call->result);
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    dodo_operand_type type = it.declared->type;
    if (it.form == DODO_FORM_TEXT)
      buffer_printf(key, " %.*s", (int)it.text_size, it.text);
    else if (it.declared->is_read && (type == DODO_OPERAND_FIELD ||
                                      (type >= DODO_OPERAND_MODEL && type <= DODO_OPERAND_PICKUP)))
      buffer_printf(key, " %" PRId32, it.value.i);
  }
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  (void)error;
  buffer key = {0}, text = {0};
  const dodo_entity *entity = &happened->entity;
  buffer_printf(&key, "%" PRId64 " %d ", happened->thread, (int)happened->kind);
  if (happened->kind == DODO_EVENT_OPCODE)
    add_call_key(&key, happened->call);
  else
    buffer_printf(&key, "%s %d %" PRId64, happened->text.key, (int)happened->aircraft,
                  entity->kind == DODO_BLIP ? 0 : entity->id);
  trace_in_style(&text, happened, TRACE_EXACT);
  add(user, happened->time, &key, &text);
  return true;
}

bool golden_listen(golden_trace *trace, dodo_game *game, dodo_error *error) {
  uint32_t hears = DODO_HEAR_WORLD | DODO_HEAR_CALLS;
  return dodo_listen(game, hears, hear_for_old_versions, trace, error) &&
         dodo_listen(game, hears | DODO_HEAR_NESTED, hear, trace, error);
}

static void add_amount(buffer *out, const char *name, float amount) {
  if (amount != 0) buffer_printf(out, ", %s %s", name, number_shortest(amount).text);
}

static void add_state(buffer *out, const dodo_game *game, const dodo_entity *it) {
  buffer_printf(out, "%s %d at %s", dodo_entity_kind_name(it->kind), it->handle,
                point_phrase(it->position, EXACTLY).text);
  add_amount(out, "heading", it->heading);
  add_amount(out, "health", it->health);
  add_amount(out, "armour", it->armour);
  add_amount(out, "wanted level", (float)it->wanted);
  if (it->money) buffer_printf(out, ", money %d", it->money);
  dodo_entity car;
  if (it->car && dodo_get_entity(game, it->car, &car, NULL))
    buffer_printf(out, ", in car %d", car.handle);
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  size_t count = it->kind == DODO_CHAR ? dodo_inventory(game, it->id, held) : 0;
  for (size_t i = 1; i < count; i++)
    buffer_printf(out, ", weapon %d with %d%s", held[i].type, held[i].total,
                  held[i].current ? " in hand" : "");
}

static void note_state(golden_trace *trace, const dodo_game *game, const char *word,
                       const dodo_entity *it) {
  buffer key = {0}, text = {0};
  buffer_printf(&key, "%s %" PRId64, word, it->id);
  buffer_printf(&text, "%s ", word);
  add_state(&text, game, it);
  add(trace, dodo_time(game), &key, &text);
}

void golden_note_entity(golden_trace *trace, const dodo_game *game, dodo_entity_id id) {
  dodo_entity it;
  if (dodo_get_entity(game, id, &it, NULL)) note_state(trace, game, "move", &it);
}

/* Merely looking at the player makes him, so he is left out while he is as he was made. */
void golden_note_end(golden_trace *trace, const dodo_game *game) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(game, ids);
  dodo_entity it;
  for (size_t i = 0; i < count && dodo_get_entity(game, ids[i], &it, NULL); i++) {
    buffer state = {0};
    add_state(&state, game, &it);
    bool is_new = it.is_player && name_ends_with(buffer_string(&state), " at 0, 0, 0, health 100");
    if (it.kind <= DODO_OBJECT && !is_new) note_state(trace, game, "end", &it);
    buffer_free(&state);
  }
}

void golden_lines(const golden_trace *trace, int version, buffer *out) {
  if (version == GOLDEN_VERSION) {
    loops_write(&trace->lines, out);
    out->failed |= trace->failed;
  } else {
    buffer_text(out, buffer_string(&trace->old_lines[version - 1]));
    out->failed |= trace->old_lines[version - 1].failed;
  }
}

void golden_free(golden_trace *trace) {
  loops_free(&trace->lines);
  for (size_t i = 0; i < COUNT(trace->old_lines); i++) buffer_free(&trace->old_lines[i]);
  name_map_free(&trace->answers);
  name_map_free(&trace->texts);
}
