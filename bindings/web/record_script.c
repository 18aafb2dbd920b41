/* The opcodes that run, with their threads and variables. */
#include "bindings/common/escape.h"
#include "bindings/common/trace.h"
#include "bindings/web/recording.h"
#include "runtime/vm/disassemble.h"

#include <stdlib.h>
#include <string.h>

enum { OFFSETS = UINT16_MAX + 1 };
enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1 };

/* What the tape last said of each global that has a name, or that an instruction has used. */
struct seen_globals {
  size_t count, names_taken;
  uint16_t offsets[OFFSETS];
  bool listed[OFFSETS];
  int32_t values[OFFSETS];
};

static struct seen_globals *seen_globals(recording *take) {
  if (!take->globals) take->globals = calloc(1, sizeof *take->globals);
  take->forms.failed |= !take->globals;
  return take->globals;
}

static void record_variable(recording *take, const char *what, uint32_t index, int32_t bits,
                            int32_t type) {
  int32_t values[] = {bits, type};
  buffer_printf(&take->key, "%u", index);
  buffer *form = record(take, what, values, COUNT(values));
  if (form) buffer_printf(form, ",\"index\":%u}", index);
}

/* With no type there is no instruction behind it, and only a change is news. */
static void record_global(recording *take, uint32_t offset, int32_t type) {
  struct seen_globals *seen = seen_globals(take);
  dodo_value value;
  dodo_error ignored;
  if (!seen || offset >= OFFSETS || !dodo_global(take->game, offset, &value, &ignored)) return;
  if (!seen->listed[offset]) seen->offsets[seen->count++] = (uint16_t)offset;
  seen->listed[offset] = true;
  if (type == TYPE_UNKNOWN && seen->values[offset] == value.i) return;
  seen->values[offset] = value.i;
  record_variable(take, "global", offset, value.i, type);
}

void record_globals(recording *take) {
  const name_map *names = game_global_names(take->game);
  struct seen_globals *seen = names->count ? seen_globals(take) : take->globals;
  if (!seen) return;
  for (size_t i = 0; i < seen->count; i++) record_global(take, seen->offsets[i], TYPE_UNKNOWN);
  while (seen->names_taken < names->count)
    record_global(take, names->entries[seen->names_taken++].value, TYPE_UNKNOWN);
}

void describe_global_names(const recording *take, buffer *out) {
  const name_map *names = game_global_names(take->game);
  for (size_t i = 0; i < names->count; i++) {
    buffer_printf(out, "%s\"%u\":", i ? "," : "", names->entries[i].value);
    escape_json(out, names->entries[i].name, strlen(names->entries[i].name));
  }
}

static bool is_marked(const thread_mark *mark, const script_thread *thread) {
  return mark->thread == thread && mark->first_frame == thread->first_frame;
}

/* A mark whose thread has ended. There is one, as a thread without a mark is running. */
static thread_mark *spare_mark(recording *take) {
  for (thread_mark *mark = take->threads;; mark++) {
    const script_thread *live = thread_next(take->game, NULL);
    while (live && !is_marked(mark, live)) live = thread_next(take->game, live);
    if (!live || mark == &take->threads[MAX_THREADS - 1]) return mark;
  }
}

/* From 1, in the order first seen; 0 outside any thread. */
static int32_t thread_number(recording *take, const script_thread *thread) {
  if (!thread) return 0;
  for (int i = 0; i < MAX_THREADS; i++)
    if (is_marked(&take->threads[i], thread)) return take->threads[i].number;
  *spare_mark(take) = (thread_mark){thread, thread->first_frame, ++take->thread_count};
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

void record_opcode(recording *take, const event *happened) {
  const opcode_call *call = happened->call;
  int32_t result = call->op->flags & OP_CONDITION ? call->result : NO_RESULT;
  record_thread(take, call->thread);
  if (call->instruction) {
    record_instruction(take, call, result);
  } else {
    trace_describe(&take->text, take->game, happened);
    record_text(take, "call", "", result);
  }
}
