/* The opcodes that run, with their threads, variables and code. */
#include "bindings/replay/recording.h"
#include "bindings/report/trace.h"
#include "runtime/scm/sasm_disassemble.h"
#include "runtime/scm/sasm_spell.h"
#include "runtime/vm/globals.h"

enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1, FAILED = 2 };

/* How many instructions are listed after one that runs, so that what a jump passes over shows too.
 * A compiled script can be too large to list whole. */
enum { LISTED_AHEAD = 24, SOURCE_LISTED_AHEAD = 5000 };

/* ---- Variables ---- */

/* `thread` is the number of a local's thread, and 0 for a global. */
typedef struct {
  int32_t thread;
  uint32_t index;
  int32_t type;
} variable;

static void add_name(buffer *out, const recording *self, variable it) {
  instruction holder = {.operands = {{it.thread ? TAG_LOCAL : TAG_GLOBAL, .value.u = it.index}}};
  spell_operand(out, &(spelling){.globals = game_global_names(self->game)}, &holder, 0);
}

static void write_name(recording *self, json_writer *json, const char *key, variable it) {
  add_name(&self->text, self, it);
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
  dodo_error ignored;
  for (; dodo_global(self->game, FIRST_MADE_GLOBAL + self->made_bytes, &value, &ignored);
       self->made_bytes += sizeof(cell))
    record_variable(self, (variable){0, FIRST_MADE_GLOBAL + self->made_bytes}, 0);
  for (size_t i = 0; i < self->global_count; i++)
    if (dodo_global(self->game, self->globals[i], &value, &ignored))
      record_variable(self, (variable){0, self->globals[i]}, value.i);
}

/* False if that operand of the running instruction is no variable. */
static bool read_operand(const recording *self, const opcode_call *call, int index, variable *it,
                         int32_t *bits) {
  const operand *used = &call->instruction->operands[index];
  *it = (variable){used->tag == TAG_LOCAL ? self->turn : 0, used->value.u,
                   used->kind == KIND_REST     ? TYPE_UNKNOWN
                   : kind_is_float(used->kind) ? TYPE_FLOAT
                                               : TYPE_INT};
  dodo_value value = {0};
  dodo_error ignored;
  bool found = used->tag == TAG_GLOBAL && dodo_global(self->game, it->index, &value, &ignored);
  if (used->tag == TAG_LOCAL)
    value.i = thread_local_value(self->game, call->thread, used->value.i).i;
  *bits = value.i;
  return found || used->tag == TAG_LOCAL;
}

/* ---- Threads ---- */

/* A mark whose thread has ended. There is one, as a thread without a mark is running. */
static thread_mark *spare_mark(recording *self) {
  thread_mark *mark = self->threads, *last = mark + MAX_THREADS - 1;
  while (mark < last && thread_find(self->game, mark->thread)) mark++;
  return mark;
}

/* From 1, in the order first seen; 0 outside any thread. */
static int32_t thread_number(recording *self, const script_thread *thread) {
  if (!thread) return 0;
  for (int i = 0; i < MAX_THREADS; i++)
    if (thread_is(thread, self->threads[i].thread)) return self->threads[i].number;
  *spare_mark(self) = (thread_mark){thread_refer(thread), ++self->thread_count};
  return self->thread_count;
}

static void record_thread(recording *self, const script_thread *thread) {
  record_turn(self, thread_number(self, thread), thread ? thread->name : "");
}

/* ---- Opcodes ---- */

static void write_line(recording *self, json_writer *line, const script_thread *thread,
                       const instruction *in, uint32_t offset) {
  code_place place = game_place(self->game, thread);
  for (size_t i = 0; i < place.source->line_count; i++)
    if (place.source->lines[i].offset == offset) {
      json_integer(line, "line", place.source->lines[i].line);
      break;
    }
  const char *label = name_map_name(place.labels, offset);
  if (label) json_text(line, "label", label);
  buffer_printf(&self->text, "%04X ", read_u16(in->bytes));
  instruction_text(&self->text, self->game, thread, in);
  json_text(line, "text", buffer_string(&self->text));
  buffer_clear(&self->text);
  for (int i = 0; i < in->size; i++)
    buffer_printf(&self->text, "%s%02X", i ? " " : "", in->bytes[i]);
  json_text(line, "bytes", buffer_string(&self->text));
  buffer_clear(&self->text);
  json_end(line);
}

static void list_code(recording *self, const script_thread *thread, code_place place) {
  const script *file = place.layout;
  instruction in;
  dodo_error ignored;
  uint32_t offset = place.offset;
  int most = offset < file->code_at ? 1 : LISTED_AHEAD;
  for (int i = 0; i < most && offset < file->code_end; i++, offset += in.size) {
    if (!decode(game_opcodes(self->game), file->bytes + offset, file->code_end - offset, &in,
                &ignored))
      return;
    json_writer *line = add_code(self, place.file, offset);
    if (line) write_line(self, line, thread, &in, offset);
    if (line && place.line) most = SOURCE_LISTED_AHEAD;
  }
}

static void record_instruction(recording *self, const opcode_call *call, int32_t result) {
  code_place place = game_place(self->game, call->thread);
  int32_t values[] = {result, call->thread->flag}, bits;
  int count = call->instruction->count;
  variable it;
  buffer_printf(&self->key, "%u %s", place.offset, place.file);
  json_writer *form = record(self, "instruction", values, COUNT(values));
  if (form) {
    json_text(form, "file", place.file);
    json_integer(form, "place", place.offset);
    json_array(form, "variables");
    for (int i = 0; i < count; i++)
      if (read_operand(self, call, i, &it, &bits)) write_name(self, form, NULL, it);
    json_end(form);
    json_end(form);
    list_code(self, call->thread, place);
  }
  for (int i = 0; i < count && result != FAILED; i++)
    if (read_operand(self, call, i, &it, &bits)) record_variable(self, it, self->inputs[i]);
  for (int i = 0; i < count; i++)
    if (read_operand(self, call, i, &it, &bits)) record_variable(self, it, bits);
}

void record_fault(recording *self) {
  script_thread *thread = game_fault_thread(self->game);
  instruction in;
  if (!thread || thread->resume || !game_peek(self->game, thread, &in)) return;
  record_thread(self, thread);
  record_instruction(self, &(opcode_call){.thread = thread, .instruction = &in}, FAILED);
}

void record_opcode(recording *self, const event *happened) {
  const opcode_call *call = happened->call;
  variable it;
  if (happened->kind == EVENT_BEFORE) {
    if (!call->instruction) record_globals(self); /* Lua may have set some since its last opcode */
    for (int i = 0; call->instruction && i < call->instruction->count; i++)
      read_operand(self, call, i, &it, &self->inputs[i]);
    return;
  }
  int32_t result = call->op->flags & OP_CONDITION ? call->result : NO_RESULT;
  record_thread(self, call->thread);
  if (call->instruction) {
    record_instruction(self, call, result);
  } else {
    trace_describe(&self->text, self->game, happened);
    record_text(self, (text_record){"call", .value = result, .is_from_lua = true});
  }
}
