/* What a mission has done, as the lines of a golden trace. */
#include "bindings/text/golden.h"
#include "bindings/text/trace.h"

enum { MAX_ANSWERS = 4096, MAX_SERIES = MAX_GOLDEN_SIZE / 16 /* each takes a line or more */ };

/* Frees both buffers. */
static void add(golden_file *file, int64_t time, buffer *key, buffer *text) {
  loop_list *lines = &file->trace;
  lines->failed |= key->failed || text->failed || lines->series.count > MAX_SERIES;
  if (!lines->failed) loops_add(lines, time, key->bytes, text->bytes);
  buffer_free(key);
  buffer_free(text);
}

/* Adds a call's texts, and its other inputs whose types have their bits in `types`. */
static void add_inputs(buffer *out, const dodo_opcode_call *call, uint32_t types) {
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (it.form == DODO_FORM_TEXT)
      buffer_printf(out, " %.*s", (int)it.text_size, it.text);
    else if (!it.declared->is_written && types >> it.declared->type & 1)
      buffer_printf(out, " %" PRId32, it.value.i);
  }
}

/* ---- Versions 1 and 2 ---- */

/* These versions list a condition only if its result differs from the last one for the same inputs.
 * New inputs are compared with the opcode's last result, or a test of a box that follows a plane
 * would be listed in every frame. */
static bool is_new_answer(name_map *answers, const dodo_opcode_call *call) {
  if (!(call->op->flags & DODO_OP_CONDITION)) return false;
  char question[sizeof(dodo_error)] = "";
  buffer *text = BUFFER_OVER(question);
  buffer_text(text, call->op->name);
  add_inputs(text, call, UINT32_MAX);
  bool answer = call->result != call->negated;
  answers->keeps_case = true;
  const name_entry *last = name_map_find(answers, question);
  if (!last) last = name_map_find(answers, call->op->name);
  bool is_new = !last || last->value != answer;
  if (answers->count >= MAX_ANSWERS) name_map_free(answers);
  dodo_error ignored; /* without memory the answer is listed again, and the trace differs */
  name_map_set(answers, question, answer, &ignored);
  name_map_set(answers, call->op->name, answer, &ignored);
  return is_new;
}

static bool is_in_old_version(golden_file *file, const dodo_event *happened) {
  if (happened->kind == DODO_EVENT_OPCODE) return is_new_answer(&file->answers, happened->call);
  dodo_event_kind last_kind = file->version == 1 ? DODO_EVENT_PACKAGE : DODO_EVENT_DEATH_CHECK;
  return happened->kind <= last_kind && trace_is_news(&file->texts, happened);
}

/* ---- Events ---- */

/* A loop may change its numbers and remake its markers. A call with another text, model, weapon,
 * entity or answer has another key, and so a line of its own. */
static void add_key(buffer *key, const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  const dodo_entity *entity = &happened->entity;
  buffer_printf(key, "%" PRId64 " %d ", happened->thread, (int)happened->kind);
  if (happened->kind == DODO_EVENT_OPCODE) {
    uint32_t model_to_pickup = (2U << DODO_OPERAND_PICKUP) - (1U << DODO_OPERAND_MODEL);
    buffer_printf(key, "%X %d", id_of_call(call), call->result);
    add_inputs(key, call, model_to_pickup | 1U << DODO_OPERAND_FIELD);
  } else {
    buffer_printf(key, "%s %d %" PRId64, happened->text.key, (int)happened->aircraft,
                  entity->kind == DODO_BLIP ? 0 : entity->id);
  }
}

static bool hear(void *user, const dodo_event *happened, UNUSED dodo_error *error) {
  golden_file *file = user;
  bool is_old = file->version < GOLDEN_VERSION;
  if (is_old && !is_in_old_version(file, happened)) return true;
  buffer key = {0}, text = {0};
  if (is_old) /* nothing is folded, so each line has a key of its own */
    buffer_printf(&key, "%zu", file->trace.series.count);
  else
    add_key(&key, happened);
  trace_in_style(&text, happened, is_old ? TRACE_ROUNDED : TRACE_EXACT);
  add(file, happened->time, &key, &text);
  return true;
}

bool golden_listen(golden_file *file, dodo_game *game, dodo_error *error) {
  uint32_t nested = file->version < GOLDEN_VERSION ? 0 : DODO_HEAR_NESTED;
  return dodo_listen(game, DODO_HEAR_WORLD | DODO_HEAR_CALLS | nested, hear, file, error);
}

/* ---- Entities, which version 3 added ---- */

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

/* Merely looking at the player makes him, so at the end he is left out if he is as he was made. */
static void note_state(golden_file *file, const dodo_game *game, dodo_entity_id id, bool is_end) {
  dodo_entity it;
  const char *word = is_end ? "end" : "move";
  if (file->version < GOLDEN_VERSION || !dodo_get_entity(game, id, &it, NULL)) return;
  if (is_end && it.kind > DODO_OBJECT) return;
  buffer key = {0}, text = {0};
  buffer_printf(&text, "%s ", word);
  add_state(&text, game, &it);
  if (is_end && it.is_player && name_ends_with(buffer_string(&text), " at 0, 0, 0, health 100")) {
    buffer_free(&text);
    return;
  }
  buffer_printf(&key, "%s %" PRId64, word, id);
  add(file, dodo_time(game), &key, &text);
}

void golden_note_entity(golden_file *file, const dodo_game *game, dodo_entity_id id) {
  note_state(file, game, id, false);
}

void golden_note_end(golden_file *file, const dodo_game *game) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(game, ids);
  for (size_t i = 0; i < count; i++) note_state(file, game, ids[i], true);
}
