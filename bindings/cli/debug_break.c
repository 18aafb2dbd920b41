/* Breakpoints and watchpoints. */
#include "bindings/cli/debug.h"
#include "runtime/vm/sasm_disassemble.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* A bytecode thread, whose file is the one that labels and lines are looked for in; or NULL. */
static const script_thread *code_thread(const debugger *self) {
  const script_thread *thread = live_thread(self, self->thread);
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

bool find_offset(const debugger *self, const char *typed, uint32_t *offset, dodo_error *error) {
  const script_thread *thread = code_thread(self);
  if (!thread) return FAIL(error, DODO_ABSENT, "no bytecode is running");
  code_place place = game_place(self->game, thread);
  if (place.source->line_count && only_has(typed, DIGITS))
    return find_line(&place, typed, offset, error);
  if (strchr("*" DIGITS, *typed)) {
    int64_t number;
    if (!parse_whole(typed + (*typed == '*'), 0, INT32_MAX, &number, error)) return false;
    *offset = (uint32_t)number;
  } else if (!find_label(&place, typed + (*typed == '@' || *typed == ':'), offset, error)) {
    return false;
  }
  return check_offset(self, &place, *offset, error);
}

static bool add_breakpoint(debugger *self, breakpoint point, buffer *name, dodo_error *error) {
  if (name->failed ||
      !ARRAY_GROW(self->breakpoints, self->breakpoint_capacity, self->breakpoint_count)) {
    buffer_free(name);
    free(point.file);
    return FAIL_MEMORY(error);
  }
  point.number = ++self->breakpoints_made;
  point.name = name->bytes;
  self->breakpoints[self->breakpoint_count++] = point;
  buffer line = {0};
  buffer_printf(&line, "%s %d: %s", point.kind == ON_CHANGE ? "Watchpoint" : "Breakpoint",
                point.number, point.name);
  say(&line);
  return true;
}

/* A Lua mission may load its bytecode later, so a label with its sign can wait for that. */
static bool aim_at_code(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                        dodo_error *error) {
  const script_thread *thread = code_thread(self);
  if (!thread && (*typed == '@' || *typed == ':') && typed[1]) {
    point->kind = AT_LABEL;
    buffer_printf(name, "@%s", typed + 1);
    return true;
  }
  point->kind = AT_OFFSET;
  if (!find_offset(self, typed, &point->value, error)) return false;
  point->file = copy_text(game_place(self->game, thread).file);
  name->failed = !point->file;
  if (!strchr("*" DIGITS, *typed)) buffer_printf(name, "%s, at ", typed);
  buffer_printf(name, "0x%04X", point->value);
  return true;
}

static bool aim_at_opcode(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                          dodo_error *error) {
  const opcode_set *set = game_opcodes(self->game);
  const opcode *op = strlen(typed) == 4 && only_has(typed, HEX_DIGITS)
                         ? opcodes_by_id(set, (unsigned)strtoul(typed, NULL, 16), error)
                         : opcodes_by_name(set, typed, error);
  if (!op) return false;
  *point = (breakpoint){.kind = AT_OPCODE, .value = op->id};
  buffer_printf(name, "opcode %04X %s", opcodes_number(set, op), op->name);
  return true;
}

static bool aim_at_event(const char *typed, breakpoint *point, buffer *name) {
  int kind = name_index(event_names, typed);
  if (kind < 0 || kind >= EVENT_OPCODE) return false;
  *point = (breakpoint){.kind = AT_EVENT, .value = (uint32_t)kind};
  buffer_printf(name, "event %s", event_names[kind]);
  return true;
}

/* Of what the word might have been meant as, reports the likeliest. */
static bool refuse_place(const char *typed, const dodo_error *as_opcode, dodo_error *error) {
  if (strchr("@:*" DIGITS, *typed) && !(strlen(typed) == 4 && only_has(typed, HEX_DIGITS)))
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

bool do_break(debugger *self, char *words, dodo_error *error) {
  breakpoint point = {0};
  buffer name = {0};
  dodo_error as_opcode;
  if (aim_at_event(words, &point, &name) || aim_at_opcode(self, words, &point, &name, &as_opcode) ||
      aim_at_code(self, words, &point, &name, error))
    return add_breakpoint(self, point, &name, error);
  return refuse_place(words, &as_opcode, error);
}

bool do_watch(debugger *self, char *words, dodo_error *error) {
  breakpoint point = {.kind = ON_CHANGE};
  if (!parse_variable(self, words, &point.watched, error)) return false;
  buffer name = {0};
  add_variable_name(&name, self, &point.watched);
  return add_breakpoint(self, point, &name, error);
}

static void remove_breakpoint(debugger *self, size_t index) {
  breakpoint *point = &self->breakpoints[index];
  free(point->name);
  free(point->file);
  memmove(point, point + 1, (--self->breakpoint_count - index) * sizeof *point);
}

bool do_delete(debugger *self, char *words, dodo_error *error) {
  while (!*words && self->breakpoint_count) remove_breakpoint(self, self->breakpoint_count - 1);
  while (*words) {
    int64_t number;
    if (!parse_whole(take_word(&words), 1, INT32_MAX, &number, error)) return false;
    size_t index = 0;
    while (index < self->breakpoint_count && self->breakpoints[index].number != number) index++;
    if (index == self->breakpoint_count)
      return FAIL(error, DODO_MISUSE, "there is no breakpoint %d", (int)number);
    remove_breakpoint(self, index);
  }
  return true;
}

bool info_breakpoints(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  if (!self->breakpoint_count) puts("No breakpoints or watchpoints.");
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    const breakpoint *point = &self->breakpoints[i];
    buffer line = {0};
    buffer_printf(&line, "%d  %s %s, hit %d time%s", point->number,
                  point->kind == ON_CHANGE ? "watch" : "break", point->name, point->hits,
                  point->hits == 1 ? "" : "s");
    say(&line);
  }
  return true;
}

void rearm_watches(debugger *self) {
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    breakpoint *point = &self->breakpoints[i];
    cell now = {0};
    if (point->kind != ON_CHANGE) continue;
    read_variable(self, &point->watched, &now);
    point->value = now.u;
  }
}

static bool sees_change(const debugger *self, breakpoint *point, const event *happened) {
  cell now, old = {.u = point->value};
  if (!read_variable(self, &point->watched, &now) || now.u == old.u) return false;
  point->value = now.u;
  buffer line = {0};
  buffer_printf(&line, "Watchpoint %d, ", point->number);
  add_change(&line, self, &point->watched, old, now);
  if (happened->kind == EVENT_OPCODE && happened->call->instruction) {
    buffer_text(&line, ", by ");
    instruction_text(&line, self->game, happened->call->thread, happened->call->instruction);
  }
  say(&line);
  return true;
}

static bool is_reached(const debugger *self, const breakpoint *point, const event *happened) {
  if (point->kind == AT_EVENT) return happened->kind == point->value;
  if (happened->kind != EVENT_BEFORE) return false;
  if (point->kind == AT_OPCODE) return happened->call->op->id == point->value;
  if (!happened->call->instruction) return false;
  code_place place = game_place(self->game, happened->call->thread);
  if (point->kind == AT_OFFSET)
    return place.offset == point->value && strcmp(place.file, point->file) == 0;
  const name_entry *label = name_map_find(place.labels, point->name + 1);
  return label && label->value == place.offset;
}

bool hits_breakpoint(debugger *self, const event *happened) {
  bool any = false;
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    breakpoint *point = &self->breakpoints[i];
    bool is_watch = point->kind == ON_CHANGE;
    if (!(is_watch ? sees_change(self, point, happened) : is_reached(self, point, happened)))
      continue;
    point->hits++;
    any = true;
    if (is_watch) continue;
    buffer line = {0};
    buffer_printf(&line, "Breakpoint %d, %s", point->number, point->name);
    say(&line);
  }
  return any;
}
