/* The list of breakpoints and watchpoints. */
#include "bindings/debugger/debug.h"
#include "runtime/scm/sasm_disassemble.h"

#include <stdlib.h>
#include <string.h>

static void add_title(buffer *out, const breakpoint *point) {
  const char *kind = point->once ? "Temporary breakpoint" : "Breakpoint";
  buffer_printf(out, "%s %d", point->kind == ON_CHANGE ? "Watchpoint" : kind, point->number);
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

static bool aim_watch(const debugger *self, const char *typed, breakpoint *point, buffer *name,
                      dodo_error *error) {
  if (!parse_variable(self, typed, &point->watched, error)) return false;
  add_variable_name(name, self, &point->watched);
  return true;
}

static bool add_breakpoint(debugger *self, breakpoint point, char *words, dodo_error *error) {
  buffer name = {0};
  char *test = cut_condition(words);
  bool ok = point.kind == ON_CHANGE ? aim_watch(self, words, &point, &name, error)
                                    : aim_breakpoint(self, words, &point, &name, error);
  if (test) buffer_printf(&name, " if %s", test);
  ok = ok && (!test || parse_condition(self, test, &point.only_if, error)) &&
       buffer_ok(&name, error) &&
       (ARRAY_GROW(self->breakpoints, self->breakpoint_capacity, self->breakpoint_count) ||
        FAIL_MEMORY(error));
  if (!ok) {
    buffer_free(&name);
    free(point.within);
    return false;
  }
  point.number = ++self->breakpoints_made;
  point.name = name.bytes;
  self->breakpoints[self->breakpoint_count++] = point;
  buffer line = {0};
  add_title(&line, &point);
  buffer_printf(&line, ": %s", point.name);
  say(&line);
  return true;
}

bool do_break(debugger *self, char *words, dodo_error *error) {
  return add_breakpoint(self, (breakpoint){0}, words, error);
}

bool do_tbreak(debugger *self, char *words, dodo_error *error) {
  return add_breakpoint(self, (breakpoint){.once = true}, words, error);
}

bool do_watch(debugger *self, char *words, dodo_error *error) {
  return add_breakpoint(self, (breakpoint){ON_CHANGE}, words, error);
}

static void delete_one(debugger *self, size_t index) {
  breakpoint *point = &self->breakpoints[index];
  free(point->name);
  free(point->within);
  memmove(point, point + 1, (--self->breakpoint_count - index) * sizeof *point);
}

static void disable_one(debugger *self, size_t index) {
  self->breakpoints[index].disabled = true;
}

static void enable_one(debugger *self, size_t index) {
  self->breakpoints[index].disabled = false;
}

/* Changes the breakpoints with these numbers, or all. */
static bool change_each(debugger *self, char *words, void (*change)(debugger *, size_t),
                        dodo_error *error) {
  if (!*words)
    for (size_t index = self->breakpoint_count; index--;) change(self, index);
  while (*words) {
    int64_t number;
    if (!parse_whole(take_word(&words), 1, INT32_MAX, &number, error)) return false;
    size_t index = 0;
    while (index < self->breakpoint_count && self->breakpoints[index].number != number) index++;
    if (index == self->breakpoint_count)
      return FAIL(error, DODO_MISUSE, "there is no breakpoint %d", (int)number);
    change(self, index);
  }
  return true;
}

bool do_delete(debugger *self, char *words, dodo_error *error) {
  return change_each(self, words, delete_one, error);
}

bool do_disable(debugger *self, char *words, dodo_error *error) {
  return change_each(self, words, disable_one, error);
}

bool do_enable(debugger *self, char *words, dodo_error *error) {
  return change_each(self, words, enable_one, error);
}

bool info_breakpoints(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  if (!self->breakpoint_count) puts("No breakpoints or watchpoints.");
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    const breakpoint *point = &self->breakpoints[i];
    const char *verb = point->once ? "tbreak" : "break";
    buffer line = {0};
    buffer_printf(&line, "%d  %s %s, hit %d time%s%s", point->number,
                  point->kind == ON_CHANGE ? "watch" : verb, point->name, point->hits,
                  point->hits == 1 ? "" : "s", point->disabled ? ", disabled" : "");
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

static bool sees_change(const debugger *self, breakpoint *point) {
  cell now, old = {.u = point->value};
  if (!read_variable(self, &point->watched, &now)) return false;
  point->value = now.u;
  return now.u != old.u;
}

static void announce(const debugger *self, const breakpoint *point, cell old,
                     const event *happened) {
  buffer line = {0};
  add_title(&line, point);
  buffer_text(&line, ", ");
  if (point->kind != ON_CHANGE) {
    buffer_text(&line, point->name);
  } else {
    add_change(&line, self, &point->watched, old, (cell){.u = point->value});
    if (happened->kind == EVENT_OPCODE && happened->call->instruction) {
      buffer_text(&line, ", by ");
      instruction_text(&line, self->game, happened->call->thread, happened->call->instruction);
    }
  }
  say(&line);
}

bool hits_breakpoint(debugger *self, const event *happened) {
  bool any = false;
  for (size_t i = 0; i < self->breakpoint_count; i++) {
    breakpoint *point = &self->breakpoints[i];
    cell old = {.u = point->value};
    bool is_hit =
        point->kind == ON_CHANGE ? sees_change(self, point) : is_reached(self, point, happened);
    if (!is_hit || point->disabled || !holds(self, &point->only_if)) continue;
    point->hits++;
    any = true;
    announce(self, point, old, happened);
    if (point->once) delete_one(self, i--);
  }
  return any;
}
