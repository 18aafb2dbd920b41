/* Globals, locals and the flag: reading, writing, and telling what has changed. */
#include "bindings/debugger/debug.h"
#include "runtime/scm/sasm_spell.h"
#include "runtime/vm/globals.h"

#include <math.h>
#include <string.h>

#define EXPRESSION_SIGNS " .:()[]+*/#"

enum { MAX_CHANGES_SHOWN = 20 };

script_thread *chosen_thread(const debugger *self, dodo_error *error) {
  script_thread *thread = thread_find(self->game, self->thread);
  if (!thread)
    error_set(error, DODO_ABSENT, "no thread is running, and only a thread has a flag and locals");
  return thread;
}

bool parse_variable(const debugger *self, const char *typed, variable *out, dodo_error *error) {
  *out = (variable){VARIABLE_GLOBAL, 0, self->thread};
  size_t digits = strspn(typed, "0123456789");
  if (name_equal(typed, "flag")) {
    out->kind = VARIABLE_FLAG;
  } else if (digits && strcmp(typed + digits, "@") == 0) {
    out->kind = VARIABLE_LOCAL;
    for (size_t i = 0; i < digits && out->index < LOCAL_COUNT; i++)
      out->index = out->index * 10 + (uint32_t)(typed[i] - '0');
    if (out->index >= LOCAL_COUNT)
      return FAIL(error, DODO_MISUSE, "the locals are 0@ to %d@", LOCAL_COUNT - 1);
  } else if (!*typed || strpbrk(typed, EXPRESSION_SIGNS)) {
    return FAIL(error, DODO_MISUSE,
                "expected a variable, such as $name, $2, &8, 0@ or flag; lua takes expressions");
  } else {
    return game_find_global(self->game, typed, false, &out->index, error);
  }
  return chosen_thread(self, error);
}

bool read_variable(const debugger *self, const variable *it, cell *value) {
  if (it->kind == VARIABLE_GLOBAL) {
    dodo_value global;
    dodo_error ignored;
    if (!dodo_global(self->game, it->index, &global, &ignored)) return false;
    value->i = global.i;
    return true;
  }
  const script_thread *thread = thread_find(self->game, it->thread);
  if (!thread) return false;
  if (it->kind == VARIABLE_FLAG)
    value->i = thread->flag;
  else
    *value = thread_local_value(self->game, thread, (int)it->index);
  return true;
}

static variable global_at(size_t slot) {
  size_t base = slot < SCRIPT_CELLS ? 0 : FIRST_MADE_GLOBAL;
  return (variable){VARIABLE_GLOBAL, (uint32_t)(base + slot % SCRIPT_CELLS * sizeof(cell))};
}

static size_t slot_of(uint32_t offset) {
  return (offset < FIRST_MADE_GLOBAL ? 0 : SCRIPT_CELLS) + offset / sizeof(cell) % SCRIPT_CELLS;
}

/* Moves on to the next global, from slot 0 to the first, and reads it. False after the last. */
static bool next_global(const debugger *self, size_t *slot, cell *value) {
  *slot = *slot ? *slot + 1 : slot_of(SEGMENT_HEADER);
  for (; *slot < GLOBAL_CELLS; *slot = *slot < SCRIPT_CELLS ? SCRIPT_CELLS : GLOBAL_CELLS) {
    variable it = global_at(*slot);
    if (read_variable(self, &it, value)) return true;
  }
  return false;
}

void add_variable_name(buffer *out, const debugger *self, const variable *it) {
  instruction holder = {
      .operands = {{it->kind == VARIABLE_GLOBAL ? TAG_GLOBAL : TAG_LOCAL, .value.u = it->index}}};
  if (it->kind == VARIABLE_FLAG)
    buffer_text(out, "flag");
  else
    spell_operand(out, &(spelling){.globals = game_global_names(self->game)}, &holder, 0);
}

void note_types(debugger *self, const opcode_call *call) {
  const instruction *in = call->instruction;
  for (int i = 0; in && i < in->count; i++) {
    const operand *used = &in->operands[i];
    if (used->kind == KIND_REST) continue;
    if (used->tag == TAG_LOCAL) {
      cell bits = thread_local_value(self->game, call->thread, used->value.i);
      self->local_hints[used->value.u] = (type_hint){bits, used->kind};
    } else if (used->tag == TAG_GLOBAL) {
      self->global_hints[slot_of(used->value.u)].kind = used->kind;
    }
  }
}

/* A local's hint may be another thread's, unless the bits agree. */
static bool is_float(const debugger *self, const variable *it, cell value) {
  bool is_local = it->kind == VARIABLE_LOCAL;
  const type_hint *hint =
      is_local ? &self->local_hints[it->index] : &self->global_hints[slot_of(it->index)];
  if (hint->kind && (!is_local || hint->bits.u == value.u)) return kind_is_float(hint->kind);
  return fabsf(value.f) > 1e-4F && fabsf(value.f) < 1e7F;
}

static void add_value(buffer *out, const debugger *self, const variable *it, cell value) {
  if (it->kind == VARIABLE_FLAG)
    buffer_text(out, value.i ? "true" : "false");
  else if (is_float(self, it, value))
    buffer_text(out, float_text(value.f).text);
  else
    buffer_printf(out, "%d", value.i);
}

void add_change(buffer *out, const debugger *self, const variable *it, cell old, cell now) {
  add_variable_name(out, self, it);
  buffer_text(out, ": ");
  add_value(out, self, it, old);
  buffer_text(out, " -> ");
  add_value(out, self, it, now);
}

static void show_variable(const debugger *self, const variable *it, const char *note) {
  cell value = {0};
  read_variable(self, it, &value);
  buffer line = {0};
  add_variable_name(&line, self, it);
  buffer_text(&line, " = ");
  add_value(&line, self, it, value);
  buffer_text(&line, note);
  say(&line);
}

/* What is no variable of the game's may be Lua: an expression, or a name at a stop in Lua. */
static bool may_be_lua(const debugger *self, const char *typed) {
  if (strpbrk(typed, "$&@") || name_equal(typed, "flag")) return false;
  return strpbrk(typed, EXPRESSION_SIGNS) || !shown_code(self);
}

bool do_print(debugger *self, char *words, dodo_error *error) {
  variable it;
  cell value = {0};
  if (!parse_variable(self, words, &it, error))
    return may_be_lua(self, words) && do_lua(self, words, error);
  char bits[24] = "";
  if (read_variable(self, &it, &value) && it.kind != VARIABLE_FLAG)
    snprintf(bits, sizeof bits, " (0x%08X)", value.u);
  show_variable(self, &it, bits);
  return true;
}

static bool parse_value(const debugger *self, const char *typed, const variable *it,
                        type_hint *value, dodo_error *error) {
  static const char *const truths[] = {"false", "true", NULL};
  if (it->kind == VARIABLE_FLAG) return name_choose(truths, typed, "value", &value->bits.i, error);
  double number;
  cell old = {0};
  read_variable(self, it, &old);
  bool wants_float = strpbrk(typed, ".eE") || is_float(self, it, old);
  if (*typed && wants_float && number_parse(typed, strlen(typed), &number) == strlen(typed)) {
    *value = (type_hint){{.f = (float)number}, KIND_FLOAT};
    return isfinite(value->bits.f) || FAIL(error, DODO_MISUSE, "%.40s is too large", typed);
  }
  int64_t whole;
  if (!parse_whole(typed, INT32_MIN, strpbrk(typed, "xX") ? UINT32_MAX : INT32_MAX, &whole, error))
    return false;
  *value = (type_hint){{.u = (uint32_t)whole}, KIND_INT};
  return true;
}

bool parse_condition(const debugger *self, char *words, condition *out, dodo_error *error) {
  static const char *const relations[] = {"==", "!=", "<=", ">=", "<", ">"};
  char *sign = words + strcspn(words, "=!<>"), *rest = sign;
  for (size_t i = 0; i < COUNT(relations) && !out->relation; i++)
    if (strncmp(sign, relations[i], strlen(relations[i])) == 0) out->relation = relations[i];
  if (out->relation) rest += strlen(out->relation);
  *sign = 0;
  const char *left = take_word(&words), *right = take_word(&rest);
  if (!out->relation || *words || *rest)
    return FAIL(error, DODO_MISUSE, "expected one comparison after if, such as $count >= 3");
  return parse_variable(self, left, &out->left, error) &&
         parse_value(self, right, &out->left, &out->right, error);
}

static double number_in(cell value, bool is_float) {
  return is_float ? (double)value.f : (double)value.i;
}

bool holds(const debugger *self, const condition *test) {
  if (!test->relation) return true;
  variable it = test->left;
  it.thread = self->thread; /* whichever has come to the breakpoint */
  cell value;
  if (!read_variable(self, &it, &value)) return false;
  double left = number_in(value, it.kind != VARIABLE_FLAG && is_float(self, &it, value));
  double right = number_in(test->right.bits, test->right.kind == KIND_FLOAT);
  if (test->relation[0] == '!') return left != right;
  return strchr(test->relation, left < right ? '<' : left > right ? '>' : '=');
}

bool do_set(debugger *self, char *words, dodo_error *error) {
  if (!skip_word(&words, "var")) skip_word(&words, "variable");
  char *equals = strchr(words, '=');
  if (equals) *equals = ' ';
  char *name = take_word(&words);
  variable it;
  type_hint value = {0};
  if (!parse_variable(self, name, &it, error) || !parse_value(self, words, &it, &value, error))
    return false;
  if (it.kind == VARIABLE_GLOBAL) {
    if (!dodo_set_global(self->game, it.index, (dodo_value){.i = value.bits.i}, error))
      return false;
    self->global_hints[slot_of(it.index)] = value;
  } else if (it.kind == VARIABLE_LOCAL) {
    thread_set_local(self->game, thread_find(self->game, it.thread), (int)it.index, value.bits);
    self->local_hints[it.index] = value;
  } else {
    thread_find(self->game, it.thread)->flag = value.bits.i;
  }
  show_variable(self, &it, "");
  return true;
}

bool info_flag(debugger *self, char *words, dodo_error *error) {
  (void)words;
  const script_thread *thread = chosen_thread(self, error);
  if (!thread) return false;
  char note[80] = "";
  if (thread->chain == CHAIN_STUCK)
    snprintf(note, sizeof note, "; conditions are ignored until the next ANDOR");
  else if (thread->chain != CHAIN_CLOSED)
    snprintf(note, sizeof note, "; conditions still to be %s into it: %d",
             thread->chain == CHAIN_AND ? "ANDed" : "ORed", thread->chain_left);
  show_variable(self, &(variable){VARIABLE_FLAG, 0, self->thread}, note);
  return true;
}

bool info_locals(debugger *self, char *words, dodo_error *error) {
  if (!shown_code(self)) return ask_lua(self, "locals", words, error);
  bool has_zero = false;
  for (variable it = {VARIABLE_LOCAL, 0, self->thread}; it.index < LOCAL_COUNT; it.index++) {
    cell value = {0};
    read_variable(self, &it, &value);
    if (value.u) show_variable(self, &it, it.index >= FIRST_TIMER ? " (a timer)" : "");
    has_zero |= !value.u;
  }
  if (has_zero) puts("Any other local is 0.");
  return true;
}

bool info_globals(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  const name_map *names = game_global_names(self->game);
  bool is_named[GLOBAL_CELLS] = {0};
  for (size_t i = 0; i < names->count; i++) is_named[slot_of(names->entries[i].value)] = true;
  int shown = 0;
  cell value;
  for (size_t slot = 0; next_global(self, &slot, &value);) {
    if (!value.u && !is_named[slot]) continue;
    variable it = global_at(slot);
    show_variable(self, &it, "");
    shown++;
  }
  if (!shown) puts("No global has a name, or a value other than 0.");
  return true;
}

void remember_values(debugger *self) {
  memset(&self->before, 0, sizeof self->before);
  cell value;
  for (size_t slot = 0; next_global(self, &slot, &value);) self->before.globals[slot] = value;
  const script_thread *thread = thread_find(self->game, self->thread);
  if (!thread) return;
  self->before.thread = self->thread;
  self->before.flag = thread->flag;
  for (int i = 0; i < LOCAL_COUNT; i++)
    self->before.locals[i] = thread_local_value(self->game, thread, i);
}

static void show_change(const debugger *self, variable it, cell old, int *count) {
  cell now;
  if (!read_variable(self, &it, &now) || now.u == old.u || ++*count > MAX_CHANGES_SHOWN) return;
  buffer line = {0};
  buffer_text(&line, "  ");
  add_change(&line, self, &it, old, now);
  say(&line);
}

/* The timers are left out, as they change in every frame. */
void show_changes(const debugger *self) {
  int count = 0;
  thread_ref thread = self->before.thread;
  show_change(self, (variable){VARIABLE_FLAG, 0, thread}, (cell){self->before.flag}, &count);
  for (uint32_t i = 0; i < FIRST_TIMER; i++)
    show_change(self, (variable){VARIABLE_LOCAL, i, thread}, self->before.locals[i], &count);
  cell now;
  for (size_t slot = 0; next_global(self, &slot, &now);)
    show_change(self, global_at(slot), self->before.globals[slot], &count);
  if (count > MAX_CHANGES_SHOWN) printf("  and %d more changes\n", count - MAX_CHANGES_SHOWN);
}
