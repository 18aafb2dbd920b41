#include "bindings/report/trace.h"
#include "bindings/report/escape.h"
#include "bindings/report/events.h"
#include "bindings/report/json.h"
#include "runtime/base/number.h"
#include "runtime/scm/sasm_spell.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

char trace_operand_kind(const dodo_opcode_call *call, int index) {
  const char *kinds = call->op->kinds ? call->op->kinds : "";
  for (int i = 0; kinds[i] && kinds[i] != KIND_REST; i++)
    if (i == index) return kinds[i];
  bool is_float = call->instruction && call->instruction->operands[index].tag == TAG_FLOAT;
  return is_float ? KIND_FLOAT : KIND_INT;
}

static unsigned number_of(const dodo_game *game, const dodo_opcode_call *call) {
  return opcodes_number(game_opcodes(game), call->op) | (call->negated ? NOT_BIT : 0);
}

static bool has_result(const dodo_event *happened) {
  return happened->kind == DODO_EVENT_OPCODE && (happened->call->op->flags & OP_CONDITION);
}

static size_t text_size(const dodo_value *value) {
  const char *end = memchr(value->text, 0, TEXT_SIZE);
  return end ? (size_t)(end - value->text) : TEXT_SIZE;
}

/* ---- Text ---- */

static void add_word(buffer *out, const char *text) {
  escape_line(out, text, strlen(text));
}

void trace_point(buffer *out, dodo_point at) {
  buffer_printf(out, "%s, %s, %s", number_fixed(at.x, 2).text, number_fixed(at.y, 2).text,
                number_fixed(at.z, 2).text);
}

void trace_aircraft(buffer *out, dodo_kind kind, int index) {
  buffer_text(out, dodo_kind_name(kind));
  if (kind != DODO_DRUG_RUN && kind != DODO_DROP_OFF) buffer_printf(out, " %d", index);
}

/* Two decimals suit a place on the map, but would hide a small number. */
static number_text readable(float value) {
  bool plain = value == 0 || (fabsf(value) >= 1 && fabsf(value) < 1e9F);
  return plain ? number_fixed(value, 2) : number_shortest(value);
}

static void add_value(buffer *out, char kind, const dodo_value *value) {
  if (kind == KIND_TEXT) {
    buffer_char(out, '\'');
    escape_line(out, value->text, text_size(value));
    buffer_char(out, '\'');
  } else if (kind_is_float(kind)) {
    buffer_text(out, readable(value->f).text);
  } else {
    buffer_printf(out, "%" PRId32, value->i);
  }
}

/* False if the operand is not a variable in bytecode. */
static bool add_variable(buffer *out, const dodo_game *game, const dodo_opcode_call *call,
                         int index) {
  const operand *place = call->instruction ? &call->instruction->operands[index] : NULL;
  if (!place || (place->tag != TAG_GLOBAL && place->tag != TAG_LOCAL)) return false;
  buffer_char(out, ' ');
  spell_operand(out, &(spelling){.globals = game_global_names(game)}, call->instruction, index);
  return true;
}

/* As the file offset that the trace shows when the jump has been made. */
static void add_label(buffer *out, const dodo_game *game, const dodo_opcode_call *call,
                      int32_t label) {
  uint32_t offset = (uint32_t)label;
  if (label < 0) offset = game_place(game, call->thread).base - offset;
  buffer_printf(out, "0x%" PRIX32, offset);
}

static void describe_call(buffer *out, const dodo_game *game, const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  buffer_printf(out, "%04X %s%s", number_of(game, call), call->negated ? "NOT " : "",
                call->op->name);
  for (int i = 0; i < call->count; i++) {
    char kind = trace_operand_kind(call, i);
    bool named = add_variable(out, game, call, i);
    if (kind_is_written(kind) || (named && kind == KIND_KEPT)) continue;
    buffer_char(out, named ? '=' : ' ');
    if (kind == KIND_LABEL && call->instruction)
      add_label(out, game, call, call->values[i].i);
    else
      add_value(out, kind, &call->values[i]);
  }
  if (happened->kind != DODO_EVENT_OPCODE) return;
  const char *separator = " -> ";
  if (has_result(happened)) {
    buffer_text(out, call->result ? " -> true" : " -> false");
    separator = ", ";
  }
  for (int i = 0; i < call->count; i++) {
    char kind = trace_operand_kind(call, i);
    if (!kind_is_written(kind)) continue;
    buffer_text(out, separator);
    add_value(out, kind, &call->values[i]);
    separator = ", ";
  }
}

static void add_field(buffer *out, const event_field *field) {
  buffer_text(out, field->before);
  switch (field->type) {
  case VALUE_WORD: add_word(out, field->word); break;
  case VALUE_INTEGER: buffer_printf(out, "%" PRId64, field->integer); break;
  case VALUE_BOOLEAN: buffer_text(out, field->integer ? "true" : "false"); break;
  case VALUE_POINT:
  case VALUE_PLACE: trace_point(out, field->point); break;
  case VALUE_NUMBERS:
    for (int i = 0; i < field->integer; i++)
      buffer_printf(out, "%s%" PRId32, i ? ", " : "", field->numbers[i]);
    break;
  case VALUE_OPERANDS: break;
  }
  if (field->after) buffer_text(out, field->after);
}

void trace_describe(buffer *out, const dodo_game *game, const dodo_event *happened) {
  if (happened->kind == DODO_EVENT_OPCODE || happened->kind == DODO_EVENT_BEFORE) {
    describe_call(out, game, happened);
    return;
  }
  event_description it;
  describe_event(happened, &it);
  buffer_text(out, dodo_event_name(happened->kind));
  for (int i = 0; i < it.count; i++)
    if (it.fields[i].shown & IN_TEXT) add_field(out, &it.fields[i]);
}

bool trace_note_text(name_map *texts, const dodo_event *happened, bool *is_news,
                     dodo_error *error) {
  enum { MAX_TEXTS = 4096 };
  *is_news = true;
  if (happened->kind != DODO_EVENT_TEXT) return true;
  buffer text = {0};
  trace_describe(&text, happened->game, happened);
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

void trace_time(buffer *out, int64_t time) {
  buffer_printf(out, "%8" PRId64 " ms  ", time);
}

void trace_text(buffer *out, const dodo_event *happened) {
  enum { THREAD_WIDTH = 16 };
  const dodo_opcode_call *call = happened->kind == DODO_EVENT_OPCODE ? happened->call : NULL;
  dodo_thread thread;
  bool has_thread =
      call && call->thread_id && dodo_get_thread(happened->game, call->thread_id, &thread, NULL);
  trace_time(out, happened->time);
  size_t start = out->size;
  add_word(out, has_thread ? thread.name : "-");
  if (has_thread && call->instruction)
    buffer_printf(out, "+0x%" PRIX32, dodo_call_place(call).offset);
  size_t width = out->size - start;
  buffer_printf(out, "%*s", width < THREAD_WIDTH ? (int)(THREAD_WIDTH - width) : 1, "");
  trace_describe(out, happened->game, happened);
}

/* ---- JSON ---- */

static void add_json_operands(json_writer *json, const dodo_opcode_call *call) {
  for (int i = 0; i < call->count; i++) {
    char kind = trace_operand_kind(call, i);
    const dodo_value *value = &call->values[i];
    if (kind == KIND_TEXT)
      json_bytes(json, NULL, value->text, text_size(value));
    else if (kind_is_float(kind))
      json_float(json, NULL, value->f);
    else
      json_integer(json, NULL, value->i);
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
