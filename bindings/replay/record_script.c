/* The opcodes that run, with their threads and variables. */
#include "bindings/replay/recording.h"
#include "bindings/report/escape.h"
#include "bindings/report/trace.h"
#include "runtime/scm/sasm_disassemble.h"
#include "runtime/vm/globals.h"

#include <string.h>

enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1, FAULTED = 2 };

/* True if the variable is new to the tape. */
static bool record_variable(recording *take, const char *what, uint32_t index, int32_t bits,
                            int32_t type) {
  int32_t values[] = {bits, type};
  buffer_printf(&take->key, "%u", index);
  buffer *form = record(take, what, values, COUNT(values));
  if (form) buffer_printf(form, ",\"index\":%u}", index);
  return form;
}

/* False if there is no such global. One that is new is watched from now on. */
static bool record_global(recording *take, uint32_t offset, int32_t type) {
  dodo_value value;
  dodo_error ignored;
  if (!dodo_global(take->game, offset, &value, &ignored)) return false;
  if (!record_variable(take, "global", offset, value.i, type)) return true;
  if (ARRAY_GROW(take->globals, take->global_capacity, take->global_count))
    take->globals[take->global_count++] = (watched_global){offset, take->reel.previous};
  else
    take->forms.failed = true;
  return true;
}

void record_globals(recording *take) {
  for (size_t i = 0; i < take->global_count; i++) {
    watched_global global = take->globals[i];
    dodo_value value;
    dodo_error ignored;
    if (dodo_global(take->game, global.offset, &value, &ignored) &&
        value.i != tape_latest(&take->reel, global.form))
      record_variable(take, "global", global.offset, value.i, TYPE_UNKNOWN);
  }
  while (record_global(take, FIRST_MADE_GLOBAL + take->made_bytes, TYPE_UNKNOWN))
    take->made_bytes += sizeof(cell);
}

void describe_global_names(const recording *take, buffer *out) {
  const name_map *names = game_global_names(take->game);
  for (size_t i = 0; i < names->count; i++) {
    buffer_printf(out, "%s\"%u\":", i ? "," : "", names->entries[i].value);
    escape_json(out, names->entries[i].name, strlen(names->entries[i].name));
  }
}

/* A mark whose thread has ended. There is one, as a thread without a mark is running. */
static thread_mark *spare_mark(recording *take) {
  thread_mark *mark = take->threads, *last = mark + MAX_THREADS - 1;
  while (mark < last && thread_find(take->game, mark->thread)) mark++;
  return mark;
}

/* From 1, in the order first seen; 0 outside any thread. */
static int32_t thread_number(recording *take, const script_thread *thread) {
  if (!thread) return 0;
  for (int i = 0; i < MAX_THREADS; i++)
    if (thread_is(thread, take->threads[i].thread)) return take->threads[i].number;
  *spare_mark(take) = (thread_mark){thread_refer(thread), ++take->thread_count};
  return take->thread_count;
}

static void record_thread(recording *take, const script_thread *thread) {
  int32_t number = thread_number(take, thread);
  const char *name = thread ? thread->name : "";
  buffer_text(&take->key, name);
  buffer *form = record(take, "thread", &number, 1);
  if (!form) return;
  buffer_text(form, ",\"name\":");
  escape_json(form, name, strlen(name));
  buffer_char(form, '}');
}

static void describe_instruction(recording *take, const opcode_call *call, code_place place,
                                 buffer *form) {
  const instruction *in = call->instruction;
  buffer_printf(&take->text, "%04X ", read_u16(in->bytes));
  instruction_text(&take->text, take->game, call->thread, in);
  buffer_text(form, ",\"text\":");
  escape_json(form, buffer_string(&take->text), take->text.size);
  buffer_clear(&take->text);
  buffer_printf(form, ",\"index\":%u,\"bytes\":\"", place.offset);
  for (int i = 0; i < in->size; i++) buffer_printf(form, "%s%02X", i ? " " : "", in->bytes[i]);
  buffer_text(form, "\"}");
}

static void record_instruction(recording *take, const opcode_call *call, int32_t result) {
  const instruction *in = call->instruction;
  code_place place = game_place(take->game, call->thread);
  int32_t values[] = {result, call->thread->flag};
  buffer_printf(&take->key, "%u %s", place.offset, place.file);
  buffer *form = record(take, "instruction", values, COUNT(values));
  if (form) describe_instruction(take, call, place, form);
  for (const operand *used = in->operands; used < in->operands + in->count; used++) {
    int32_t type = kind_is_float(used->kind) ? TYPE_FLOAT : TYPE_INT;
    if (used->tag == TAG_GLOBAL) record_global(take, used->value.u, type);
    if (used->tag == TAG_LOCAL)
      record_variable(take, "local", used->value.u,
                      thread_local_value(take->game, call->thread, used->value.i).i, type);
  }
}

void record_fault(recording *take) {
  script_thread *thread = game_fault_thread(take->game);
  instruction in;
  if (!thread || thread->resume || !game_peek(take->game, thread, &in)) return;
  record_thread(take, thread);
  record_instruction(take, &(opcode_call){.thread = thread, .instruction = &in}, FAULTED);
}

void record_opcode(recording *take, const event *happened) {
  const opcode_call *call = happened->call;
  int32_t result = call->op->flags & OP_CONDITION ? call->result : NO_RESULT;
  if (!call->instruction) record_globals(take); /* Lua may have set some since its last opcode */
  record_thread(take, call->thread);
  if (call->instruction) {
    record_instruction(take, call, result);
  } else {
    trace_describe(&take->text, take->game, happened);
    record_text(take, "call", "", result);
  }
}
