/* Breakpoints and watchpoints: setting them, listing them, and telling when one is hit. */
#include "runtime/base/file.h"
#include "tools/debugger/state.h"

#include <string.h>

/* ---- What a breakpoint can name ---- */

/* A line of Lua, or of a script that Lua has yet to load. */
static bool resolve_unseen_line(const debugger *self, const char *typed, breakpoint *point,
                                dodo_error *error) {
  char named[FILENAME_MAX];
  const char *file = named, *number = split_line(typed, named);
  int here = 0;
  if (!number && !lua_place(self, &file, &here))
    return FAIL(error, DODO_ABSENT, "no script is running here; name a line as FILE:LINE");
  int64_t line = here;
  if (*typed && !parse_whole(number ? number : typed, 1, INT32_MAX, &line, error)) return false;
  point->kind = AT_LINE;
  point->value = (uint32_t)line;
  buffer_printf(&point->name,
                name_ends_with(file, ".lua") ? "opcodes called from %s:%d"
                                             : "%s:%d, once it is loaded",
                file, (int)line);
  SET_TEXT(point->file, file);
  return true;
}

/* An exercise holds its bytecode in a file of Lua, so a line there can be either. */
static bool is_unseen_line(const debugger *self, const char *typed) {
  char file[FILENAME_MAX];
  dodo_place place;
  dodo_error ignored;
  if (split_line(typed, file))
    return !find_place(self, name_ends_with(file, ".lua") ? typed : "", &place, &ignored);
  return !is_in_bytecode(self) && !typed[strspn(typed, "0123456789")];
}

static bool resolve_code(const debugger *self, const char *typed, breakpoint *point,
                         dodo_error *error) {
  if (is_unseen_line(self, typed)) return resolve_unseen_line(self, typed, point, error);
  const char *label = typed + (*typed == '@' || *typed == ':');
  dodo_place place;
  SET_TEXT(point->label, label);
  /* A Lua mission may load its bytecode later, so a label with its sign can wait for that. */
  if (label > typed && *label && !find_place(self, "", &place, error)) {
    point->kind = AT_LABEL;
    buffer_printf(&point->name, "@%s", label);
    return true;
  }
  if (!find_place(self, typed, &place, error)) return false;
  dodo_origin origin = dodo_script_origin(place.script, place.offset);
  bool is_label = *typed && !is_numbered_place(typed);
  point->kind = is_label ? AT_LABEL : origin.starts_line ? AT_LINE : AT_OFFSET;
  point->value = point->kind == AT_LINE ? (uint32_t)origin.line : place.offset;
  if (is_label) buffer_printf(&point->name, "%s, at ", typed);
  if (origin.file) buffer_printf(&point->name, "%s:%d, ", origin.file, origin.line);
  buffer_printf(&point->name, "0x%04X", place.offset);
  SET_TEXT(point->file,
           point->kind == AT_LINE ? place.file : dodo_script_layout(place.script).file.name);
  return true;
}

static bool resolve_opcode(const debugger *self, const char *typed, breakpoint *point,
                           dodo_error *error) {
  const dodo_opcode *op = find_opcode(self, typed, error);
  if (!op) return false;
  point->kind = AT_OPCODE;
  point->value = op->id;
  buffer_printf(&point->name, "opcode %04X %s", dodo_opcode_id(dodo_game_opcodes(self->game), op),
                op->name);
  return true;
}

static bool resolve_event(const char *typed, breakpoint *point) {
  dodo_event_kind kind = 0;
  while (kind < DODO_EVENT_OPCODE && !name_equal(typed, dodo_event_name(kind))) kind++;
  if (kind == DODO_EVENT_OPCODE) return false;
  point->kind = AT_EVENT;
  point->value = kind;
  buffer_printf(&point->name, "event %s", dodo_event_name(kind));
  return true;
}

/* Reports the likeliest reason why the word names nothing. On entry, `error` says why it is not a
 * place in the code. */
static bool refuse_place(const debugger *self, const char *typed, const dodo_error *as_opcode,
                         dodo_error *error) {
  bool may_be_id = strlen(typed) == 4 && typed[1] != 'x';
  if (strchr("@:*", *typed) || (is_numbered_place(typed) && !may_be_id)) return false;
  suggestion nearest = {typed};
  dodo_place place;
  dodo_error ignored;
  uint32_t offset;
  bool has_code = find_place(self, "", &place, &ignored);
  for (size_t i = 0; has_code && dodo_script_label_at(place.script, i, &offset); i++)
    suggestion_offer(&nearest, dodo_script_label_at(place.script, i, &offset));
  error_set(error, DODO_MISUSE, "'%.40s' is no label, opcode or event (", typed);
  for (dodo_event_kind kind = 0; kind < DODO_EVENT_OPCODE; kind++) {
    suggestion_offer(&nearest, dodo_event_name(kind));
    error_append(error, "%s%s", dodo_event_name(kind), kind + 1 < DODO_EVENT_OPCODE ? ", " : ")");
  }
  if (nearest.best)
    suggestion_append(&nearest, error);
  else
    error_append(error, ": %s", as_opcode->message);
  return false;
}

/* Sets all that says where the breakpoint is, and adds to its name. With no words, it is here. */
static bool resolve_breakpoint(const debugger *self, char *words, breakpoint *point,
                               dodo_error *error) {
  /* The list of breakpoints shows the words "opcode" and "event", so they may be typed too. */
  if (skip_word(&words, "opcode"))
    return resolve_opcode(self, words + (strncmp(words, "0x", 2) ? 0 : 2), point, error);
  skip_word(&words, "event");
  dodo_error as_opcode, ignored;
  if (resolve_event(words, point) || resolve_opcode(self, words, point, &as_opcode) ||
      resolve_code(self, words, point, error))
    return true;
  /* 0x033A is an offset if an instruction starts there, and otherwise an opcode as Lua writes it.
   */
  return (strncmp(words, "0x", 2) == 0 && resolve_opcode(self, words + 2, point, &ignored)) ||
         refuse_place(self, words, &as_opcode, error);
}

/* ---- The list ---- */

static const char *title_of(const breakpoint *point) {
  return point->kind == ON_CHANGE ? "Watchpoint"
         : point->once            ? "Temporary breakpoint"
                                  : "Breakpoint";
}

/* Cuts the words before their `if`, and returns what follows it; or NULL. */
static char *cut_condition(char *words) {
  char *found = strncmp(words, "if ", 3) == 0 ? words : strstr(words, " if ");
  if (!found) return NULL;
  char *rest = found + strspn(found, " ") + strlen("if ");
  while (found > words && found[-1] == ' ') found--;
  *found = 0;
  return rest;
}

static bool resolve_watch(const debugger *self, const char *typed, breakpoint *point,
                          dodo_error *error) {
  point->kind = ON_CHANGE;
  if (!parse_variable(self, typed, &point->watched, error)) return false;
  buffer_text(&point->name, variable_name(self, &point->watched).text);
  return true;
}

bool do_break(debugger *self, char *words, dodo_error *error) {
  if (!ARRAY_GROW(self->breakpoints, self->breakpoint_capacity, self->breakpoint_count))
    return FAIL_MEMORY(error);
  breakpoint *point = &self->breakpoints[self->breakpoint_count];
  *point = (breakpoint){.once = self->variant == BREAK_ONCE};
  char *test = cut_condition(words);
  bool ok = self->variant == WATCH ? resolve_watch(self, words, point, error)
                                   : resolve_breakpoint(self, words, point, error);
  if (test) buffer_printf(&point->name, " if %s", test);
  if (!ok || (test && !parse_comparison(self, test, &point->only_if, error)) ||
      !buffer_ok(&point->name, error)) {
    buffer_free(&point->name);
    return false;
  }
  point->number = ++self->breakpoints_made;
  self->breakpoint_count++;
  SAY("%s %d: %s", title_of(point), point->number, point->name.bytes);
  return true;
}

static void change_one(debugger *self, size_t index, int change) {
  breakpoint *point = &self->breakpoints[index];
  point->disabled = change == DISABLE;
  if (change != REMOVE) return;
  buffer_free(&point->name);
  memmove(point, point + 1, (--self->breakpoint_count - index) * sizeof *point);
}

/* Changes the breakpoints with these numbers, or all. */
bool do_change(debugger *self, char *words, dodo_error *error) {
  if (!*words)
    for (size_t index = self->breakpoint_count; index--;) change_one(self, index, self->variant);
  while (*words) {
    int64_t number;
    if (!parse_whole(take_word(&words), 1, INT32_MAX, &number, error)) return false;
    size_t index = 0;
    while (index < self->breakpoint_count && self->breakpoints[index].number != number) index++;
    if (index == self->breakpoint_count)
      return FAIL(error, DODO_MISUSE, "there is no breakpoint %d", (int)number);
    change_one(self, index, self->variant);
  }
  return true;
}

bool info_breakpoints(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  if (!self->breakpoint_count) puts("No breakpoints or watchpoints.");
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    const breakpoint *point = &self->breakpoints[i];
    const char *verb = point->once ? "tbreak" : "break";
    SAY("%d  %s %s, hit %d time%s%s", point->number, point->kind == ON_CHANGE ? "watch" : verb,
        point->name.bytes, point->hits, point->hits == 1 ? "" : "s",
        point->disabled ? ", disabled" : "");
  }
  return true;
}

/* ---- Hits ---- */

static bool is_reached(const debugger *self, const breakpoint *point, const dodo_event *happened) {
  if (point->kind == AT_EVENT) return happened->kind == point->value;
  if (happened->kind != DODO_EVENT_BEFORE || !happened->call) return false;
  if (point->kind == AT_OPCODE) return happened->call->op->id == point->value;
  dodo_place place = dodo_call_place(happened->call);
  if (point->kind != AT_LINE)
    return place.script && place.offset == point->value &&
           (!*point->file || !strcmp(dodo_script_layout(place.script).file.name, point->file));
  dodo_origin origin = dodo_script_origin(place.script, place.offset);
  return (place.script ? origin.starts_line : lua_place(self, &origin.file, &origin.line)) &&
         origin.line == (int)point->value &&
         name_equal(file_base_name(origin.file), file_base_name(point->file));
}

static void rearm_watch(const debugger *self, breakpoint *point) {
  bits now = {0};
  read_variable(self, &point->watched, &now);
  point->value = now.u;
}

void rearm_watches(debugger *self) {
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    self->breakpoints[i].script = NULL;
    if (self->breakpoints[i].kind == ON_CHANGE) rearm_watch(self, &self->breakpoints[i]);
  }
}

/* True if the name now stands for another global. */
static bool find_again(const debugger *self, variable *it) {
  uint32_t old = it->index;
  /* If this game lacks the name, another game of the file may have it. */
  return *it->name.text && dodo_find_global(self->game, it->name.text, false, &it->index, NULL) &&
         it->index != old;
}

static void look_up_names(const debugger *self, breakpoint *point, dodo_place place) {
  dodo_error ignored;
  point->script = place.script;
  if (point->kind == AT_LABEL)
    point->value = find_label(&place, point->label, &ignored) ? place.offset : UINT32_MAX;
  if (find_again(self, &point->watched)) rearm_watch(self, point);
  find_again(self, &point->only_if.left);
}

static bool sees_change(const debugger *self, breakpoint *point) {
  bits now, old = {.u = point->value};
  if (!read_variable(self, &point->watched, &now)) return false;
  point->value = now.u;
  return now.u != old.u;
}

static void announce(const debugger *self, const breakpoint *point, bits old,
                     const dodo_event *happened) {
  printf("%s %d, ", title_of(point), point->number);
  if (point->kind != ON_CHANGE) {
    SAY("%s", point->name.bytes);
    return;
  }
  phrase change = change_phrase(self, &point->watched, old, (bits){.u = point->value});
  if (happened->kind == DODO_EVENT_OPCODE && happened->call && happened->call->instruction)
    say_done_by(self, change.text, dodo_call_place(happened->call));
  else
    SAY("%s", change.text);
}

bool hits_breakpoint(debugger *self, const dodo_event *happened, bool silent) {
  if (!self->breakpoint_count) return false;
  bool any = false;
  dodo_place place = happened->call ? dodo_call_place(happened->call) : (dodo_place){0};
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    breakpoint *point = &self->breakpoints[i];
    if (place.script && place.script != point->script) look_up_names(self, point, place);
    bits old = {.u = point->value};
    bool is_hit =
        point->kind == ON_CHANGE ? sees_change(self, point) : is_reached(self, point, happened);
    if (!is_hit || point->disabled || !comparison_holds(self, &point->only_if)) continue;
    any = true;
    if (silent) continue;
    point->hits++;
    announce(self, point, old, happened);
    if (point->once) change_one(self, i--, REMOVE);
  }
  return any;
}
