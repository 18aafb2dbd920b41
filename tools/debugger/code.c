/* The threads and their code: showing where they stand, and finding places that a user names. */
#include "tools/debugger/state.h"
#include "tools/report/explanation.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { LISTED = 10, BYTES_COLUMN = 30 };

/* ---- Threads ---- */

bool find_thread(const debugger *self, dodo_thread_id id, dodo_thread *thread) {
  return id && dodo_get_thread(self->game, id, thread, NULL);
}

bool thread_at(const debugger *self, size_t index, dodo_thread *thread) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  return index < dodo_threads(self->game, ids) && find_thread(self, ids[index], thread);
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

/* Finds where this thread stands, or else where the first thread of bytecode does, or else the
 * start of the main script. If a source file is given, the script must have it. */
static bool find_code(const debugger *self, const char *file, dodo_place *place) {
  dodo_thread thread;
  bool has_thread = find_thread(self, self->thread, &thread);
  for (size_t i = 0; has_thread || thread_at(self, i++, &thread); has_thread = false) {
    *place = thread.place;
    if (!thread.is_host && (!*file || dodo_find_source(place->script, file) >= 0)) return true;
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

/* Prints bytes of the instruction at a place, padded to fill a column. */
static void print_bytes(dodo_place place, size_t at, size_t size, int column) {
  const uint8_t *bytes = dodo_script_layout(place.script).file.bytes;
  for (size_t i = 0; i < size; i++) column -= printf("%02X ", bytes[place.offset + at + i]);
  printf("%*s ", column > 0 ? column : 0, "");
}

bool is_compiled(dodo_place place) {
  const dodo_source *source = dodo_script_source(place.script, 0);
  return source && name_ends_with(source->name, ".sc");
}

/* Gives all zeros for .sasm, whose lines say no more than their instructions do. */
static dodo_origin compiled_origin(dodo_place place) {
  return is_compiled(place) ? dodo_script_origin(place.script, place.offset) : (dodo_origin){0};
}

static void show_source_line(const char *mark, int number, const char *text) {
  SAY("%s %4d  %s", mark, number, text);
}

static void say_instruction(const debugger *self, dodo_place place) {
  char text[1024];
  dodo_error error;
  bool ok = dodo_spell(place.script, place.offset, -1, self->game, text, sizeof text, &error);
  SAY("%s", ok ? text : error.message);
}

void say_done_by(const debugger *self, const char *words, dodo_place place) {
  dodo_origin origin = compiled_origin(place);
  print_text(stdout, words, strlen(words));
  fputs(", by ", stdout);
  if (origin.file)
    SAY("%s:%d: %s", origin.file, origin.line, origin.text);
  else
    say_instruction(self, place);
}

/* Returns the size of the instruction, or 0 if there is none. */
static uint32_t show_instruction(const debugger *self, dodo_place place, bool is_next) {
  printf("%s 0x%04X  ", is_next ? "=>" : "  ", place.offset);
  dodo_error error;
  const dodo_instruction *in = dodo_instruction_at(place.script, place.offset, &error);
  if (!in) {
    bool is_inside = place.offset < dodo_script_layout(place.script).code_end;
    SAY("(%s)", is_inside ? error_cause(&error) : "the end of the code");
    return 0;
  }
  print_bytes(place, 0, in->size, BYTES_COLUMN);
  say_instruction(self, place);
  return in->size;
}

/* Lua has no bytes, but the two that would name the opcode are worth seeing. */
static void show_call(const debugger *self, const dodo_opcode_call *call) {
  unsigned id = id_of_call(call);
  char note[64];
  snprintf(note, sizeof note, "  (from Lua; as bytes, %02X %02X%s)", id & 0xFF, id >> 8,
           call->count ? " and operands" : "");
  say_event("=> ", &(dodo_event){DODO_EVENT_BEFORE, .game = self->game, .call = call}, note);
}

void show_stop(const debugger *self) {
  dodo_thread thread;
  bool in_bytecode = shown_thread(self, &thread);
  bool has_name = find_thread(self, self->thread, &thread) && (!self->due || self->due->thread_id);
  dodo_place place = in_bytecode ? thread.place : (dodo_place){0};
  bool has_place = in_bytecode || lua_place(self, &place.file, &place.line);
  printf("%sframe %" PRId64 ", %" PRId64 " ms", ansi(stdout, ANSI_DIM), dodo_frame(self->game),
         dodo_time(self->game));
  SAY("%s%s%s%s%s", has_name ? ", thread " : "", has_name ? thread.name : "", has_place ? ", " : "",
      has_place ? place.file : "", has_place ? place_phrase(place.line, place.offset).text : "");
  fputs(ansi(stdout, ANSI_OFF), stdout);
  dodo_origin origin = compiled_origin(place);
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
    if (label) SAY(":%s", label);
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
    print_bytes(thread.place, (size_t)runs[i].at, (size_t)runs[i].size, sizeof "00 00 00 00");
    SAY("%s", runs[i].meaning);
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
    SAY("#%d  %s%s%s%s", level, place.file, place_phrase(place.line, place.offset).text,
        label ? ", after :" : "", label ? label : "");
  }
  return true;
}

bool info_threads(debugger *self, char *words, dodo_error *error) {
  (void)words, (void)error;
  dodo_thread it;
  if (!thread_at(self, 0, &it)) puts("No threads.");
  for (size_t i = 0; thread_at(self, i, &it); i++) {
    char note[40] = "";
    if (it.first_frame > dodo_frame(self->game))
      SET_TEXT(note, ", starts in the next frame");
    else if (it.wake > (uint32_t)dodo_time(self->game))
      snprintf(note, sizeof note, ", waits until %u ms", it.wake);
    SAY("%c %d  %-8s flag %-5s  %s%s%s", it.id == self->thread ? '*' : ' ', (int)i + 1, it.name,
        it.flag ? "true" : "false", it.is_host ? "Lua" : it.place.file,
        it.is_host ? "" : place_phrase(it.place.line, it.place.offset).text, note);
  }
  return true;
}

bool do_thread(debugger *self, char *words, dodo_error *error) {
  if (!*words) return info_threads(self, words, error);
  dodo_thread thread;
  for (size_t i = 0; thread_at(self, i, &thread); i++) {
    char number[16];
    snprintf(number, sizeof number, "%d", (int)i + 1);
    if (!name_equal(words, number) && !name_equal(words, thread.name)) continue;
    if (thread.id != self->thread) self->due = NULL;
    self->listed = 0;
    self->thread = thread.id;
    show_stop(self);
    return true;
  }
  return FAIL(error, DODO_ABSENT, "there is no thread '%.40s'; info threads lists them", words);
}
