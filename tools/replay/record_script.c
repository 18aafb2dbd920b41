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

/* A CLEO script has no names of its own for the main script's globals, but the game has. */
static void write_name(const recording *self, json_writer *json, const char *key,
                       const dodo_instruction *in, const dodo_argument *it) {
  bool is_local = it->form == DODO_FORM_LOCAL;
  const dodo_script *main = dodo_main_script(self->game), *script = in->script;
  if (main && !is_local && !dodo_script_variable(script, in->offset, false, (uint32_t)it->value.i))
    script = main;
  json_text(json, key,
            dodo_variable_name(script, in->offset, is_local, (uint32_t)it->value.i).text);
}

/* ---- Variables ---- */

/* Records a global if it has changed. If it is new, returns its form for the caller to name and
 * end, and it is watched from then on. */
static json_writer *record_global(recording *self, uint32_t offset, int32_t type) {
  dodo_value value;
  if (!dodo_global(self->game, offset, &value, NULL)) return NULL;
  int32_t values[] = {value.i, type};
  json_writer *form = record_change(self, GLOBAL_FORM, offset, values, COUNT(values), 1);
  if (!form) return NULL;
  self->failed |= !ARRAY_GROW(self->globals, self->global_capacity, self->global_count);
  if (!self->failed) self->globals[self->global_count++] = offset;
  return form;
}

void record_globals(recording *self) {
  const char *name;
  for (uint32_t at; (name = dodo_global_at(self->game, self->names_seen, &at));
       self->names_seen++) {
    json_writer *form = at < FIRST_MADE_GLOBAL ? NULL : record_global(self, at, TYPE_UNKNOWN);
    if (!form) continue;
    json_text(form, "name", name);
    json_end(form);
  }
  for (size_t i = 0; i < self->global_count; i++)
    record_global(self, self->globals[i], TYPE_UNKNOWN);
}

/* A local has a form for each thread, and for each scope that gives it a name. */
static json_writer *record_local(recording *self, const dodo_thread *thread, uint32_t number,
                                 int32_t type) {
  const dodo_variable *named =
      dodo_script_variable(thread->place.script, thread->place.offset, true, number);
  uint64_t key = (uint64_t)thread->id << 32 | ((named ? named->start : 0) * DODO_LOCALS + number);
  int32_t values[] = {thread->locals[number].i, type};
  json_writer *form = record_change(self, LOCAL_FORM, key, values, COUNT(values), 1);
  if (form) json_integer(form, "thread", thread->id);
  return form;
}

static void record_variables(recording *self, const dodo_thread *thread,
                             const dodo_instruction *in) {
  for (int i = 0; i < in->count; i++) {
    const dodo_argument *it = &in->arguments[i];
    if (it->variable < 0) continue;
    int32_t type = it->operand->type == DODO_OPERAND_FLOAT ? TYPE_FLOAT : TYPE_INT;
    if (it->operand->type == DODO_OPERAND_REST) type = TYPE_UNKNOWN;
    json_writer *form = it->form == DODO_FORM_LOCAL
                            ? record_local(self, thread, (uint32_t)it->value.i, type)
                            : record_global(self, (uint32_t)it->value.i, type);
    if (!form) continue;
    write_name(self, form, "name", in, it);
    json_end(form);
  }
}

/* ---- Opcodes ---- */

static uint32_t file_of(recording *self, const dodo_instruction *in) {
  const char *name = dodo_script_origin(in->script, in->offset).file;
  size_t index = (size_t)(name ? dodo_find_source(in->script, name) : -1);
  return list_script_file(self, in->script, dodo_script_source(in->script, index));
}

/* Adds an instruction to the page's code. False if it is there already. */
static bool list_instruction(recording *self, const dodo_instruction *in, uint32_t file) {
  uint32_t ignored;
  buffer_printf(&self->text, "%u %u", file, in->offset);
  if (!number_text_in(self, &self->listed, &ignored)) return false;
  json_writer *json = &self->code.json;
  json_object(json, NULL);
  json_integer(json, "file", file);
  json_integer(json, "offset", in->offset);
  json_integer(json, "line", dodo_script_line(in->script, in->offset));
  const char *label = dodo_script_label(in->script, in->offset);
  if (label) json_text(json, "label", label);
  char text[1024];
  int start = snprintf(text, sizeof text, "%04X ", in->id);
  self->failed |= !dodo_spell(in->script, in->offset, -1, self->game, text + start,
                              sizeof text - (size_t)start, NULL);
  json_text(json, "text", text);
  const uint8_t *bytes = dodo_script_layout(in->script).file.bytes;
  for (uint32_t i = 0; i < in->size; i++)
    buffer_printf(&self->text, "%s%02X", i ? " " : "", bytes[in->offset + i]);
  json_text(json, "bytes", buffer_string(&self->text));
  buffer_clear(&self->text);
  json_end(json);
  return true;
}

/* Also lists the instruction, and those after it in the same file. */
static void write_instruction(recording *self, json_writer *form, const dodo_instruction *in) {
  uint32_t file = file_of(self, in);
  json_integer(form, "file", file);
  json_integer(form, "offset", in->offset);
  json_array(form, "variables");
  for (int i = 0; i < in->count; i++)
    if (in->arguments[i].variable >= 0) write_name(self, form, NULL, in, &in->arguments[i]);
  json_end(form);
  json_end(form);
  const dodo_instruction *end = dodo_script_code(in->script, NULL)->end;
  for (int i = 0, most = LISTED_AHEAD; i < most && in < end && file_of(self, in) == file; i++, in++)
    if (list_instruction(self, in, file) && dodo_script_layout(in->script).from_source)
      most = SOURCE_LISTED_AHEAD;
}

/* Records the one that a thread stands at. The jumps over a script's header are none. */
static void record_instruction(recording *self, dodo_thread *thread, int32_t result) {
  dodo_error error;
  const dodo_instruction *in =
      dodo_instruction_at(thread->place.script, thread->place.offset, &error);
  self->failed |= !in && error.status == DODO_NO_MEMORY;
  if (!in) return;
  thread->is_mission &= in->mission >= 0 || thread->is_cleo; /* not the main code's side jobs */
  record_turn(self, thread);
  int32_t values[] = {result, thread->flag};
  json_writer *form = record(self, INSTRUCTION_FORM, (uintptr_t)in, values, COUNT(values));
  if (form) write_instruction(self, form, in);
  record_variables(self, thread, in);
}

static void record_call(recording *self, const dodo_thread *thread, dodo_event happened,
                        int32_t result) {
  record_globals(self); /* Lua may have set some since its last opcode */
  record_turn(self, thread);
  if (result == FAILED) happened.kind = DODO_EVENT_BEFORE; /* it has no results */
  trace_describe(&self->text, &happened);
  record_text(self, (text_record){CALL_FORM, "", .is_from_lua = true, .values = {result}});
}

void record_fault(recording *self) {
  dodo_thread_id id;
  dodo_thread thread;
  if (dodo_fault(self->game, &id) && !self->has_failed &&
      dodo_get_thread(self->game, id, &thread, NULL) && !thread.is_host)
    record_instruction(self, &thread, FAILED);
}

void record_opcode(recording *self, const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  int32_t result = call->op->flags & DODO_OP_CONDITION ? call->result : NO_RESULT;
  self->has_failed = happened->kind == DODO_EVENT_REFUSED;
  if (self->has_failed) result = FAILED;
  dodo_thread thread;
  if (!call->thread_id || !dodo_get_thread(self->game, call->thread_id, &thread, NULL))
    thread = (dodo_thread){0};
  if (thread.id != self->turn)
    update_entity(self, self->ids[0]); /* Lua may have moved the player */
  if (call->instruction && thread.id && !thread.is_host)
    record_instruction(self, &thread, result);
  else
    record_call(self, &thread, *happened, result);
  if (self->has_failed || !(call->op->flags & DODO_OP_READS)) record_operands(self, call);
}
