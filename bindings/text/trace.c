#include "bindings/text/trace.h"
#include "bindings/text/json.h"

/* ---- What an event holds ---- */

call_operand operand_of(const dodo_opcode_call *call, int index) {
  call_operand it = {declared_operand(call->op, index), DODO_FORM_INT, {call->values[index].i}};
  dodo_operand_type type = it.declared->type;
  bool is_open = type == DODO_OPERAND_STRING || type == DODO_OPERAND_REST;
  if (type == DODO_OPERAND_TEXT || is_open) it.text = dodo_call_text(call, index, &it.text_size);
  if (it.text)
    it.form = DODO_FORM_TEXT;
  else if (type == DODO_OPERAND_FLOAT ||
           (type == DODO_OPERAND_REST && dodo_call_argument(call, index).form == DODO_FORM_FLOAT))
    it.form = DODO_FORM_FLOAT;
  return it;
}

unsigned id_of_call(const dodo_opcode_call *call) {
  return dodo_opcode_id(dodo_game_opcodes(call->game), call->op) |
         (call->negated ? NOT_BIT_OF_ID : 0);
}

bool trace_has_aircraft(const dodo_event *happened) {
  return happened->kind <= DODO_EVENT_LANDED && happened->kind != DODO_EVENT_ROCKET;
}

bool trace_has_place(const dodo_event *happened) {
  dodo_event_kind kind = happened->kind;
  return kind <= DODO_EVENT_SHOT && kind != DODO_EVENT_SPAWN && kind != DODO_EVENT_TEXT;
}

bool trace_has_thread(const dodo_event *happened, dodo_thread *thread) {
  bool may_have = happened->kind == DODO_EVENT_OPCODE || happened->kind == DODO_EVENT_DEATH_CHECK;
  return may_have && happened->thread &&
         dodo_get_thread(happened->game, happened->thread, thread, NULL);
}

const dodo_opcode *opcode_that_takes(const dodo_game *game, dodo_operand_type type) {
  const char *name = type == DODO_OPERAND_WEAPON ? "GIVE_WEAPON_TO_CHAR" : "CREATE_CAR";
  return dodo_opcode_by_name(dodo_game_opcodes(game), name, NULL);
}

/* ---- Parts of a line ---- */

/* Adds a model or a weapon. With a game, that is what its scripts call it. */
static void add_constant(buffer *out, const char *before, const dodo_game *game,
                         dodo_operand_type type, int32_t number) {
  const char *name =
      game ? dodo_constant_name(dodo_game_opcodes(game), opcode_that_takes(game, type),
                                type == DODO_OPERAND_WEAPON, number)
           : NULL;
  if (name)
    escape_word(out, before, name);
  else
    buffer_printf(out, "%s%" PRId32, before, number);
}

/* "car 257", whatever other name it has. */
static dodo_name kind_and_handle(const dodo_entity *it) {
  return dodo_entity_name(&(dodo_entity){.kind = it->kind, .handle = it->handle});
}

phrase point_phrase(dodo_point at, int decimals) {
  const double values[] = {at.x, at.y, at.z};
  number_text axes[3];
  for (int i = 0; i < 3; i++)
    axes[i] =
        decimals == EXACTLY ? number_shortest((float)values[i]) : number_fixed(values[i], decimals);
  return phrase_of("%s, %s, %s", axes[0].text, axes[1].text, axes[2].text);
}

phrase place_phrase(int line, int64_t offset) {
  if (line) return phrase_of(":%d", line);
  return offset < 0 ? (phrase){""} : phrase_of("+0x%" PRIX64, offset);
}

/* A line of .sasm says no more than its instruction does, and its offsets are worth showing. */
static bool is_compiled_source(dodo_place place) {
  return place.line && name_ends_with(place.file, ".sc");
}

void trace_origin(buffer *out, dodo_place place) {
  if (!place.line) return;
  escape_word(out, "  ; ", file_base_name(place.file));
  buffer_printf(out, ":%d", place.line);
  const char *text = dodo_script_origin(place.script, place.offset).text;
  if (!text || !is_compiled_source(place)) return;
  buffer_char(out, ' ');
  for (size_t size; *text; text += size + strspn(text + size, " \t")) {
    size = strcspn(text, " \t");
    buffer_char(out, ' ');
    escape_bytes(out, FOR_LINE, text, size);
  }
}

void trace_line_or_offset(buffer *out, int line, uint32_t offset) {
  if (line)
    buffer_printf(out, "line %d", line);
  else
    buffer_printf(out, "+0x%" PRIX32, offset);
}

phrase aircraft_phrase(dodo_kind kind, int index) {
  return phrase_of(kind < DODO_DRUG_RUN ? "%s %d" : "%s", dodo_kind_name(kind), index);
}

static void add_other(buffer *out, const dodo_game *game, const char *words, dodo_entity_id id) {
  dodo_entity other;
  if (!id || !dodo_get_entity(game, id, &other, NULL)) return;
  buffer_printf(out, ", %s %s", words, dodo_entity_name(&other).text);
}

void trace_entity(buffer *out, const dodo_game *game, const dodo_entity *it) {
  static const char *const ends[] = {"dead", "a wreck", "destroyed", "collected", ""};
  buffer_text(out, kind_and_handle(it).text);
  if (it->is_player || it->variable) buffer_printf(out, ", %s", dodo_entity_name(it).text);
  if (it->model != -1 && !it->is_player)
    add_constant(out, ", model ", game, DODO_OPERAND_MODEL, it->model);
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

/* ---- Opcodes, which are written like a line of code ---- */

/* Two decimals suit a place on the map, but would hide a small number. */
static number_text readable(float value) {
  bool plain = value == 0 || (fabsf(value) >= 1 && fabsf(value) < 1e9F);
  return plain ? number_fixed(value, 2) : number_shortest(value);
}

static void add_value(buffer *out, const call_operand *it, trace_style style) {
  if (it->form == DODO_FORM_TEXT) {
    buffer_char(out, '\'');
    escape_bytes(out, FOR_LINE, it->text, it->text_size);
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
  dodo_name own = dodo_variable_name(place.script, place.offset, is_local, (uint32_t)it.value.i);
  escape_word(out, shared ? " $" : " ", shared ? shared : own.text);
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
    escape_word(out, "", name);
  else
    trace_line_or_offset(out, dodo_script_line(place.script, offset), offset);
}

/* Offsets move when a script is edited, so the exact style shows none: a label is only that word,
 * and a global that the opcode keeps is its value. */
static void add_input(buffer *out, const dodo_opcode_call *call, int index, trace_style style) {
  call_operand it = operand_of(call, index);
  dodo_operand_type type = it.declared->type;
  bool is_bytecode = style != TRACE_EXACT && call->instruction;
  bool is_named = style == TRACE_NAMED;
  bool has_variable = is_bytecode && is_named && add_variable(out, call, index);
  if (it.declared->is_written || (is_bytecode && type == DODO_OPERAND_GLOBAL)) return;
  if (style == TRACE_EXACT && type == DODO_OPERAND_GLOBAL)
    dodo_global(call->game, (uint32_t)it.value.i, &it.value, NULL);
  buffer_char(out, has_variable ? '=' : ' ');
  const char *constant =
      is_named ? dodo_constant_name(dodo_game_opcodes(call->game), call->op, index, it.value.i)
               : NULL;
  if (constant)
    buffer_text(out, constant);
  else if (type == DODO_OPERAND_LABEL && style == TRACE_EXACT)
    buffer_text(out, "label");
  else if (type == DODO_OPERAND_LABEL && is_bytecode)
    add_label(out, call, it.value.i, style);
  else
    add_value(out, &it, style);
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

/* ---- Events as text ---- */

static void add_screen_text(buffer *out, const dodo_text *text, trace_style style) {
  escape_word(out, " ", text->style);
  escape_word(out, " ", text->key);
  if (*text->inner) escape_word(out, " ", text->inner);
  for (int i = 0; i < text->number_count; i++)
    buffer_printf(out, "%s%" PRId32, i ? ", " : " with ", text->numbers[i]);
  if (text->duration) buffer_printf(out, " for %" PRId32 " ms", text->duration);
  if (!text->text || style != TRACE_NAMED) return;
  escape_word(out, ": \"", text->text);
  buffer_char(out, '"');
}

/* Each kind of event has only some of these parts. */
static void add_world_event(buffer *out, const dodo_event *happened, trace_style style) {
  dodo_event_kind kind = happened->kind;
  const dodo_entity *entity = &happened->entity, *other = &happened->other;
  const dodo_game *namer = style == TRACE_NAMED ? happened->game : NULL;
  dodo_name (*name_of)(const dodo_entity *) = namer ? dodo_entity_name : kind_and_handle;
  int decimals = style == TRACE_EXACT ? EXACTLY : 2;
  dodo_thread thread;
  buffer_text(out, dodo_event_name(kind));
  if (trace_has_thread(happened, &thread)) escape_word(out, " ", thread.name);
  if (trace_has_aircraft(happened))
    escape_word(out, " ", aircraft_phrase(happened->aircraft, happened->index).text);
  if (kind == DODO_EVENT_TEXT) add_screen_text(out, &happened->text, style);
  if (kind == DODO_EVENT_PACKAGE) buffer_printf(out, " %d", happened->index);
  if (entity->id) escape_word(out, " ", name_of(entity).text);
  if (kind == DODO_EVENT_CREATED && entity->model != -1)
    add_constant(out, " of model ", namer, DODO_OPERAND_MODEL, entity->model);
  if (trace_has_place(happened))
    escape_word(out, " at ", point_phrase(happened->at, decimals).text);
  if (kind == DODO_EVENT_ROCKET)
    escape_word(out, " heading ", point_phrase(happened->direction, decimals).text);
  if (!entity->id) return;
  if (other->id && kind != DODO_EVENT_COLLECTED)
    escape_word(out, kind == DODO_EVENT_SHOT ? " aiming at " : " by ", name_of(other).text);
  if (happened->weapon >= 0)
    add_constant(out, " with weapon ", namer, DODO_OPERAND_WEAPON, happened->weapon);
  if (happened->cause) escape_word(out, ": ", happened->cause);
}

void trace_in_style(buffer *out, const dodo_event *happened, trace_style style) {
  const dodo_opcode_call *call = happened->call;
  if (!call || happened->kind < DODO_EVENT_OPCODE) {
    add_world_event(out, happened, style);
    return;
  }
  buffer_printf(out, "%04X %s%s", id_of_call(call), call->negated ? "NOT " : "", call->op->name);
  for (int i = 0; i < call->count; i++) add_input(out, call, i, style);
  if (happened->kind == DODO_EVENT_OPCODE) add_results(out, call, style);
}

void trace_describe(buffer *out, const dodo_event *happened) {
  trace_in_style(out, happened, TRACE_NAMED);
}

bool trace_is_news(name_map *texts, const dodo_event *happened) {
  enum { MAX_TEXTS = 4096 };
  if (happened->kind != DODO_EVENT_TEXT) return true;
  char text[256] = "";
  trace_in_style(BUFFER_OVER(text), happened, TRACE_ROUNDED);
  uint32_t frame = (uint32_t)happened->frame;
  texts->keeps_case = true;
  const name_entry *last = name_map_find(texts, text);
  bool is_news = !last || frame - last->value > 1;
  if (texts->count >= MAX_TEXTS) name_map_free(texts);
  dodo_error ignored; /* without memory, the text is news again */
  name_map_set(texts, text, frame, &ignored);
  return is_news;
}

void trace_text(buffer *out, const dodo_event *happened) {
  enum { THREAD_WIDTH = 16 };
  const dodo_opcode_call *call = happened->kind == DODO_EVENT_OPCODE ? happened->call : NULL;
  dodo_thread thread;
  buffer_printf(out, TRACE_TIME, happened->time);
  size_t start = out->size;
  escape_word(out, "", call && trace_has_thread(happened, &thread) ? thread.name : "-");
  dodo_place place = call ? dodo_call_place(call) : (dodo_place){0};
  if (place.script && !is_compiled_source(place)) buffer_printf(out, "+0x%" PRIX32, place.offset);
  size_t width = out->size - start;
  buffer_printf(out, "%*s", width < THREAD_WIDTH ? (int)(THREAD_WIDTH - width) : 1, "");
  trace_describe(out, happened);
  trace_origin(out, place);
}

/* ---- Events as JSON, which has nearly the fields of Lua's tables ---- */

static void add_json_call(json_writer *json, const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  if (place.script) json_integer(json, "offset", place.offset);
  if (place.line) json_text(json, "file", place.file);
  if (place.line) json_integer(json, "line", place.line);
  json_text(json, "opcode", phrase_of("%04X", id_of_call(call)).text);
  json_text(json, "name", call->op->name);
  json_array(json, "operands");
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (it.form == DODO_FORM_TEXT)
      json_bytes(json, NULL, it.text, it.text_size);
    else if (it.form == DODO_FORM_FLOAT)
      json_float(json, NULL, it.value.f);
    else
      json_integer(json, NULL, it.value.i);
  }
  json_end(json);
  if (call->op->flags & DODO_OP_CONDITION) json_bool(json, "result", call->result);
}

static void add_json_text(json_writer *json, const dodo_text *text) {
  json_text(json, "style", text->style);
  json_text(json, "key", text->key);
  if (*text->inner) json_text(json, "inner", text->inner);
  json_integer(json, "duration", text->duration);
  json_array(json, "numbers");
  for (int i = 0; i < text->number_count; i++) json_integer(json, NULL, text->numbers[i]);
  json_end(json);
  if (text->text) json_text(json, "text", text->text);
}

static void add_json_entity(json_writer *json, const dodo_event *happened) {
  const dodo_entity *it = &happened->entity, *other = &happened->other;
  json_text(json, "name", dodo_entity_name(it).text);
  json_text(json, "kind", dodo_entity_kind_name(it->kind));
  json_integer(json, "handle", it->handle);
  if (it->model != -1) json_integer(json, "model", it->model);
  json_point(json, "at", happened->at);
  if (other->id && happened->kind != DODO_EVENT_COLLECTED)
    json_text(json, happened->kind == DODO_EVENT_SHOT ? "target" : "by",
              kind_and_handle(other).text);
  if (happened->weapon >= 0) json_integer(json, "weapon", happened->weapon);
  if (happened->cause) json_text(json, "cause", happened->cause);
}

void trace_json(buffer *out, const dodo_event *happened) {
  dodo_event_kind kind = happened->kind;
  dodo_thread thread;
  json_writer json = {out};
  json_object(&json, NULL);
  json_integer(&json, "time", happened->time);
  json_integer(&json, "frame", happened->frame);
  json_text(&json, "event", dodo_event_name(kind));
  if (trace_has_thread(happened, &thread)) json_text(&json, "thread", thread.name);
  if (trace_has_aircraft(happened)) {
    json_text(&json, "kind", dodo_kind_name(happened->aircraft));
    json_integer(&json, "index", happened->index);
  }
  if (kind == DODO_EVENT_OPCODE) add_json_call(&json, happened->call);
  if (kind == DODO_EVENT_TEXT) add_json_text(&json, &happened->text);
  if (kind == DODO_EVENT_PACKAGE) json_integer(&json, "handle", happened->index);
  if (happened->entity.id)
    add_json_entity(&json, happened);
  else if (trace_has_place(happened))
    json_point(&json, "at", happened->at);
  if (kind == DODO_EVENT_ROCKET) json_point(&json, "direction", happened->direction);
  json_end(&json);
}
