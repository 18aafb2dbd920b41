/* The opcodes that run, with their threads, variables and code. */
#include "bindings/text/trace.h"
#include "tools/replay/recording.h"

#include <stdio.h>

enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1, FAILED = 2 };

/* How many instructions are listed after one that runs, so that what a jump passes over shows too.
 * A compiled script can be too large to list whole. */
enum { LISTED_AHEAD = 24, SOURCE_LISTED_AHEAD = 5000 };

/* No instruction can name a global at this offset or above: Lua has made it. */
enum { FIRST_MADE_GLOBAL = UINT16_MAX + 1 };

/* ---- Variables ---- */

typedef struct {
  int32_t thread; /* the number of a local's thread, and 0 for a global */
  uint32_t index;
  int32_t type;
  uint32_t scope; /* where a local's name starts to hold: another scope may call it otherwise */
} variable;

/* Records a value if it is news. If the variable is new too, returns its form for the caller to
 * name and end, and a global is watched from then on. */
static json_writer *record_variable(recording *self, variable it, int32_t bits) {
  int32_t values[] = {bits, it.type};
  uint64_t key = (uint64_t)it.thread << 32 | (it.scope * DODO_LOCALS + it.index);
  json_writer *form = record_change(self, VARIABLE_FORM, key, values, COUNT(values), 1);
  if (form) json_integer(form, "thread", it.thread);
  if (!form || it.thread) return form;
  self->failed |= !ARRAY_GROW(self->globals, self->global_capacity, self->global_count);
  if (!self->failed) self->globals[self->global_count++] = it.index;
  return form;
}

void record_globals(recording *self) {
  const char *name;
  for (uint32_t offset; (name = dodo_global_at(self->game, self->names_seen, &offset));
       self->names_seen++) {
    json_writer *form =
        offset < FIRST_MADE_GLOBAL ? NULL : record_variable(self, (variable){0, offset}, 0);
    if (!form) continue;
    json_text(form, "name", name);
    json_end(form);
  }
  dodo_value value;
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
    const dodo_variable *named =
        dodo_script_variable(now->in.script, now->in.offset, true, it->index);
    it->thread = (int32_t)now->thread.id;
    it->scope = named ? named->start : 0;
    value = now->thread.locals[it->index];
  } else if (used->form != DODO_FORM_GLOBAL || !dodo_global(self->game, it->index, &value, NULL)) {
    return false;
  }
  *bits = value.i;
  return true;
}

/* ---- Opcodes ---- */

/* Writes one operand, or with a negative index the whole instruction. */
static void write_spelling(recording *self, json_writer *json, const char *key,
                           const dodo_instruction *in, int index) {
  char text[1024] = "";
  size_t start = index < 0 ? (size_t)snprintf(text, sizeof text, "%04X ", in->id) : 0;
  self->failed |= !dodo_spell(in->script, in->offset, index, self->game, text + start,
                              sizeof text - start, NULL);
  json_text(json, key, text);
}

static uint32_t file_of(recording *self, dodo_place place) {
  const char *name = dodo_script_origin(place.script, place.offset).file;
  size_t index = (size_t)(name ? dodo_find_source(place.script, name) : -1);
  return list_script_file(self, place, dodo_script_source(place.script, index));
}

static void list_instruction(recording *self, const dodo_instruction *in, uint32_t file) {
  json_writer *json = &self->code.json;
  const char *label = dodo_script_label(in->script, in->offset);
  json_object(json, NULL);
  json_integer(json, "file", file);
  json_integer(json, "offset", in->offset);
  json_integer(json, "line", dodo_script_line(in->script, in->offset));
  if (label) json_text(json, "label", label);
  write_spelling(self, json, "text", in, -1);
  const uint8_t *bytes = dodo_script_layout(in->script).file.bytes;
  for (uint32_t i = 0; i < in->size; i++)
    buffer_printf(&self->text, "%s%02X", i ? " " : "", bytes[in->offset + i]);
  json_text(json, "bytes", buffer_string(&self->text));
  buffer_clear(&self->text);
  json_end(json);
}

/* Lists an instruction that runs, and those after it in the same file. */
static void list_code(recording *self, dodo_place place, uint32_t file) {
  dodo_layout layout = dodo_script_layout(place.script);
  dodo_instruction in;
  uint32_t ignored;
  for (int i = 0, most = LISTED_AHEAD; i < most && place.offset < layout.code_end; i++) {
    if (!dodo_decode(place.script, place.offset, &in, NULL) || file_of(self, place) != file) return;
    buffer_printf(&self->text, "%u %u", file, place.offset);
    if (number_text_in(self, &self->listed, &ignored)) {
      list_instruction(self, &in, file);
      if (layout.from_source) most = SOURCE_LISTED_AHEAD;
    }
    place.offset += in.size;
  }
}

static void write_instruction(recording *self, json_writer *form, const running *now) {
  uint32_t file = file_of(self, now->thread.place);
  json_integer(form, "file", file);
  json_integer(form, "offset", now->in.offset);
  json_array(form, "variables");
  variable it;
  int32_t bits;
  for (int i = 0; i < now->in.count; i++)
    if (read_operand(self, now, i, &it, &bits)) write_spelling(self, form, NULL, &now->in, i);
  json_end(form);
  json_end(form);
  list_code(self, now->thread.place, file);
}

/* Records the instruction's variables as they are, or as `inputs` has them. */
static void record_operand_values(recording *self, const running *now, const int32_t *inputs) {
  variable it;
  int32_t bits;
  for (int i = 0; i < now->in.count; i++) {
    if (!read_operand(self, now, i, &it, &bits)) continue;
    json_writer *form = record_variable(self, it, inputs ? inputs[i] : bits);
    if (!form) continue;
    write_spelling(self, form, "name", &now->in, i);
    json_end(form);
  }
}

/* The scripts are numbered in the order in which they first run. */
static uint64_t script_number(recording *self, const dodo_script *script) {
  size_t index = 0;
  while (index < self->script_count && self->scripts[index] != script) index++;
  if (index < self->script_count) return index;
  self->failed |=
      !array_grow((void *)&self->scripts, &self->script_capacity, index, sizeof(dodo_script *));
  if (!self->failed) self->scripts[self->script_count++] = script;
  return index;
}

static void record_instruction(recording *self, const running *now, int32_t result) {
  dodo_place place = now->thread.place;
  if (place.offset < dodo_script_layout(place.script).code_start)
    return; /* a jump over the header */
  record_turn(self, &now->thread);
  int32_t values[] = {result, now->thread.flag};
  uint64_t key = script_number(self, place.script) << 32 | place.offset;
  json_writer *form = record(self, INSTRUCTION_FORM, key, values, COUNT(values));
  if (form) write_instruction(self, form, now);
  if (result != FAILED) record_operand_values(self, now, self->inputs);
  record_operand_values(self, now, NULL);
}

static void record_call(recording *self, const dodo_event *happened, int32_t result) {
  dodo_thread thread = {0};
  if (happened->call->thread_id)
    dodo_get_thread(self->game, happened->call->thread_id, &thread, NULL);
  record_turn(self, &thread);
  dodo_event shown = *happened;
  if (result == FAILED) shown.kind = DODO_EVENT_BEFORE; /* it has no results */
  trace_describe(&self->text, self->game, &shown);
  record_text(self, (text_record){CALL_FORM, "", .is_from_lua = true, .values = {result}});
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
  if (result == NO_RESULT && call->op->opcode_class == DODO_CLASS_SIMULATED)
    record_operands(self, call);
}
