#include "bindings/text/trace.h"
#include "bindings/text/escape.h"
#include "bindings/text/json.h"
#include "runtime/base/file.h"
#include "runtime/base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Text ---- */

static void add_word(buffer *out, const char *text) {
  escape_line(out, text, strlen(text));
}

phrase point_phrase(dodo_point at, int decimals) {
  const double values[] = {at.x, at.y, at.z};
  number_text axes[3];
  for (int i = 0; i < 3; i++)
    axes[i] =
        decimals == EXACTLY ? number_shortest((float)values[i]) : number_fixed(values[i], decimals);
  phrase it;
  snprintf(it.text, sizeof it.text, "%s, %s, %s", axes[0].text, axes[1].text, axes[2].text);
  return it;
}

phrase place_phrase(int line, int64_t offset) {
  phrase it = {""};
  if (line)
    snprintf(it.text, sizeof it.text, ":%d", line);
  else if (offset >= 0)
    snprintf(it.text, sizeof it.text, "+0x%" PRIX64, offset);
  return it;
}

void trace_place(buffer *out, const char *file, int line, int64_t offset) {
  buffer_printf(out, "%s%s", file, place_phrase(line, offset).text);
}

/* A line of .sasm says no more than its instruction does, and its offsets are worth showing. */
static bool is_compiled_source(dodo_place place) {
  return place.line && name_ends_with(place.file, ".sc");
}

void trace_origin(buffer *out, dodo_place place) {
  if (!place.line) return;
  buffer_text(out, "  ; ");
  add_word(out, file_base_name(place.file));
  buffer_printf(out, ":%d", place.line);
  const char *text = dodo_script_origin(place.script, place.offset).text;
  if (!text || !is_compiled_source(place)) return;
  buffer_text(out, "  ");
  for (; *text; text += strspn(text, " \t")) {
    size_t size = strcspn(text, " \t");
    escape_line(out, text, size);
    text += size;
    if (text[strspn(text, " \t")]) buffer_char(out, ' ');
  }
}

void trace_line_or_offset(buffer *out, int line, uint32_t offset) {
  if (line)
    buffer_printf(out, "line %d", line);
  else
    buffer_printf(out, "+0x%" PRIX32, offset);
}

phrase aircraft_phrase(dodo_kind kind, int index) {
  phrase it;
  snprintf(it.text, sizeof it.text, kind < DODO_DRUG_RUN ? "%s %d" : "%s", dodo_kind_name(kind),
           index);
  return it;
}

static void add_other(buffer *out, const dodo_game *game, const char *words, dodo_entity_id id) {
  dodo_entity other;
  if (!id || !dodo_get_entity(game, id, &other, NULL)) return;
  buffer_printf(out, ", %s %s", words, dodo_entity_name(&other).text);
}

void trace_entity(buffer *out, const dodo_game *game, const dodo_entity *it) {
  static const char *const ends[] = {"dead", "a wreck", "destroyed", "collected", ""};
  buffer_printf(out, "%s %d", dodo_entity_kind_name(it->kind), it->handle);
  const char *model = name_of_number(game, DODO_OPERAND_MODEL, it->model);
  if (it->is_player || it->variable) buffer_printf(out, ", %s", dodo_entity_name(it).text);
  if (model && !it->is_player)
    buffer_printf(out, ", model %s", model);
  else if (it->model != -1 && !it->is_player)
    buffer_printf(out, ", model %d", it->model);
  if (it->variable || it->model != -1) buffer_char(out, ',');
  buffer_printf(out, " at %s", point_phrase(it->position, 2).text);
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

/* Two decimals suit a place on the map, but would hide a small number. */
static number_text readable(float value) {
  bool plain = value == 0 || (fabsf(value) >= 1 && fabsf(value) < 1e9F);
  return plain ? number_fixed(value, 2) : number_shortest(value);
}

static void add_value(buffer *out, const call_operand *it, trace_style style) {
  if (it->form == DODO_FORM_TEXT) {
    buffer_char(out, '\'');
    escape_line(out, it->text, it->text_size);
    buffer_char(out, '\'');
  } else if (it->form == DODO_FORM_FLOAT) {
    buffer_text(out, (style == TRACE_EXACT ? number_shortest : readable)(it->value.f).text);
  } else if (it->declared->type == DODO_OPERAND_FIELD && dodo_field_name(it->value.i)) {
    buffer_text(out, dodo_field_name(it->value.i));
  } else {
    buffer_printf(out, "%" PRId32, it->value.i);
  }
}

/* False if the operand is not a variable. */
static bool add_variable(buffer *out, const dodo_opcode_call *call, int index) {
  dodo_argument it = dodo_call_argument(call, index);
  if (it.variable < 0) return false;
  dodo_place place = dodo_call_place(call);
  bool is_local = it.form == DODO_FORM_LOCAL;
  /* A compiled CLEO script uses the main script's globals, by whatever names those have there. */
  const char *shared =
      is_local || place.line ? NULL : dodo_global_name(call->game, (uint32_t)it.value.i);
  buffer_text(out, shared ? " $" : " ");
  add_word(
      out,
      shared ? shared
             : dodo_variable_name(place.script, place.offset, is_local, (uint32_t)it.value.i).text);
  return true;
}

/* A label is shown by its name, or else as the line or offset that the jump leads to. */
static void add_label(buffer *out, const dodo_opcode_call *call, int32_t label, trace_style style) {
  dodo_place place = dodo_call_place(call);
  uint32_t offset = label < 0 ? place.base - (uint32_t)label : (uint32_t)label;
  const char *name = dodo_script_label(place.script, offset);
  if (style != TRACE_NAMED || !is_compiled_source(place))
    buffer_printf(out, "0x%" PRIX32, offset);
  else if (name)
    add_word(out, name);
  else
    trace_line_or_offset(out, dodo_script_line(place.script, offset), offset);
}

/* Offsets move when a script is edited, so this shows none: a label is only that word, and a
 * global that the opcode keeps is its value. */
static void add_exact_input(buffer *out, const dodo_game *game, call_operand it) {
  if (it.declared->type == DODO_OPERAND_GLOBAL)
    dodo_global(game, (uint32_t)it.value.i, &it.value, NULL);
  if (it.declared->type == DODO_OPERAND_LABEL)
    buffer_text(out, "label");
  else
    add_value(out, &it, TRACE_EXACT);
}

static void add_inputs(buffer *out, const dodo_opcode_call *call, trace_style style) {
  const dodo_opcode_set *set = dodo_game_opcodes(call->game);
  bool is_bytecode = style != TRACE_EXACT && call->instruction;
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    bool named = is_bytecode && style == TRACE_NAMED && add_variable(out, call, i);
    if (it.declared->is_written || (is_bytecode && it.declared->type == DODO_OPERAND_GLOBAL))
      continue;
    buffer_char(out, named ? '=' : ' ');
    const char *constant =
        style == TRACE_NAMED ? dodo_constant_name(set, call->op, i, it.value.i) : NULL;
    if (constant)
      buffer_text(out, constant);
    else if (style == TRACE_EXACT)
      add_exact_input(out, call->game, it);
    else if (it.declared->type == DODO_OPERAND_LABEL && is_bytecode)
      add_label(out, call, it.value.i, style);
    else
      add_value(out, &it, style);
  }
}

static void add_results(buffer *out, const dodo_opcode_call *call, trace_style style) {
  const char *separator = " -> ";
  if (call->op->flags & DODO_OP_CONDITION) {
    buffer_text(out, call->result ? " -> true" : " -> false");
    separator = ", ";
  }
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (!it.declared->is_written) continue;
    buffer_text(out, separator);
    add_value(out, &it, style);
    separator = ", ";
  }
}

static void add_field(buffer *out, const event_field *field, trace_style style) {
  buffer_text(out, field->before);
  if (field->label && style == TRACE_NAMED) {
    add_word(out, field->label);
    return;
  }
  switch (field->type) {
  case VALUE_WORD: add_word(out, field->word); break;
  case VALUE_INTEGER: buffer_printf(out, "%" PRId64, field->integer); break;
  case VALUE_BOOLEAN: buffer_text(out, field->integer ? "true" : "false"); break;
  case VALUE_POINT:
  case VALUE_PLACE:
    buffer_text(out, point_phrase(field->point, style == TRACE_EXACT ? EXACTLY : 2).text);
    break;
  case VALUE_NUMBERS:
    for (int i = 0; i < field->integer; i++)
      buffer_printf(out, "%s%" PRId32, i ? ", " : "", field->numbers[i]);
    break;
  case VALUE_OPERANDS: break;
  }
  if (field->after) buffer_text(out, field->after);
}

void trace_in_style(buffer *out, const dodo_event *happened, trace_style style) {
  const dodo_opcode_call *call = happened->call;
  if (call && happened->kind >= DODO_EVENT_OPCODE) {
    buffer_printf(out, "%04X %s%s", id_of_call(call), call->negated ? "NOT " : "", call->op->name);
    add_inputs(out, call, style);
    if (happened->kind == DODO_EVENT_OPCODE) add_results(out, call, style);
    return;
  }
  event_description it;
  describe_event(happened, &it);
  buffer_text(out, dodo_event_name(happened->kind));
  for (int i = 0; i < it.count; i++)
    if (it.fields[i].shown & (style == TRACE_NAMED ? IN_TEXT : IN_GOLDEN))
      add_field(out, &it.fields[i], style);
}

void trace_describe(buffer *out, const dodo_event *happened) {
  trace_in_style(out, happened, TRACE_NAMED);
}

bool trace_note_text(name_map *texts, const dodo_event *happened, bool *is_news,
                     dodo_error *error) {
  enum { MAX_TEXTS = 4096 };
  *is_news = true;
  if (happened->kind != DODO_EVENT_TEXT) return true;
  buffer text = {0};
  trace_in_style(&text, happened, TRACE_ROUNDED);
  uint32_t frame = (uint32_t)happened->frame;
  texts->keeps_case = true;
  const name_entry *last = name_map_find(texts, buffer_string(&text));
  *is_news = !last || frame - last->value > 1;
  if (texts->count >= MAX_TEXTS) name_map_free(texts);
  bool ok = buffer_ok(&text, error) && name_map_set(texts, text.bytes, frame, error);
  buffer_free(&text);
  return ok;
}

bool trace_has_aircraft(const dodo_event *happened) {
  return DODO_HEAR(happened->kind) &
         (DODO_HEAR(DODO_EVENT_SPAWN) | DODO_HEAR(DODO_EVENT_HIT) |
          DODO_HEAR(DODO_EVENT_SHOT_DOWN) | DODO_HEAR(DODO_EVENT_LANDED));
}

void trace_text(buffer *out, const dodo_event *happened) {
  enum { THREAD_WIDTH = 16 };
  const dodo_opcode_call *call = happened->kind == DODO_EVENT_OPCODE ? happened->call : NULL;
  dodo_thread thread;
  bool has_thread =
      call && call->thread_id && dodo_get_thread(happened->game, call->thread_id, &thread, NULL);
  buffer_printf(out, TRACE_TIME, happened->time);
  size_t start = out->size;
  add_word(out, has_thread ? thread.name : "-");
  dodo_place place = call ? dodo_call_place(call) : (dodo_place){0};
  if (place.script && !is_compiled_source(place)) buffer_printf(out, "+0x%" PRIX32, place.offset);
  size_t width = out->size - start;
  buffer_printf(out, "%*s", width < THREAD_WIDTH ? (int)(THREAD_WIDTH - width) : 1, "");
  trace_describe(out, happened);
  trace_origin(out, place);
}

/* ---- JSON ---- */

static void add_json_operands(json_writer *json, const dodo_opcode_call *call) {
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (it.form == DODO_FORM_TEXT)
      json_bytes(json, NULL, it.text, it.text_size);
    else if (it.form == DODO_FORM_FLOAT)
      json_float(json, NULL, it.value.f);
    else
      json_integer(json, NULL, it.value.i);
  }
}

static void add_json_field(json_writer *json, const event_field *field,
                           const dodo_event *happened) {
  switch (field->type) {
  case VALUE_WORD: json_text(json, field->name, field->word); return;
  case VALUE_INTEGER: json_integer(json, field->name, field->integer); return;
  case VALUE_BOOLEAN: json_bool(json, field->name, field->integer); return;
  case VALUE_POINT:
  case VALUE_PLACE: json_point(json, field->name, field->point); return;
  case VALUE_NUMBERS:
  case VALUE_OPERANDS: break;
  }
  json_array(json, field->name);
  if (field->type == VALUE_OPERANDS) add_json_operands(json, happened->call);
  for (int i = 0; i < field->integer; i++) json_integer(json, NULL, field->numbers[i]);
  json_end(json);
}

void trace_json(buffer *out, const dodo_event *happened) {
  event_description it;
  describe_event(happened, &it);
  json_writer json = {out};
  json_object(&json, NULL);
  json_integer(&json, "time", happened->time);
  json_integer(&json, "frame", happened->frame);
  json_text(&json, "event", dodo_event_name(happened->kind));
  for (int i = 0; i < it.count; i++)
    if (it.fields[i].shown & IN_JSON) add_json_field(&json, &it.fields[i], happened);
  json_end(&json);
}
