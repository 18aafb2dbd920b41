#include "bindings/report/trace.h"
#include "bindings/report/escape.h"
#include "runtime/scm/sasm_spell.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

char trace_operand_kind(const opcode_call *call, int index) {
  const char *kinds = call->op->kinds ? call->op->kinds : "";
  for (int i = 0; kinds[i] && kinds[i] != KIND_REST; i++)
    if (i == index) return kinds[i];
  bool is_float = call->instruction && call->instruction->operands[index].tag == TAG_FLOAT;
  return is_float ? KIND_FLOAT : KIND_INT;
}

static unsigned number_of(const dodo_game *game, const opcode_call *call) {
  return opcodes_number(game_opcodes(game), call->op) | (call->negated ? NOT_BIT : 0);
}

static bool has_result(const event *happened) {
  return happened->kind == EVENT_OPCODE && (happened->call->op->flags & OP_CONDITION);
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
  buffer_text(out, kind_names[kind]);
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
static bool add_variable(buffer *out, const dodo_game *game, const opcode_call *call, int index) {
  const operand *place = call->instruction ? &call->instruction->operands[index] : NULL;
  if (!place || (place->tag != TAG_GLOBAL && place->tag != TAG_LOCAL)) return false;
  buffer_char(out, ' ');
  spell_operand(out, &(spelling){.globals = game_global_names(game)}, call->instruction, index);
  return true;
}

/* As the file offset that the trace shows when the jump has been made. */
static void add_label(buffer *out, const dodo_game *game, const opcode_call *call, int32_t label) {
  uint32_t offset = (uint32_t)label;
  if (label < 0) offset = game_place(game, call->thread).base - offset;
  buffer_printf(out, "0x%" PRIX32, offset);
}

static void describe_call(buffer *out, const dodo_game *game, const event *happened) {
  const opcode_call *call = happened->call;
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
  if (happened->kind != EVENT_OPCODE) return;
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

static void describe_text(buffer *out, const event_text *text) {
  buffer_printf(out, " %s ", text->style);
  add_word(out, text->key);
  if (*text->inner) buffer_char(out, ' ');
  add_word(out, text->inner);
  for (int i = 0; i < text->number_count; i++)
    buffer_printf(out, "%s%" PRId32, i ? ", " : " with ", text->numbers[i]);
  if (text->duration) buffer_printf(out, " for %" PRId32 " ms", text->duration);
}

bool trace_note_text(name_map *texts, const event *happened, bool *is_news, dodo_error *error) {
  enum { MAX_TEXTS = 4096 };
  *is_news = true;
  if (happened->kind != EVENT_TEXT) return true;
  buffer text = {0};
  describe_text(&text, &happened->text);
  uint32_t frame = (uint32_t)happened->frame;
  texts->keeps_case = true;
  const name_entry *last = name_map_find(texts, buffer_string(&text));
  *is_news = !last || frame - last->value > 1;
  if (texts->count >= MAX_TEXTS) name_map_free(texts);
  bool ok = buffer_ok(&text, error) && name_map_set(texts, text.bytes, frame, error);
  buffer_free(&text);
  return ok;
}

bool trace_has_aircraft(const event *happened) {
  return HEAR(happened->kind) &
         (HEAR(EVENT_SPAWN) | HEAR(EVENT_HIT) | HEAR(EVENT_SHOT_DOWN) | HEAR(EVENT_LANDED));
}

static bool has_place(const event *happened) {
  return happened->kind != EVENT_SPAWN && happened->kind != EVENT_TEXT;
}

void trace_describe(buffer *out, const dodo_game *game, const event *happened) {
  if (happened->kind == EVENT_OPCODE || happened->kind == EVENT_BEFORE) {
    describe_call(out, game, happened);
    return;
  }
  buffer_text(out, event_names[happened->kind]);
  if (trace_has_aircraft(happened)) {
    buffer_char(out, ' ');
    trace_aircraft(out, happened->aircraft, happened->index);
  }
  if (happened->kind == EVENT_TEXT) describe_text(out, &happened->text);
  if (happened->kind == EVENT_PACKAGE) buffer_printf(out, " %d", happened->index);
  if (has_place(happened)) {
    buffer_text(out, " at ");
    trace_point(out, happened->at);
  }
  if (happened->kind == EVENT_ROCKET) {
    buffer_text(out, " heading ");
    trace_point(out, happened->direction);
  }
}

void trace_time(buffer *out, int64_t time) {
  buffer_printf(out, "%8" PRId64 " ms  ", time);
}

static const script_thread *thread_of(const event *happened) {
  return happened->kind == EVENT_OPCODE ? happened->call->thread : NULL;
}

void trace_text(buffer *out, const dodo_game *game, const event *happened) {
  enum { THREAD_WIDTH = 16 };
  const script_thread *thread = thread_of(happened);
  trace_time(out, happened->time);
  size_t start = out->size;
  add_word(out, thread ? thread->name : "-");
  if (thread && happened->call->instruction)
    buffer_printf(out, "+0x%" PRIX32, game_place(game, thread).offset);
  size_t width = out->size - start;
  buffer_printf(out, "%*s", width < THREAD_WIDTH ? (int)(THREAD_WIDTH - width) : 1, "");
  trace_describe(out, game, happened);
}

/* ---- JSON ---- */

static void json_text(buffer *out, const char *key, const char *text) {
  buffer_printf(out, ",\"%s\":", key);
  escape_json(out, text, strlen(text));
}

/* JSON has no number for an infinity or a NaN. */
static void json_float(buffer *out, float value) {
  buffer_printf(out, isfinite(value) ? "%s" : "\"%s\"", number_shortest(value).text);
}

static void json_point(buffer *out, const char *key, dodo_point at) {
  const double parts[] = {at.x, at.y, at.z};
  buffer_printf(out, ",\"%s\":", key);
  for (size_t i = 0; i < COUNT(parts); i++) {
    buffer_char(out, i ? ',' : '[');
    json_float(out, (float)parts[i]);
  }
  buffer_char(out, ']');
}

static void json_call(buffer *out, const dodo_game *game, const event *happened) {
  const opcode_call *call = happened->call;
  if (call->thread) json_text(out, "thread", call->thread->name);
  if (call->thread && call->instruction)
    buffer_printf(out, ",\"offset\":%" PRIu32, game_place(game, call->thread).offset);
  buffer_printf(out, ",\"opcode\":\"%04X\"", number_of(game, call));
  json_text(out, "name", call->op->name);
  buffer_text(out, ",\"operands\":[");
  for (int i = 0; i < call->count; i++) {
    char kind = trace_operand_kind(call, i);
    const dodo_value *value = &call->values[i];
    if (i) buffer_char(out, ',');
    if (kind == KIND_TEXT)
      escape_json(out, value->text, text_size(value));
    else if (kind_is_float(kind))
      json_float(out, value->f);
    else
      buffer_printf(out, "%" PRId32, value->i);
  }
  buffer_char(out, ']');
  if (has_result(happened)) buffer_printf(out, ",\"result\":%s", call->result ? "true" : "false");
}

static void json_message(buffer *out, const event_text *text) {
  json_text(out, "style", text->style);
  json_text(out, "key", text->key);
  if (*text->inner) json_text(out, "inner", text->inner);
  buffer_printf(out, ",\"duration\":%" PRId32 ",\"numbers\":[", text->duration);
  for (int i = 0; i < text->number_count; i++)
    buffer_printf(out, "%s%" PRId32, i ? "," : "", text->numbers[i]);
  buffer_char(out, ']');
}

void trace_json(buffer *out, const dodo_game *game, const event *happened) {
  event_kind kind = happened->kind;
  buffer_printf(out, "{\"time\":%" PRId64 ",\"frame\":%" PRId64, happened->time, happened->frame);
  json_text(out, "event", event_names[kind]);
  if (trace_has_aircraft(happened)) {
    json_text(out, "kind", kind_names[happened->aircraft]);
    buffer_printf(out, ",\"index\":%d", happened->index);
  }
  if (kind == EVENT_PACKAGE) buffer_printf(out, ",\"handle\":%d", happened->index);
  if (kind == EVENT_TEXT) json_message(out, &happened->text);
  if (kind == EVENT_OPCODE)
    json_call(out, game, happened);
  else if (has_place(happened))
    json_point(out, "at", happened->at);
  if (kind == EVENT_ROCKET) json_point(out, "direction", happened->direction);
  buffer_char(out, '}');
}
