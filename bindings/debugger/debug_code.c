/* Shows where the threads stand, and the code there. */
#include "bindings/debugger/debug.h"
#include "bindings/report/trace.h"
#include "runtime/scm/sasm_disassemble.h"

#include <inttypes.h>

enum { LISTED = 10, BYTES_COLUMN = 30 };

static void add_bytes(buffer *out, const uint8_t *bytes, size_t size, size_t column) {
  size_t end = out->size + column;
  for (size_t i = 0; i < size; i++) buffer_printf(out, "%02X ", bytes[i]);
  while (out->size < end && !out->failed) buffer_char(out, ' ');
  buffer_char(out, ' ');
}

static void add_place(buffer *out, const debugger *self, const script_thread *thread) {
  code_place place = game_place(self->game, thread);
  if (place.line)
    buffer_printf(out, "%s:%d", place.file, place.line);
  else
    buffer_printf(out, "%s+0x%X", place.file, place.offset);
}

/* Shows the instruction at an offset of the thread's file, and returns its size; 0 if none. */
static uint32_t show_instruction(const debugger *self, const script_thread *thread,
                                 uint32_t offset) {
  code_place place = game_place(self->game, thread);
  const script *file = place.layout;
  buffer line = {0};
  buffer_printf(&line, "%s 0x%04X  ", offset == place.offset ? "=>" : "  ", offset);
  instruction in;
  dodo_error error = {DODO_BAD_DATA, "the end of the code"};
  bool ok = offset < file->code_end && decode(game_opcodes(self->game), file->bytes + offset,
                                              file->code_end - offset, &in, &error);
  if (ok) {
    add_bytes(&line, in.bytes, in.size, BYTES_COLUMN);
    instruction_text(&line, self->game, thread, &in);
  } else {
    buffer_printf(&line, "(%s)", error.message);
  }
  say(&line);
  return ok ? in.size : 0;
}

/* Lua has no bytes, but the two that would name the opcode are worth seeing. */
static void show_call(const debugger *self, const opcode_call *call) {
  unsigned number = opcodes_number(game_opcodes(self->game), call->op);
  number |= call->negated ? NOT_BIT : 0;
  buffer line = {0};
  buffer_text(&line, "=> ");
  trace_describe(&line, self->game, &(event){EVENT_BEFORE, .call = call});
  buffer_printf(&line, "  (from Lua; as bytes, %02X %02X%s)", number & 0xFF, number >> 8,
                call->count ? " and operands" : "");
  say(&line);
}

const script_thread *shown_code(const debugger *self) {
  const script_thread *thread = thread_find(self->game, self->thread);
  return !thread || thread->resume || (self->due && !self->due->instruction) ? NULL : thread;
}

void show_stop(const debugger *self) {
  const script_thread *thread = thread_find(self->game, self->thread);
  bool in_lua = !shown_code(self);
  buffer line = {0};
  buffer_printf(&line, "frame %" PRId64 ", %" PRId64 " ms", dodo_frame(self->game),
                dodo_time(self->game));
  if (thread && (!self->due || self->due->thread))
    buffer_printf(&line, ", thread %s", thread->name);
  const char *file;
  int number;
  if (!in_lua) {
    buffer_text(&line, ", ");
    add_place(&line, self, thread);
  } else if (lua_place(self, &file, &number)) {
    buffer_printf(&line, ", %s:%d", file, number);
  }
  fputs(paint(stdout, PAINT_DIM), stdout);
  say(&line);
  fputs(paint(stdout, PAINT_OFF), stdout);
  if (!in_lua)
    show_instruction(self, thread, game_place(self->game, thread).offset);
  else if (self->due)
    show_call(self, self->due);
}

static const script_thread *bytecode_thread(const debugger *self, dodo_error *error) {
  const script_thread *thread = thread_find(self->game, self->thread);
  if (thread && !thread->resume) return thread;
  error_set(error, DODO_ABSENT, "no bytecode is running here; info threads lists what is");
  return NULL;
}

static bool list_lua(debugger *self, const char *words, int here, dodo_error *error) {
  int64_t first = self->listed ? self->listed : (int64_t)here - LISTED / 2;
  if (*words && !parse_whole(words, 1, INT32_MAX, &first, error)) return false;
  if (first < 1) first = 1;
  self->listed = (uint32_t)first + LISTED;
  char number[24];
  snprintf(number, sizeof number, "%" PRId64, first);
  return ask_lua(self, "list", number, error);
}

static bool list_bytecode(debugger *self, const char *words, dodo_error *error) {
  const script_thread *thread = bytecode_thread(self, error);
  if (!thread) return false;
  code_place place = game_place(self->game, thread);
  uint32_t offset = self->listed ? self->listed : place.offset, size = 1;
  if (*words && !find_offset(self, words, &offset, error)) return false;
  if (offset >= place.layout->code_end) puts("That is the end of the code.");
  for (int i = 0; i < LISTED && size && offset < place.layout->code_end; i++, offset += size) {
    const char *label = name_map_name(place.labels, offset);
    if (label) {
      buffer line = {0};
      buffer_printf(&line, ":%s", label);
      say(&line);
    }
    size = show_instruction(self, thread, offset);
  }
  self->listed = offset;
  return true;
}

bool do_list(debugger *self, char *words, dodo_error *error) {
  const char *file;
  int line;
  if (!shown_code(self) && lua_place(self, &file, &line)) return list_lua(self, words, line, error);
  return list_bytecode(self, words, error);
}

bool do_disassemble(debugger *self, char *words, dodo_error *error) {
  self->listed = 0;
  bool ok = list_bytecode(self, words, error);
  if (!shown_code(self)) self->listed = 0;
  return ok;
}

bool info_bytes(debugger *self, char *words, dodo_error *error) {
  (void)words;
  const script_thread *thread = bytecode_thread(self, error);
  if (!thread) return false;
  instruction in;
  if (!game_peek(self->game, thread, &in))
    return FAIL(error, DODO_BAD_DATA, "the bytes here are not an instruction");
  instruction_part parts[MAX_PARTS];
  size_t count = instruction_parts(&in, parts);
  for (size_t i = 0; i < count; i++) {
    buffer line = {0};
    add_bytes(&line, in.bytes + parts[i].at, parts[i].size, sizeof "00 00 00 00");
    buffer_text(&line, parts[i].meaning);
    say(&line);
  }
  return true;
}

/* The label at or before a place, as gdb would name the function. */
static void add_label(buffer *out, code_place place) {
  const name_entry *nearest = NULL;
  for (size_t i = 0; i < place.labels->count; i++) {
    const name_entry *label = &place.labels->entries[i];
    if (label->value <= place.offset && (!nearest || label->value > nearest->value))
      nearest = label;
  }
  if (nearest) buffer_printf(out, ", after :%s", nearest->name);
}

bool do_backtrace(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  const script_thread *thread = shown_code(self);
  if (!thread) {
    show_stop(self);
    return true;
  }
  script_thread caller = *thread;
  for (int level = 0; level <= thread->depth; level++) {
    if (level) caller.pc = thread->stack[thread->depth - level];
    buffer line = {0};
    buffer_printf(&line, "#%d  ", level);
    add_place(&line, self, level ? &caller : thread);
    add_label(&line, game_place(self->game, level ? &caller : thread));
    say(&line);
  }
  return true;
}

bool info_threads(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  int number = 0;
  for (const script_thread *thread = NULL; (thread = thread_next(self->game, thread));) {
    buffer line = {0};
    buffer_printf(&line, "%c %d  %-8s flag %-5s  ", thread->id == self->thread ? '*' : ' ',
                  ++number, thread->name, thread->flag ? "true" : "false");
    if (thread->resume)
      buffer_text(&line, "Lua");
    else
      add_place(&line, self, thread);
    if (thread->first_frame > dodo_frame(self->game))
      buffer_text(&line, ", starts in the next frame");
    else if (thread->wake > (uint32_t)dodo_time(self->game))
      buffer_printf(&line, ", waits until %u ms", thread->wake);
    say(&line);
  }
  if (!number) puts("No threads.");
  return true;
}

bool do_thread(debugger *self, char *words, dodo_error *error) {
  if (!*words) return info_threads(self, words, error);
  char number[16];
  int count = 0;
  for (const script_thread *thread = NULL; (thread = thread_next(self->game, thread));) {
    snprintf(number, sizeof number, "%d", ++count);
    if (!name_equal(words, number) && !name_equal(words, thread->name)) continue;
    if (thread->id != self->thread) self->due = NULL;
    self->listed = 0;
    self->thread = thread_refer(thread);
    show_stop(self);
    return true;
  }
  return FAIL(error, DODO_ABSENT, "there is no thread '%.40s'; info threads lists them", words);
}
