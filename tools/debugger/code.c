/* The threads and their code: showing where they stand, and finding places that a user names. */
#include "tools/debugger/debugger.h"
#include "tools/report/explanation.h"

enum { LISTED = 10, BYTES_COLUMN = 30 };

/* ---- Threads ---- */

dodo_thread thread_of(const debugger *self, dodo_thread_id id) {
  dodo_thread thread = {0};
  if (id) dodo_get_thread(self->game, id, &thread, NULL);
  return thread;
}

dodo_thread thread_at(const debugger *self, size_t index) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  return thread_of(self, index < dodo_threads(self->game, ids) ? ids[index] : 0);
}

static bool need_bytecode(debugger *self, dodo_place *place) {
  *place = thread_of(self, self->thread).place;
  return place->script || REFUSE(self, "no bytecode is running here; info threads lists what is");
}

bool is_in_bytecode(const debugger *self) {
  return thread_of(self, self->thread).place.script && (!self->due || self->due->instruction);
}

/* ---- Finding places ---- */

static bool is_decimal(const char *typed) {
  return *typed && !typed[strspn(typed, "0123456789")];
}

location parse_location(const char *typed) {
  const char *colon = strrchr(typed, ':');
  if (!*typed || is_decimal(typed)) return (location){*typed ? TYPED_NUMBER : TYPED_NOTHING, typed};
  if (!colon || colon == typed || !is_decimal(colon + 1)) {
    bool is_offset = *typed == '*' || strncmp(typed, "0x", 2) == 0;
    return (location){is_offset ? TYPED_OFFSET : TYPED_LABEL, typed + !!strchr("*@:", *typed)};
  }
  location line = {TYPED_LINE, colon + 1};
  snprintf(line.file, sizeof line.file, "%.*s", (int)(colon - typed), typed);
  return line;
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
  const char *file = dodo_script_origin(place.script, place.offset).file;
  return dodo_script_origin(place.script, found).file == file ? nearest : NULL;
}

bool find_label(debugger *self, dodo_place *place, const char *name) {
  dodo_layout layout = dodo_script_layout(place->script);
  suggestion nearest = {name};
  const char *label;
  for (size_t i = 0; (label = dodo_script_label_at(place->script, i, &place->offset)); i++) {
    if (name_equal(label, name)) return true;
    suggestion_offer(&nearest, label);
  }
  if (!layout.from_source)
    return dodo_find_listed_label(place->script, name, &place->offset, &self->error);
  error_set(&self->error, DODO_ABSENT, "%s has no label '%.40s'", layout.file.name, name);
  suggestion_append(&nearest, &self->error);
  return false;
}

/* The first instruction on or after a line of that source file, or of this place's. */
static bool find_line(debugger *self, dodo_place *place, const location *at) {
  const char *file = *at->file ? at->file : dodo_script_origin(place->script, place->offset).file;
  int source = file ? dodo_find_source(place->script, file) : 0;
  const dodo_source *text = dodo_script_source(place->script, (size_t)source);
  int64_t line;
  if (!parse_whole(self, at->text, 1, text->line_count, &line)) return false;
  const dodo_line *found = dodo_find_line(place->script, source, (int)line);
  if (found) place->offset = found->offset;
  return found || REFUSE(self, "%s has no code from line %s on", text->name, at->text);
}

static bool has_source(dodo_place place, const char *file) {
  return place.script && (!*file || dodo_find_source(place.script, file) >= 0);
}

dodo_place find_code(const debugger *self, const char *file) {
  dodo_thread thread = thread_of(self, self->thread);
  if (has_source(thread.place, file)) return thread.place;
  for (size_t i = 0; (thread = thread_at(self, i)).id; i++)
    if (has_source(thread.place, file)) return thread.place;
  const dodo_script *script = dodo_main_script(self->game);
  dodo_place start = {script, .offset = dodo_script_layout(script).code_start};
  return has_source(start, file) ? start : (dodo_place){0};
}

bool find_place(debugger *self, const char *typed, dodo_place *place) {
  location at = parse_location(typed);
  *place = find_code(self, at.file);
  if (!place->script)
    return *at.file ? REFUSE(self, "'%.40s' is no line of a source file that is loaded", typed)
                    : REFUSE(self, "no bytecode is running");
  dodo_layout layout = dodo_script_layout(place->script);
  if (at.kind == TYPED_NUMBER) at.kind = layout.line_count ? TYPED_LINE : TYPED_OFFSET;
  if (at.kind == TYPED_LINE && !find_line(self, place, &at)) return false;
  if (at.kind == TYPED_LABEL && !find_label(self, place, at.text)) return false;
  int64_t offset = place->offset;
  if (at.kind == TYPED_OFFSET && !parse_whole(self, at.text, 0, INT32_MAX, &offset)) return false;
  place->offset = (uint32_t)offset;
  /* A breakpoint inside an instruction would never be reached. */
  const char *file = dodo_script_origin(place->script, place->offset).file;
  return dodo_instruction_at(place->script, place->offset, NULL) ||
         REFUSE(self, "no instruction starts at %s+0x%X", file ? file : layout.file.name,
                place->offset);
}

/* ---- Showing code ---- */

bool is_compiled(dodo_place place) {
  const dodo_source *source = dodo_script_source(place.script, 0);
  return source && name_ends_with(source->name, ".sc");
}

/* Gives all zeros for .sasm, whose lines say no more than their instructions do. */
static dodo_origin compiled_origin(dodo_place place) {
  return is_compiled(place) ? dodo_script_origin(place.script, place.offset) : (dodo_origin){0};
}

static void say_instruction(const debugger *self, const char *before, dodo_place place) {
  char text[1024];
  dodo_error error;
  bool ok = dodo_spell(place.script, place.offset, -1, self->game, text, sizeof text, &error);
  SAY("%s%s", before, ok ? text : error.message);
}

void say_code(const debugger *self, const char *before, dodo_place place) {
  dodo_origin origin = compiled_origin(place);
  if (origin.file)
    SAY("%s%s:%d: %s", before, origin.file, origin.line, origin.text);
  else
    say_instruction(self, before, place);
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
  const uint8_t *bytes = dodo_script_layout(place.script).file.bytes;
  int gap = BYTES_COLUMN;
  for (uint32_t i = 0; i < in->size; i++) gap -= printf("%02X ", bytes[place.offset + i]);
  say_instruction(self, phrase_of("%*s ", gap > 0 ? gap : 0, "").text, place);
  return in->size;
}

/* Lua has no bytes, but the two that would name the opcode are worth seeing. */
static void show_call(const debugger *self, const dodo_opcode_call *call) {
  unsigned id = id_of_call(call);
  phrase note = phrase_of("  (from Lua; as bytes, %02X %02X%s)", id & 0xFF, id >> 8,
                          call->count ? " and operands" : "");
  say_event("=> ", &(dodo_event){DODO_EVENT_BEFORE, .game = self->game, .call = call}, note.text);
}

void show_stop(const debugger *self) {
  dodo_thread thread = thread_of(self, self->thread);
  dodo_place place = is_in_bytecode(self) ? thread.place : lua_place(self);
  printf("%sframe %" PRId64 ", %" PRId64 " ms", ansi(stdout, ANSI_DIM), dodo_frame(self->game),
         dodo_time(self->game));
  bool has_name = thread.id && (!self->due || self->due->thread_id);
  SAY("%s%s%s%s%s", has_name ? ", thread " : "", has_name ? thread.name : "",
      place.file ? ", " : "", place.file ? place.file : "",
      place.file ? place_phrase(place.line, place.offset).text : "");
  fputs(ansi(stdout, ANSI_OFF), stdout);
  dodo_origin origin = compiled_origin(place);
  if (origin.file) SAY("   %4d  %s", origin.line, origin.text);
  if (place.script)
    show_instruction(self, place, true);
  else if (self->due)
    show_call(self, self->due);
}

/* A listing goes on from the last one, or else starts a little above its line. */
static int first_to_list(debugger *self, int line) {
  int first = self->listed ? (int)self->listed : line - LISTED / 2;
  if (first < 1) first = 1;
  self->listed = (uint32_t)first + LISTED;
  return first;
}

static bool list_lua(debugger *self) {
  int64_t asked = self->listed;
  if (*self->words && !parse_whole(self, self->words, 1, INT32_MAX, &asked)) return false;
  self->listed = (uint32_t)asked;
  return run_lua_task(self, "list",
                      phrase_of("%d", first_to_list(self, lua_place(self).line)).text);
}

static bool list_bytecode(debugger *self) {
  dodo_place here;
  if (!need_bytecode(self, &here)) return false;
  dodo_place place = {here.script, .offset = self->listed ? self->listed : here.offset};
  if (*self->words && !find_place(self, self->words, &place)) return false;
  bool is_own = place.script == here.script;
  uint32_t end = dodo_script_layout(place.script).code_end, size = 1;
  if (place.offset >= end) puts("That is the end of the code.");
  for (int i = 0; i < LISTED && size && place.offset < end; i++, place.offset += size) {
    const char *label = dodo_script_label(place.script, place.offset);
    if (label) SAY(":%s", label);
    size = show_instruction(self, place, is_own && place.offset == here.offset);
  }
  self->listed = is_own && is_in_bytecode(self) ? place.offset : 0;
  return true;
}

bool do_list(debugger *self) {
  bool may_be_lua = !is_in_bytecode(self) && parse_location(self->words).kind <= TYPED_NUMBER;
  if (may_be_lua && lua_place(self).file) return list_lua(self);
  dodo_place place;
  if (!find_place(self, self->words, &place)) return false;
  dodo_origin asked = compiled_origin(place), here = compiled_origin(find_code(self, ""));
  if (!asked.file) return list_bytecode(self);
  if (*self->words || !self->listed_file) self->listed = 0;
  if (!self->listed) self->listed_file = asked.file;
  int first = first_to_list(self, asked.line);
  const dodo_source *text =
      dodo_script_source(place.script, (size_t)dodo_find_source(place.script, self->listed_file));
  if (!text || first > text->line_count) puts("That is the end of the file.");
  for (int n = first; text && n < first + LISTED && n <= text->line_count; n++)
    SAY("%s %4d  %s", text->name == here.file && n == here.line ? "=>" : "  ", n,
        text->lines[n - 1]);
  return true;
}

bool do_disassemble(debugger *self) {
  self->listed = 0;
  self->listed_file = NULL;
  return list_bytecode(self);
}

bool info_bytes(debugger *self) {
  dodo_place place;
  return need_bytecode(self, &place) && explain_bytes_at(place.script, place.offset, &self->error);
}

static bool explain(debugger *self, const char *words) {
  return explain_words(dodo_game_opcodes(self->game), &words, 1, &self->error);
}

bool do_explain(debugger *self) {
  if (*self->words) return explain(self, self->words);
  if (self->due) return explain(self, phrase_of("%04X", id_of_call(self->due)).text);
  dodo_place place = thread_of(self, self->thread).place;
  if (!place.script)
    return REFUSE(self, "no opcode is about to run; name one, as in: explain 033A");
  const dodo_instruction *in = dodo_instruction_at(place.script, place.offset, &self->error);
  return in && explain(self, phrase_of("%04X", in->id).text);
}

bool do_backtrace(debugger *self) {
  dodo_thread thread = thread_of(self, self->thread);
  if (!is_in_bytecode(self)) show_stop(self);
  for (int level = 0; is_in_bytecode(self) && level <= thread.depth; level++) {
    dodo_place place = level ? thread.returns[thread.depth - level] : thread.place;
    const char *label = label_before(place);
    SAY("#%d  %s%s%s%s", level, place.file, place_phrase(place.line, place.offset).text,
        label ? ", after :" : "", label ? label : "");
  }
  if (thread.cleo_calls) printf("Open CLEO_CALLs, which are not listed: %d\n", thread.cleo_calls);
  return true;
}

bool info_threads(debugger *self) {
  dodo_thread it;
  if (!thread_at(self, 0).id) puts("No threads.");
  for (size_t i = 0; (it = thread_at(self, i)).id; i++) {
    phrase note = {""};
    if (it.wake > (uint32_t)dodo_time(self->game)) note = phrase_of(", waits until %u ms", it.wake);
    if (it.first_frame > dodo_frame(self->game)) note = phrase_of(", starts in the next frame");
    SAY("%c %d  %-8s flag %-5s  %s%s%s", it.id == self->thread ? '*' : ' ', (int)i + 1, it.name,
        it.flag ? "true" : "false", it.is_host ? "Lua" : it.place.file,
        it.is_host ? "" : place_phrase(it.place.line, it.place.offset).text, note.text);
  }
  return true;
}

bool do_thread(debugger *self) {
  if (!*self->words) return info_threads(self);
  dodo_thread thread;
  for (size_t i = 0; (thread = thread_at(self, i)).id; i++) {
    bool has_number = is_decimal(self->words) && strtoul(self->words, NULL, 10) == i + 1;
    if (!has_number && !name_equal(self->words, thread.name)) continue;
    if (thread.id != self->thread) self->due = NULL;
    self->listed = 0;
    self->thread = thread.id;
    show_stop(self);
    return true;
  }
  return REFUSE(self, "there is no thread '%.40s'; info threads lists them", self->words);
}
