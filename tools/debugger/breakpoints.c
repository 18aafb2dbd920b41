/* Breakpoints and watchpoints: setting them, listing them, and telling when one is hit. */
#include "tools/debugger/debugger.h"

/* ---- What a breakpoint can name ---- */

/* Says where a breakpoint is, and adds to its name. Always true. */
PRINTF(4) static bool aim(breakpoint *point, int kind, int64_t value, const char *format, ...) {
  point->kind = kind;
  point->value = (uint32_t)value;
  va_list values;
  va_start(values, format);
  buffer_vprintf(&point->name, format, values);
  va_end(values);
  return true;
}

/* A line of Lua, or of a script that Lua has yet to load. */
static bool resolve_unseen_line(debugger *self, const location *at, breakpoint *point) {
  const char *file = *at->file ? at->file : lua_place(self).file;
  if (!file) return REFUSE(self, "no script is running here; name a line as FILE:LINE");
  int64_t line = lua_place(self).line;
  if (*at->text && !parse_whole(self, at->text, 1, INT32_MAX, &line)) return false;
  SET_TEXT(point->file, file);
  bool is_lua = name_ends_with(file, ".lua");
  return aim(point, AT_LINE, line,
             is_lua ? "opcodes called from %s:%d" : "%s:%d, once it is loaded", file, (int)line);
}

static bool resolve_code(debugger *self, const char *typed, breakpoint *point) {
  location at = parse_location(typed);
  dodo_place place;
  bool has_code = find_code(self, "").script, is_found = find_place(self, typed, &place);
  /* An exercise holds its bytecode in a file of Lua, so a line there can be either. */
  if (at.kind == TYPED_LINE ? !is_found && (!has_code || name_ends_with(at.file, ".lua"))
                            : at.kind <= TYPED_NUMBER && !is_in_bytecode(self))
    return resolve_unseen_line(self, &at, point);
  SET_TEXT(point->label, at.text);
  /* A Lua mission may load its bytecode later, so a label with its sign can wait for that. */
  if (!has_code && at.kind == TYPED_LABEL && at.text > typed && *at.text)
    return aim(point, AT_LABEL, 0, "@%s", at.text);
  if (!is_found) return false;
  dodo_origin origin = dodo_script_origin(place.script, place.offset);
  bool is_label = at.kind == TYPED_LABEL, is_line = !is_label && origin.starts_line;
  if (is_label) buffer_printf(&point->name, "%s, at ", typed);
  if (origin.file) buffer_printf(&point->name, "%s:%d, ", origin.file, origin.line);
  SET_TEXT(point->file, is_line ? origin.file : dodo_script_layout(place.script).file.name);
  if (is_line) return aim(point, AT_LINE, origin.line, "0x%04X", place.offset);
  return aim(point, is_label ? AT_LABEL : AT_OFFSET, place.offset, "0x%04X", place.offset);
}

/* By name, as 033A, or as .sasm writes it, 033A: */
static bool resolve_opcode(debugger *self, const char *typed, breakpoint *point,
                           dodo_error *error) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  bool is_id =
      strspn(typed, "0123456789abcdefABCDEF") == 4 && (!typed[4] || !strcmp(typed + 4, ":"));
  const dodo_opcode *op = is_id ? dodo_opcode_by_id(set, (unsigned)strtoul(typed, NULL, 16), error)
                                : dodo_opcode_by_name(set, typed, error);
  return op && aim(point, AT_OPCODE, op->id, "opcode %04X %s", dodo_opcode_id(set, op), op->name);
}

/* Gives the likeliest reason why the word names nothing. On entry, the error says why it is not a
 * place in the code. */
static bool refuse_place(debugger *self, const char *typed, const char *as_opcode) {
  bool may_be_id = strlen(typed) == 4 && typed[1] != 'x';
  if (strchr("@:*", *typed) || (parse_location(typed).kind != TYPED_LABEL && !may_be_id))
    return false;
  suggestion nearest = {typed};
  const dodo_script *script = find_code(self, "").script;
  const char *label;
  for (size_t i = 0; (label = dodo_script_label_at(script, i, &(uint32_t){0})); i++)
    suggestion_offer(&nearest, label);
  dodo_error *error = &self->error;
  error_set(error, DODO_MISUSE, "'%.40s' is no label, opcode or event (", typed);
  for (dodo_event_kind kind = 0; kind < DODO_EVENT_OPCODE; kind++) {
    suggestion_offer(&nearest, dodo_event_name(kind));
    error_append(error, "%s%s", dodo_event_name(kind), kind + 1 < DODO_EVENT_OPCODE ? ", " : ")");
  }
  suggestion_append(&nearest, error);
  if (!nearest.best) error_append(error, ": %s", as_opcode);
  return false;
}

/* With no words, the breakpoint is here. */
static bool resolve_breakpoint(debugger *self, char *words, breakpoint *point) {
  if (self->traits & WATCHES)
    return parse_variable(self, words, &point->watched) &&
           aim(point, ON_CHANGE, 0, "%s", variable_name(self, &point->watched).text);
  /* The list of breakpoints shows the words "opcode" and "event", so they may be typed too. */
  bool is_opcode = skip_word(&words, "opcode");
  skip_word(&words, "event");
  /* 0x033A is an offset if an instruction starts there, and else an opcode as Lua writes it. */
  const char *id = words + (strncmp(words, "0x", 2) ? 0 : 2);
  if (is_opcode) return resolve_opcode(self, id, point, &self->error);
  for (dodo_event_kind kind = 0; kind < DODO_EVENT_OPCODE; kind++)
    if (name_equal(words, dodo_event_name(kind)))
      return aim(point, AT_EVENT, kind, "event %s", dodo_event_name(kind));
  dodo_error as_opcode;
  return resolve_opcode(self, words, point, &as_opcode) || resolve_code(self, words, point) ||
         resolve_opcode(self, id, point, NULL) || refuse_place(self, words, as_opcode.message);
}

/* ---- The list ---- */

static const char *title_of(const breakpoint *point) {
  if (point->kind == ON_CHANGE) return "Watchpoint";
  return point->once ? "Temporary breakpoint" : "Breakpoint";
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

bool do_break(debugger *self) {
  breakpoint point = {.number = self->breakpoints_made + 1, .once = self->traits & ONCE};
  char *test = cut_condition(self->words);
  bool ok = resolve_breakpoint(self, self->words, &point);
  if (test) buffer_printf(&point.name, " if %s", test);
  ok = ok && (!test || parse_comparison(self, test, &point.only_if)) &&
       ((!point.name.failed && APPEND(self->breakpoints, point)) || FAIL_MEMORY(&self->error));
  if (ok) SAY("%s %d: %s", title_of(&point), ++self->breakpoints_made, point.name.bytes);
  if (!ok) buffer_free(&point.name);
  return ok;
}

static void change_one(debugger *self, size_t index, unsigned traits) {
  breakpoint *point = &self->breakpoints.items[index];
  point->disabled = traits & DISABLES;
  if (!(traits & REMOVES)) return;
  buffer_free(&point->name);
  memmove(point, point + 1, (--self->breakpoints.count - index) * sizeof *point);
}

/* Changes the breakpoints with these numbers, or all. */
bool do_change(debugger *self) {
  if (!*self->words)
    for (size_t i = self->breakpoints.count; i--;) change_one(self, i, self->traits);
  while (*self->words) {
    int64_t number;
    if (!parse_whole(self, take_word(&self->words), 1, INT32_MAX, &number)) return false;
    size_t i = 0;
    while (i < self->breakpoints.count && self->breakpoints.items[i].number != number) i++;
    if (i == self->breakpoints.count) return REFUSE(self, "there is no breakpoint %d", (int)number);
    change_one(self, i, self->traits);
  }
  return true;
}

bool info_breakpoints(debugger *self) {
  if (!self->breakpoints.count) puts("No breakpoints or watchpoints.");
  for (size_t i = 0; i < self->breakpoints.count; i++) {
    const breakpoint *point = &self->breakpoints.items[i];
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
  if (!place.script) place = lua_place(self);
  return place.line == (int)point->value &&
         (!place.script || dodo_script_origin(place.script, place.offset).starts_line) &&
         name_equal(file_base_name(place.file), file_base_name(point->file));
}

/* A variable that does not exist yet counts as 0. */
static void rearm_watch(const debugger *self, breakpoint *point) {
  if (point->kind == ON_CHANGE && !read_variable(self, &point->watched)) point->watched.value.i = 0;
}

void rearm_watches(debugger *self) {
  for (size_t i = 0; i < self->breakpoints.count; i++) {
    self->breakpoints.items[i].script = NULL;
    rearm_watch(self, &self->breakpoints.items[i]);
  }
}

/* True if the name now stands for another global. */
static bool find_again(const debugger *self, variable *it) {
  uint32_t old = it->index;
  /* If this game lacks the name, another game of the file may have it. */
  return *it->name.text && dodo_find_global(self->game, it->name.text, false, &it->index, NULL) &&
         it->index != old;
}

static void look_up_names(debugger *self, breakpoint *point, dodo_place place) {
  point->script = place.script;
  if (point->kind == AT_LABEL)
    point->value = find_label(self, &place, point->label) ? place.offset : UINT32_MAX;
  if (find_again(self, &point->watched)) rearm_watch(self, point);
  find_again(self, &point->only_if.left);
}

static void announce(const debugger *self, const breakpoint *point, int32_t old,
                     const dodo_event *happened) {
  printf("%s %d, ", title_of(point), point->number);
  if (point->kind != ON_CHANGE) {
    SAY("%s", point->name.bytes);
    return;
  }
  phrase change = change_phrase(self, &point->watched, old);
  const dodo_opcode_call *call = happened->kind == DODO_EVENT_OPCODE ? happened->call : NULL;
  if (call && call->instruction)
    say_code(self, phrase_of("%s, by ", change.text).text, dodo_call_place(call));
  else
    SAY("%s", change.text);
}

bool hits_breakpoint(debugger *self, const dodo_event *happened, bool silent) {
  if (!self->breakpoints.count) return false;
  bool any = false;
  dodo_place place = happened->call ? dodo_call_place(happened->call) : (dodo_place){0};
  for (size_t i = 0; i < self->breakpoints.count; i++) {
    breakpoint *point = &self->breakpoints.items[i];
    if (place.script && place.script != point->script) look_up_names(self, point, place);
    int32_t old = point->watched.value.i;
    bool is_hit = point->kind == ON_CHANGE
                      ? read_variable(self, &point->watched) && point->watched.value.i != old
                      : is_reached(self, point, happened);
    if (!is_hit || point->disabled || !comparison_holds(self, &point->only_if)) continue;
    any = true;
    if (silent) continue;
    point->hits++;
    announce(self, point, old, happened);
    if (point->once) change_one(self, i--, REMOVES);
  }
  return any;
}
