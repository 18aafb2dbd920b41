/* The opcodes that run, with their threads, variables and code. */
#include "bindings/text/trace.h"
#include "tools/replay/recording.h"

enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1, FAILED = 2 };

/* How many instructions are listed after one that runs, so that what a jump passes over shows too.
 * A compiled script can be too large to list whole. */
enum { LISTED_AHEAD = 24, SOURCE_LISTED_AHEAD = 5000 };

/* No instruction can name a global at this offset or above: Lua has made it. */
enum { FIRST_MADE_GLOBAL = UINT16_MAX + 1 };

/* ---- Variables ---- */

/* `thread` is the number of a local's thread, and 0 for a global. */
typedef struct {
  int32_t thread;
  uint32_t index;
  int32_t type;
} variable;

static void write_name(recording *self, json_writer *json, const char *key, variable it) {
  if (it.thread)
    buffer_printf(&self->text, "%u@", it.index);
  else
    trace_global(&self->text, self->game, it.index);
  json_text(json, key, buffer_string(&self->text));
  buffer_clear(&self->text);
}

/* Records a value if it is news. A global that is new is watched from now on. */
static void record_variable(recording *self, variable it, int32_t bits) {
  int32_t values[] = {bits, it.type};
  buffer_printf(&self->key, "%d %u", it.thread, it.index);
  if (record_repeats(self, "variable", values, 1)) return;
  json_writer *form = record(self, "variable", values, COUNT(values));
  if (!form) return;
  write_name(self, form, "name", it);
  json_integer(form, "thread", it.thread);
  json_end(form);
  if (it.thread) return;
  if (ARRAY_GROW(self->globals, self->global_capacity, self->global_count))
    self->globals[self->global_count++] = it.index;
  else
    self->form_text.failed = true;
}

void record_globals(recording *self) {
  dodo_value value;
  for (uint32_t offset; dodo_global_at(self->game, self->names_seen, &offset); self->names_seen++)
    if (offset >= FIRST_MADE_GLOBAL) record_variable(self, (variable){0, offset}, 0);
  for (size_t i = 0; i < self->global_count; i++)
    if (dodo_global(self->game, self->globals[i], &value, NULL))
      record_variable(self, (variable){0, self->globals[i]}, value.i);
}

/* An instruction, with the thread that runs it. */
typedef struct {
  dodo_thread thread;
  dodo_instruction in;
} running;

static bool find_running(const recording *self, dodo_thread_id id, running *found) {
  return dodo_get_thread(self->game, id, &found->thread, NULL) && !found->thread.is_host &&
         dodo_decode(found->thread.place.script, found->thread.place.offset, &found->in, NULL);
}

/* False if that operand is no variable. */
static bool read_operand(const recording *self, const running *now, int index, variable *it,
                         int32_t *bits) {
  const dodo_argument *used = &now->in.arguments[index];
  dodo_operand_type type = used->operand->type;
  *it = (variable){0, (uint32_t)used->value.i, type == DODO_OPERAND_FLOAT ? TYPE_FLOAT : TYPE_INT};
  if (type == DODO_OPERAND_REST) it->type = TYPE_UNKNOWN;
  dodo_value value;
  if (used->form == DODO_FORM_LOCAL) {
    it->thread = (int32_t)now->thread.id;
    value = now->thread.locals[it->index];
  } else if (used->form != DODO_FORM_GLOBAL || !dodo_global(self->game, it->index, &value, NULL)) {
    return false;
  }
  *bits = value.i;
  return true;
}

/* ---- Opcodes ---- */

static void write_line(recording *self, json_writer *line, const dodo_instruction *in) {
  int number = dodo_script_line(in->script, in->offset);
  if (number) json_integer(line, "line", number);
  const char *label;
  uint32_t offset;
  size_t index = 0;
  while ((label = dodo_script_label_at(in->script, index, &offset)) && offset != in->offset)
    index++;
  if (label) json_text(line, "label", label);
  char text[1024] = "";
  dodo_error error;
  if (!dodo_spell(in->script, in->offset, -1, self->game, text, sizeof text, &error))
    self->form_text.failed = true;
  buffer_printf(&self->text, "%04X %s", in->id, text);
  json_text(line, "text", buffer_string(&self->text));
  buffer_clear(&self->text);
  const uint8_t *bytes = dodo_script_layout(in->script).file.bytes;
  for (uint32_t i = 0; i < in->size; i++)
    buffer_printf(&self->text, "%s%02X", i ? " " : "", bytes[in->offset + i]);
  json_text(line, "bytes", buffer_string(&self->text));
  buffer_clear(&self->text);
  json_end(line);
}

static void list_code(recording *self, dodo_place place, const char *file) {
  dodo_layout layout = dodo_script_layout(place.script);
  dodo_instruction in;
  uint32_t offset = place.offset;
  int most = LISTED_AHEAD;
  for (int i = 0; i < most && offset < layout.code_end; i++, offset += in.size) {
    if (!dodo_decode(place.script, offset, &in, NULL)) return;
    json_writer *line = add_code(self, file, offset);
    if (line) write_line(self, line, &in);
    if (line && layout.from_source) most = SOURCE_LISTED_AHEAD;
  }
}

static void write_instruction(recording *self, json_writer *form, const running *now,
                              const char *file) {
  json_text(form, "file", file);
  json_integer(form, "place", now->in.offset);
  json_array(form, "variables");
  variable it;
  int32_t bits;
  for (int i = 0; i < now->in.count; i++)
    if (read_operand(self, now, i, &it, &bits)) write_name(self, form, NULL, it);
  json_end(form);
  json_end(form);
  list_code(self, now->thread.place, file);
}

/* Scripts can share a name, with each other or with the Lua that holds their text. So the page
 * knows one by its name, a line end, and its number in the game. */
static void name_script(recording *self, dodo_place place, buffer *out) {
  size_t index = 0;
  while (index < self->script_count && self->scripts[index] != place.script) index++;
  if (index == self->script_count &&
      array_grow((void *)&self->scripts, &self->script_capacity, index, sizeof(dodo_script *)))
    self->scripts[self->script_count++] = place.script;
  buffer_printf(out, "%s\n%zu", place.file, index);
  self->form_text.failed |= out->failed || index == self->script_count;
}

static void record_instruction(recording *self, const running *now, int32_t result) {
  dodo_place place = now->thread.place;
  if (place.offset < dodo_script_layout(place.script).code_start)
    return; /* a jump over the header */
  record_turn(self, (int32_t)now->thread.id, now->thread.name);
  int32_t values[] = {result, now->thread.flag}, bits;
  buffer_printf(&self->key, "%u %p", place.offset, (const void *)place.script);
  json_writer *form = record(self, "instruction", values, COUNT(values));
  if (form) {
    buffer file = {0};
    name_script(self, place, &file);
    write_instruction(self, form, now, buffer_string(&file));
    buffer_free(&file);
  }
  variable it;
  for (int i = 0; i < now->in.count && result != FAILED; i++)
    if (read_operand(self, now, i, &it, &bits)) record_variable(self, it, self->inputs[i]);
  for (int i = 0; i < now->in.count; i++)
    if (read_operand(self, now, i, &it, &bits)) record_variable(self, it, bits);
}

static void record_call(recording *self, const dodo_event *happened, int32_t result) {
  dodo_thread thread = {0};
  if (happened->call->thread_id)
    dodo_get_thread(self->game, happened->call->thread_id, &thread, NULL);
  record_turn(self, (int32_t)thread.id, thread.name);
  dodo_event shown = *happened;
  if (result == FAILED) shown.kind = DODO_EVENT_BEFORE; /* it has no results */
  trace_describe(&self->text, self->game, &shown);
  record_text(self, (text_record){"call", .value = result, .is_from_lua = true});
}

void record_fault(recording *self) {
  dodo_thread_id id;
  running now;
  if (dodo_fault(self->game, &id) && !self->has_failed && find_running(self, id, &now))
    record_instruction(self, &now, FAILED);
}

void record_opcode(recording *self, const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  running now;
  bool is_bytecode = call->instruction && find_running(self, call->thread_id, &now);
  if (happened->kind == DODO_EVENT_BEFORE) {
    variable it;
    if (!is_bytecode) record_globals(self); /* Lua may have set some since its last opcode */
    for (int i = 0; is_bytecode && i < now.in.count; i++)
      read_operand(self, &now, i, &it, &self->inputs[i]);
    return;
  }
  int32_t result = call->op->flags & DODO_OP_CONDITION ? call->result : NO_RESULT;
  self->has_failed = happened->kind == DODO_EVENT_REFUSED;
  if (self->has_failed) result = FAILED;
  if (is_bytecode)
    record_instruction(self, &now, result);
  else
    record_call(self, happened, result);
}
