/* What a breakpoint or a listing can name: a label, line, offset, opcode or event. */
#include "bindings/debugger/debug.h"
#include "runtime/base/file.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* A bytecode thread, whose file is the one that labels and lines are looked for in; or NULL. */
static const script_thread *code_thread(const debugger *self) {
  const script_thread *thread = thread_find(self->game, self->thread);
  if (!thread || thread->resume) thread = thread_next(self->game, NULL);
  while (thread && thread->resume) thread = thread_next(self->game, thread);
  return thread;
}

static bool only_has(const char *typed, const char *letters) {
  return *typed && !typed[strspn(typed, letters)];
}

static bool find_label(const code_place *place, const char *name, uint32_t *offset,
                       dodo_error *error) {
  const name_entry *label = name_map_find(place->labels, name);
  /* A compiled script has no labels, but the disassembler's names end in the offset. */
  const char *tail = place->labels->count ? NULL : strrchr(name, '_');
  if (label || (tail && only_has(tail + 1, HEX_DIGITS) && strlen(tail) <= 8)) {
    *offset = label ? label->value : (uint32_t)strtoul(tail + 1, NULL, 16);
    return true;
  }
  suggestion nearest = {name};
  for (size_t i = 0; i < place->labels->count; i++)
    suggestion_offer(&nearest, place->labels->entries[i].name);
  error_set(error, DODO_ABSENT, "%s has no label '%.40s'", place->file, name);
  suggestion_append(&nearest, error);
  return false;
}

/* The first instruction on or after a line of a .sasm file. */
static bool find_line(const code_place *place, const char *typed, uint32_t *offset,
                      dodo_error *error) {
  const assembly *source = place->source;
  int64_t line;
  if (!parse_whole(typed, 1, source->lines[source->line_count - 1].line, &line, error))
    return false;
  const source_line *found = source->lines;
  while (found->line < line) found++;
  *offset = found->offset;
  return true;
}

/* A breakpoint inside an instruction would never be reached. */
static bool check_offset(const debugger *self, const code_place *place, uint32_t offset,
                         dodo_error *error) {
  const script *file = place->layout;
  const assembly *source = place->source;
  for (size_t i = 0; i < source->line_count; i++)
    if (source->lines[i].offset == offset) return true;
  instruction in;
  if (!source->line_count && offset >= file->code_at && offset < file->code_end &&
      decode(game_opcodes(self->game), file->bytes + offset, file->code_end - offset, &in, error))
    return true;
  return FAIL(error, DODO_MISUSE, "no instruction starts at %s+0x%X", place->file, offset);
}

/* The LINE of FILE:LINE, or NULL. */
static const char *line_after_file(const char *typed) {
  const char *colon = strrchr(typed, ':');
  return colon && colon > typed && only_has(colon + 1, DIGITS) ? colon + 1 : NULL;
}

static bool is_same_file(const char *a, const char *b) {
  return name_equal(file_base_name(a), file_base_name(b));
}

/* Reads the FILE of FILE:LINE, as far as it fits. */
static const char *file_before_line(const char *typed, char *file, size_t size) {
  snprintf(file, size, "%.*s", (int)(line_after_file(typed) - 1 - typed), typed);
  return file;
}

bool find_offset(const debugger *self, const char *typed, uint32_t *offset, dodo_error *error) {
  const script_thread *thread = code_thread(self);
  if (!thread) return FAIL(error, DODO_ABSENT, "no bytecode is running");
  code_place place = game_place(self->game, thread);
  char file[FILENAME_MAX];
  if (line_after_file(typed)) {
    if (!place.source->line_count ||
        !is_same_file(file_before_line(typed, file, sizeof file), place.file))
      return FAIL(error, DODO_ABSENT, "'%.40s' is no line of a .sasm file that is running", typed);
    typed = line_after_file(typed);
  }
  if (place.source->line_count && only_has(typed, DIGITS))
    return find_line(&place, typed, offset, error);
  if (!*typed) {
    *offset = place.offset;
  } else if (*typed == '*' || only_has(typed, DIGITS) || strncmp(typed, "0x", 2) == 0) {
    int64_t number;
    if (!parse_whole(typed + (*typed == '*'), 0, INT32_MAX, &number, error)) return false;
    *offset = (uint32_t)number;
  } else if (!find_label(&place, typed + (*typed == '@' || *typed == ':'), offset, error)) {
    return false;
  }
  return check_offset(self, &place, *offset, error);
}

static bool keep_within(breakpoint *point, const char *text, dodo_error *error) {
  point->within = copy_text(text);
  return point->within || FAIL_MEMORY(error);
}

static bool aim_at_lua(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                       dodo_error *error) {
  char named[FILENAME_MAX];
  const char *file = NULL, *number = line_after_file(typed);
  int here = 0;
  if (number)
    file = file_before_line(typed, named, sizeof named);
  else if (!lua_place(self, &file, &here))
    return FAIL(error, DODO_ABSENT, "no script is running here; name a line as FILE:LINE");
  int64_t line = here;
  if (*typed && !parse_whole(number ? number : typed, 1, INT32_MAX, &line, error)) return false;
  point->kind = AT_LUA_LINE;
  point->value = (uint32_t)line;
  buffer_printf(name, "opcodes called from %s:%d", file, (int)line);
  return keep_within(point, file, error);
}

static bool is_lua_line(const debugger *self, const char *typed) {
  char file[FILENAME_MAX];
  if (line_after_file(typed))
    return name_ends_with(file_before_line(typed, file, sizeof file), ".lua");
  return !shown_code(self) && (!*typed || only_has(typed, DIGITS));
}

static bool aim_at_code(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                        dodo_error *error) {
  if (is_lua_line(self, typed)) return aim_at_lua(self, typed, point, name, error);
  const script_thread *thread = code_thread(self);
  /* A Lua mission may load its bytecode later, so a label with its sign can wait for that. */
  if (!thread && (*typed == '@' || *typed == ':') && typed[1]) {
    point->kind = AT_LABEL;
    buffer_printf(name, "@%s", typed + 1);
    return keep_within(point, typed + 1, error);
  }
  point->kind = AT_OFFSET;
  if (!find_offset(self, typed, &point->value, error)) return false;
  if (!strchr("*" DIGITS, *typed)) buffer_printf(name, "%s, at ", typed);
  buffer_printf(name, "0x%04X", point->value);
  return keep_within(point, game_place(self->game, thread).file, error);
}

/* As 033A, or as .sasm writes it, 033A: */
static bool is_opcode_number(const char *typed) {
  return strspn(typed, HEX_DIGITS) == 4 && (!typed[4] || strcmp(typed + 4, ":") == 0);
}

static bool aim_at_opcode(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                          dodo_error *error) {
  const opcode_set *set = game_opcodes(self->game);
  const opcode *op = is_opcode_number(typed)
                         ? opcodes_by_id(set, (unsigned)strtoul(typed, NULL, 16), error)
                         : opcodes_by_name(set, typed, error);
  if (!op) return false;
  point->kind = AT_OPCODE;
  point->value = op->id;
  buffer_printf(name, "opcode %04X %s", opcodes_number(set, op), op->name);
  return true;
}

static bool aim_at_event(const char *typed, breakpoint *point, buffer *name) {
  int kind = name_index(event_names, typed);
  if (kind < 0 || kind >= EVENT_OPCODE) return false;
  point->kind = AT_EVENT;
  point->value = (uint32_t)kind;
  buffer_printf(name, "event %s", event_names[kind]);
  return true;
}

/* Of what the word might have been meant as, reports the likeliest. */
static bool refuse_place(const char *typed, const dodo_error *as_opcode, dodo_error *error) {
  if (!is_opcode_number(typed) && (strchr("@:*", *typed) || only_has(typed, DIGITS) ||
                                   strncmp(typed, "0x", 2) == 0 || line_after_file(typed)))
    return false;
  suggestion nearest = {typed};
  for (int kind = 0; kind < EVENT_OPCODE; kind++) suggestion_offer(&nearest, event_names[kind]);
  if (!nearest.best && strstr(error->message, "did you mean")) return false;
  error_set(error, DODO_MISUSE, "'%.40s' is no label, opcode or event (", typed);
  for (int kind = 0; kind < EVENT_OPCODE; kind++)
    error_append(error, "%s%s", event_names[kind], kind + 1 < EVENT_OPCODE ? ", " : ")");
  if (nearest.best)
    suggestion_append(&nearest, error);
  else
    error_append(error, ": %s", as_opcode->message);
  return false;
}

bool aim_breakpoint(const debugger *self, char *words, breakpoint *point, buffer *name,
                    dodo_error *error) {
  /* The debugger lists them with these words, so it takes them back. */
  if (skip_word(&words, "opcode"))
    return aim_at_opcode(self, words + (strncmp(words, "0x", 2) ? 0 : 2), point, name, error);
  skip_word(&words, "event");
  dodo_error as_opcode, ignored;
  if (aim_at_event(words, point, name) || aim_at_opcode(self, words, point, name, &as_opcode) ||
      aim_at_code(self, words, point, name, error))
    return true;
  /* Lua writes an opcode as 0x033A, which is that unless an instruction starts there. */
  return (strncmp(words, "0x", 2) == 0 && aim_at_opcode(self, words + 2, point, name, &ignored)) ||
         refuse_place(words, &as_opcode, error);
}

bool is_reached(const debugger *self, const breakpoint *point, const event *happened) {
  if (point->kind == AT_EVENT) return happened->kind == point->value;
  if (happened->kind != EVENT_BEFORE) return false;
  const opcode_call *call = happened->call;
  if (point->kind == AT_OPCODE) return call->op->id == point->value;
  if (point->kind == AT_LUA_LINE) {
    const char *file;
    int line;
    return !call->instruction && lua_place(self, &file, &line) && line == (int)point->value &&
           is_same_file(file, point->within);
  }
  if (!call->instruction) return false;
  code_place place = game_place(self->game, call->thread);
  if (point->kind == AT_OFFSET)
    return place.offset == point->value && strcmp(place.file, point->within) == 0;
  const name_entry *label = name_map_find(place.labels, point->within);
  return label && label->value == place.offset;
}
