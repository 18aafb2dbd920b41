/* The threads and their code: showing where they stand, and finding places that a user names. */
#include "bindings/text/operands.h"
#include "bindings/text/trace.h"
#include "tools/debugger/state.h"
#include "tools/report/explanation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { LISTED = 10, BYTES_COLUMN = 30 };

/* ---- Threads ---- */

bool find_thread(const debugger *self, dodo_thread_id id, dodo_thread *thread) {
  return id && dodo_get_thread(self->game, id, thread, NULL);
}

bool chosen_thread(const debugger *self, dodo_thread *thread, dodo_error *error) {
  return find_thread(self, self->thread, thread) ||
         FAIL(error, DODO_ABSENT, "no thread is running, and only a thread has a flag and locals");
}

static bool bytecode_thread(const debugger *self, dodo_thread *thread, dodo_error *error) {
  return (find_thread(self, self->thread, thread) && !thread->is_host) ||
         FAIL(error, DODO_ABSENT, "no bytecode is running here; info threads lists what is");
}

static bool shown_thread(const debugger *self, dodo_thread *thread) {
  return find_thread(self, self->thread, thread) && !thread->is_host &&
         (!self->due || self->due->instruction);
}

bool is_in_bytecode(const debugger *self) {
  dodo_thread thread;
  return shown_thread(self, &thread);
}

/* ---- Finding places ---- */

static bool only_has(const char *typed, const char *letters) {
  return *typed && !typed[strspn(typed, letters)];
}

const char *split_line(const char *typed, char file[FILENAME_MAX]) {
  const char *colon = strrchr(typed, ':');
  if (!colon || colon == typed || !only_has(colon + 1, DIGITS)) return NULL;
  snprintf(file, FILENAME_MAX, "%.*s", (int)(colon - typed), typed);
  return colon + 1;
}

bool is_numbered_place(const char *typed) {
  char file[FILENAME_MAX];
  return *typed == '*' || only_has(typed, DIGITS) || strncmp(typed, "0x", 2) == 0 ||
         split_line(typed, file);
}

/* The label at or before a place in its file, as gdb would name the function; or NULL. */
static const char *label_before(dodo_place place) {
  const char *label, *nearest = NULL;
  uint32_t offset, found = 0;
  for (size_t i = 0; (label = dodo_script_label_at(place.script, i, &offset)); i++) {
    if (offset > place.offset || (nearest && offset <= found)) continue;
    nearest = label;
    found = offset;
  }
  return dodo_script_origin(place.script, found).file ==
                 dodo_script_origin(place.script, place.offset).file
             ? nearest
             : NULL;
}

bool find_label(dodo_place *place, const char *name, dodo_error *error) {
  suggestion nearest = {name};
  const char *label;
  for (size_t i = 0; (label = dodo_script_label_at(place->script, i, &place->offset)); i++) {
    if (name_equal(label, name)) return true;
    suggestion_offer(&nearest, label);
  }
  if (!dodo_script_layout(place->script).from_source)
    return dodo_find_listed_label(place->script, name, &place->offset, error);
  error_set(error, DODO_ABSENT, "%s has no label '%.40s'",
            dodo_script_layout(place->script).file.name, name);
  suggestion_append(&nearest, error);
  return false;
}

/* The first instruction on or after a line of that source file, or of this place's. */
static bool find_line(dodo_place *place, const char *file, const char *typed, dodo_error *error) {
  const char *own = dodo_script_origin(place->script, place->offset).file;
  int source = *file || own ? dodo_find_source(place->script, *file ? file : own) : 0;
  const dodo_source *text = dodo_script_source(place->script, (size_t)source);
  int64_t line;
  if (!parse_whole(typed, 1, text->line_count, &line, error)) return false;
  const dodo_line *found = dodo_find_line(place->script, source, (int)line);
  if (found) place->offset = found->offset;
  return found || FAIL(error, DODO_ABSENT, "%s has no code from line %s on", text->name, typed);
}

/* A breakpoint inside an instruction would never be reached. */
static bool check_offset(dodo_place *place, dodo_error *error) {
  dodo_layout layout = dodo_script_layout(place->script);
  dodo_origin origin = dodo_script_origin(place->script, place->offset);
  place->file = origin.file ? origin.file : layout.file.name;
  place->line = origin.line;
  return dodo_instruction_at(place->script, place->offset, NULL) ||
         FAIL(error, DODO_MISUSE, "no instruction starts at %s+0x%X", place->file, place->offset);
}

/* Where this thread stands, or else the first that runs bytecode, or else the main script's start.
 * If a source file is given, the script must have it. */
static bool find_code(const debugger *self, const char *file, dodo_place *place) {
  dodo_thread_id ids[1 + DODO_MAX_THREADS] = {self->thread};
  size_t count = 1 + dodo_threads(self->game, ids + 1);
  for (size_t i = 0; i < count; i++) {
    dodo_thread thread;
    if (!find_thread(self, ids[i], &thread) || thread.is_host) continue;
    *place = thread.place;
    if (!*file || dodo_find_source(place->script, file) >= 0) return true;
  }
  dodo_layout layout = dodo_script_layout(dodo_main_script(self->game));
  *place = (dodo_place){.script = dodo_main_script(self->game),
                        .file = layout.file.name,
                        .offset = layout.code_start};
  return *file ? dodo_find_source(place->script, file) >= 0 : place->script != NULL;
}

bool find_place(const debugger *self, const char *typed, dodo_place *place, dodo_error *error) {
  char file[FILENAME_MAX] = "";
  const char *line = split_line(typed, file);
  if (!find_code(self, file, place))
    return line ? FAIL(error, DODO_ABSENT, "'%.40s' is no line of a source file that is loaded",
                       typed)
                : FAIL(error, DODO_ABSENT, "no bytecode is running");
  if (line || (dodo_script_layout(place->script).line_count && only_has(typed, DIGITS))) {
    if (!find_line(place, file, line ? line : typed, error)) return false;
  } else if (is_numbered_place(typed)) {
    int64_t offset;
    if (!parse_whole(typed + (*typed == '*'), 0, INT32_MAX, &offset, error)) return false;
    place->offset = (uint32_t)offset;
  } else if (*typed && !find_label(place, typed + (*typed == '@' || *typed == ':'), error)) {
    return false;
  }
  return check_offset(place, error);
}

/* By name, as 033A, or as .sasm writes it, 033A: */
const dodo_opcode *find_opcode(const debugger *self, const char *typed, dodo_error *error) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  if (strspn(typed, HEX_DIGITS) == 4 && (!typed[4] || strcmp(typed + 4, ":") == 0))
    return dodo_opcode_by_id(set, (unsigned)strtoul(typed, NULL, 16), error);
  return dodo_opcode_by_name(set, typed, error);
}

/* ---- Showing code ---- */

static void add_bytes(buffer *out, dodo_place place, size_t at, size_t size, size_t column) {
  const uint8_t *bytes = dodo_script_layout(place.script).file.bytes;
  size_t end = out->size + column;
  for (size_t i = 0; i < size; i++) buffer_printf(out, "%02X ", bytes[place.offset + at + i]);
  while (out->size < end && !out->failed) buffer_char(out, ' ');
  buffer_char(out, ' ');
}

static void add_place(buffer *out, dodo_place place) {
  trace_place(out, place.file, place.line, place.offset);
}

bool is_compiled(dodo_place place) {
  const dodo_source *source = dodo_script_source(place.script, 0);
  return source && name_ends_with(source->name, ".sc");
}

/* All is zero for a line of .sasm, which says no more than its instruction does. */
static dodo_origin compiled_origin(dodo_place place) {
  return is_compiled(place) ? dodo_script_origin(place.script, place.offset) : (dodo_origin){0};
}

static void show_source_line(const char *mark, int number, const char *text) {
  buffer line = {0};
  buffer_printf(&line, "%s %4d  %s", mark, number, text);
  print_line(&line);
}

static void add_instruction(buffer *out, const debugger *self, dodo_place place) {
  char text[1024];
  dodo_error error;
  bool ok = dodo_spell(place.script, place.offset, -1, self->game, text, sizeof text, &error);
  buffer_text(out, ok ? text : error.message);
}

void add_statement(buffer *out, const debugger *self, dodo_place place) {
  dodo_origin origin = compiled_origin(place);
  if (origin.file)
    buffer_printf(out, "%s:%d: %s", origin.file, origin.line, origin.text);
  else
    add_instruction(out, self, place);
}

/* Returns the size of the instruction, or 0 if there is none. */
static uint32_t show_instruction(const debugger *self, dodo_place place, bool is_next) {
  buffer line = {0};
  buffer_printf(&line, "%s 0x%04X  ", is_next ? "=>" : "  ", place.offset);
  dodo_error error;
  const dodo_instruction *in = dodo_instruction_at(place.script, place.offset, &error);
  if (in) {
    add_bytes(&line, place, 0, in->size, BYTES_COLUMN);
    add_instruction(&line, self, place);
  } else {
    bool is_inside = place.offset < dodo_script_layout(place.script).code_end;
    buffer_printf(&line, "(%s)", is_inside ? error_cause(&error) : "the end of the code");
  }
  print_line(&line);
  return in ? in->size : 0;
}

/* Lua has no bytes, but the two that would name the opcode are worth seeing. */
static void show_call(const debugger *self, const dodo_opcode_call *call) {
  unsigned id = id_of_call(call);
  buffer line = {0};
  buffer_text(&line, "=> ");
  trace_describe(&line, &(dodo_event){DODO_EVENT_BEFORE, .game = self->game, .call = call});
  buffer_printf(&line, "  (from Lua; as bytes, %02X %02X%s)", id & 0xFF, id >> 8,
                call->count ? " and operands" : "");
  print_line(&line);
}

void show_stop(const debugger *self) {
  dodo_thread thread;
  bool in_bytecode = shown_thread(self, &thread);
  buffer line = {0};
  buffer_printf(&line, "frame %" PRId64 ", %" PRId64 " ms", dodo_frame(self->game),
                dodo_time(self->game));
  if (find_thread(self, self->thread, &thread) && (!self->due || self->due->thread_id))
    buffer_printf(&line, ", thread %s", thread.name);
  const char *file;
  int number;
  if (in_bytecode) {
    buffer_text(&line, ", ");
    add_place(&line, thread.place);
  } else if (lua_place(self, &file, &number)) {
    buffer_printf(&line, ", %s:%d", file, number);
  }
  fputs(ansi(stdout, ANSI_DIM), stdout);
  print_line(&line);
  fputs(ansi(stdout, ANSI_OFF), stdout);
  dodo_origin origin = in_bytecode ? compiled_origin(thread.place) : (dodo_origin){0};
  if (origin.file) show_source_line("  ", origin.line, origin.text);
  if (in_bytecode)
    show_instruction(self, thread.place, true);
  else if (self->due)
    show_call(self, self->due);
}

static bool list_lua(debugger *self, const char *words, int here, dodo_error *error) {
  int64_t first = self->listed ? self->listed : (int64_t)here - LISTED / 2;
  if (*words && !parse_whole(words, 1, INT32_MAX, &first, error)) return false;
  if (first < 1) first = 1;
  self->listed = (uint32_t)first + LISTED;
  char number[24];
  snprintf(number, sizeof number, "%" PRId64, first);
  return run_lua_task(self, "list", number, error);
}

static bool list_bytecode(debugger *self, const char *words, dodo_error *error) {
  dodo_thread thread;
  if (!bytecode_thread(self, &thread, error)) return false;
  dodo_place place = thread.place;
  if (self->listed) place.offset = self->listed;
  if (*words && !find_place(self, words, &place, error)) return false;
  bool is_own = place.script == thread.place.script;
  uint32_t end = dodo_script_layout(place.script).code_end, size = 1;
  if (place.offset >= end) puts("That is the end of the code.");
  for (int i = 0; i < LISTED && size && place.offset < end; i++, place.offset += size) {
    const char *label = dodo_script_label(place.script, place.offset);
    if (label) {
      buffer line = {0};
      buffer_printf(&line, ":%s", label);
      print_line(&line);
    }
    size = show_instruction(self, place, is_own && place.offset == thread.place.offset);
  }
  self->listed = is_own ? place.offset : 0;
  return true;
}

/* Starts a little above the line that is asked for, unless it goes on from the last listing. */
static void list_source(debugger *self, dodo_place place, dodo_origin here) {
  dodo_origin origin = compiled_origin(place);
  int first = self->listed               ? (int)self->listed
              : origin.line > LISTED / 2 ? origin.line - LISTED / 2
                                         : 1;
  if (!self->listed) self->listed_file = origin.file;
  const dodo_source *text =
      dodo_script_source(place.script, (size_t)dodo_find_source(place.script, self->listed_file));
  if (!text || first > text->line_count) puts("That is the end of the file.");
  for (int n = first; text && n < first + LISTED && n <= text->line_count; n++)
    show_source_line(text->name == here.file && n == here.line ? "=>" : "  ", n,
                     text->lines[n - 1]);
  self->listed = (uint32_t)first + LISTED;
}

bool do_list(debugger *self, char *words, dodo_error *error) {
  const char *file;
  int line;
  if (!is_in_bytecode(self) && !words[strspn(words, DIGITS)] && lua_place(self, &file, &line))
    return list_lua(self, words, line, error);
  dodo_place place, here;
  if (!find_place(self, words, &place, error)) return false;
  if (!compiled_origin(place).file) return list_bytecode(self, words, error);
  if (*words || !self->listed_file) self->listed = 0;
  list_source(self, place,
              find_place(self, "", &here, error) ? compiled_origin(here) : (dodo_origin){0});
  return true;
}

bool do_disassemble(debugger *self, char *words, dodo_error *error) {
  self->listed = 0;
  self->listed_file = NULL;
  bool ok = list_bytecode(self, words, error);
  if (!is_in_bytecode(self)) self->listed = 0;
  return ok;
}

bool info_bytes(debugger *self, char *words, dodo_error *error) {
  (void)words;
  dodo_thread thread;
  if (!bytecode_thread(self, &thread, error)) return false;
  dodo_byte_run runs[DODO_MAX_BYTE_RUNS];
  size_t count = dodo_explain_bytes(thread.place.script, thread.place.offset, runs, error);
  for (size_t i = 0; i < count; i++) {
    buffer line = {0};
    add_bytes(&line, thread.place, (size_t)runs[i].at, (size_t)runs[i].size, sizeof "00 00 00 00");
    buffer_text(&line, runs[i].meaning);
    print_line(&line);
  }
  return count;
}

bool do_explain(debugger *self, char *words, dodo_error *error) {
  enum { MOST_ASKED = 16 };
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  char id[8];
  const char *asked[MOST_ASKED] = {id};
  int count = 0;
  while (*words && count < MOST_ASKED) asked[count++] = take_word(&words);
  if (count) return explain_words(set, asked, count, error);
  dodo_thread thread;
  const dodo_instruction *in = NULL;
  if (!self->due && !shown_thread(self, &thread))
    return FAIL(error, DODO_ABSENT, "no opcode is about to run; name one, as in: explain 033A");
  if (!self->due && !(in = dodo_instruction_at(thread.place.script, thread.place.offset, error)))
    return false;
  snprintf(id, sizeof id, "%04X", in ? in->id : id_of_call(self->due));
  return explain_words(set, asked, 1, error);
}

bool do_backtrace(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  dodo_thread thread;
  if (!shown_thread(self, &thread)) {
    show_stop(self);
    return true;
  }
  for (int level = 0; level <= thread.depth; level++) {
    dodo_place place = level ? thread.returns[thread.depth - level] : thread.place;
    const char *label = label_before(place);
    buffer line = {0};
    buffer_printf(&line, "#%d  ", level);
    add_place(&line, place);
    if (label) buffer_printf(&line, ", after :%s", label);
    print_line(&line);
  }
  return true;
}

bool info_threads(debugger *self, char *words, dodo_error *error) {
  (void)words;
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(self->game, ids);
  for (size_t i = 0; i < count; i++) {
    dodo_thread thread;
    if (!dodo_get_thread(self->game, ids[i], &thread, error)) return false;
    buffer line = {0};
    buffer_printf(&line, "%c %d  %-8s flag %-5s  ", thread.id == self->thread ? '*' : ' ',
                  (int)i + 1, thread.name, thread.flag ? "true" : "false");
    if (thread.is_host)
      buffer_text(&line, "Lua");
    else
      add_place(&line, thread.place);
    if (thread.first_frame > dodo_frame(self->game))
      buffer_text(&line, ", starts in the next frame");
    else if (thread.wake > (uint32_t)dodo_time(self->game))
      buffer_printf(&line, ", waits until %u ms", thread.wake);
    print_line(&line);
  }
  if (!count) puts("No threads.");
  return true;
}

bool do_thread(debugger *self, char *words, dodo_error *error) {
  if (!*words) return info_threads(self, words, error);
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(self->game, ids);
  for (size_t i = 0; i < count; i++) {
    char number[16];
    snprintf(number, sizeof number, "%d", (int)i + 1);
    dodo_thread thread;
    if (!dodo_get_thread(self->game, ids[i], &thread, error)) return false;
    if (!name_equal(words, number) && !name_equal(words, thread.name)) continue;
    if (thread.id != self->thread) self->due = NULL;
    self->listed = 0;
    self->thread = thread.id;
    show_stop(self);
    return true;
  }
  return FAIL(error, DODO_ABSENT, "there is no thread '%.40s'; info threads lists them", words);
}
