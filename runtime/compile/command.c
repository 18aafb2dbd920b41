/* One command and its arguments, checked against the catalogue and emitted. */
#include "runtime/compile/compiler.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LONG_STRING = 125 };

static bool is_a_variable(value it) {
  return it.kind == GLOBAL || it.kind == LOCAL;
}

/* ---- Selectors ---- */

/* Each selector's commands, as ranges of ids. The first whose operands fit is used. */
static const uint16_t alternatives[][3][2] = {
    [KW_SET - FIRST_SELECTOR] = {{0x04, 0x07}, {0x84, 0x8B}, {0x4AE, 0x4AF}},
    [KW_CSET - FIRST_SELECTOR] = {{0x8C, 0x93}},
    [KW_ABS - FIRST_SELECTOR] = {{0x94, 0x97}},
    [KW_ADD_THING_TO_THING - FIRST_SELECTOR] = {{0x08, 0x0B}, {0x58, 0x5F}},
    [KW_SUB_THING_FROM_THING - FIRST_SELECTOR] = {{0x0C, 0x0F}, {0x60, 0x67}},
    [KW_MULT_THING_BY_THING - FIRST_SELECTOR] = {{0x10, 0x13}, {0x68, 0x6F}},
    [KW_DIV_THING_BY_THING - FIRST_SELECTOR] = {{0x14, 0x17}, {0x70, 0x77}},
    [KW_ADD_THING_TO_THING_TIMED - FIRST_SELECTOR] = {{0x78, 0x7D}},
    [KW_SUB_THING_FROM_THING_TIMED - FIRST_SELECTOR] = {{0x7E, 0x83}},
    [KW_IS_THING_EQUAL_TO_THING - FIRST_SELECTOR] = {{0x38, 0x3C}, {0x42, 0x46}, {0x4A3, 0x4A4}},
    [KW_IS_THING_GREATER_THAN_THING - FIRST_SELECTOR] = {{0x18, 0x27}, {0x4B0, 0x4B3}},
    [KW_IS_THING_GREATER_OR_EQUAL_TO_THING - FIRST_SELECTOR] = {{0x28, 0x37}, {0x4B4, 0x4B7}}};

/* Vice City added the alternatives that take a constant, so theirs are the only high ids. */
enum { FIRST_TAKING_CONSTANT = 0x4A3, GLOBAL_INTS_EQUAL = 0x3A, GLOBAL_FLOATS_EQUAL = 0x44 };

static bool is_alternative(unsigned id) {
  for (size_t i = 0; i < COUNT(alternatives); i++)
    for (size_t range = 0; range < COUNT(alternatives[i]); range++)
      if (id && id >= alternatives[i][range][0] && id <= alternatives[i][range][1]) return true;
  return false;
}

/* What an operand of one of those commands takes. */
static value wanted_by(const opcode *op, int index) {
  char place = op->operands[index].place;
  value_kind literal = op->id >= FIRST_TAKING_CONSTANT ? NAMED : LITERAL;
  value_kind variable = place == 'g' ? GLOBAL : LOCAL;
  return (value){place ? variable : literal, kind_is_float(op->kinds[index])};
}

static unsigned choose(const compiler *c, int selector, const value values[2]) {
  if (selector == KW_IS_THING_EQUAL_TO_THING && values[0].kind == LOCAL &&
      values[1].kind == GLOBAL && values[0].is_float == values[1].is_float)
    return values[0].is_float ? GLOBAL_FLOATS_EQUAL : GLOBAL_INTS_EQUAL;
  for (size_t i = 0; i < COUNT(*alternatives); i++) {
    const uint16_t *range = alternatives[selector - FIRST_SELECTOR][i];
    for (unsigned id = range[0]; id && id <= range[1]; id++) {
      const opcode *op = opcodes_find(&c->set, id);
      bool fits = op && !(op->flags & OP_NOT_ON_PC);
      for (int at = 0; fits && at < op->operand_count; at++) {
        value wanted = wanted_by(op, at);
        fits = wanted.kind == values[at].kind && wanted.is_float == values[at].is_float;
      }
      if (fits) return id;
    }
  }
  return 0;
}

bool emit_operation(compiler *c, int selector, unsigned not_bit, value a, value b, location at) {
  unsigned id = choose(c, selector, (value[]){a, b});
  emit_opcode(c, id | not_bit, at);
  emit_value(c, a, at);
  if (selector != KW_ABS) emit_value(c, b, at);
  return id;
}

void emit_selected(compiler *c, int selector, unsigned not_bit, const token *first,
                   const token *second) {
  value a = free_value(c, first), b = free_value(c, second);
  if (emit_operation(c, selector, not_bit, a, b, first->at) || !a.kind || !b.kind) return;
  if (!is_a_variable(a) && !(selector > KW_IS_THING_EQUAL_TO_THING && is_a_variable(b)))
    refuse(c, first->at, "expected a variable on the left, but %s is %s", first->text,
           is_number(first) ? "a number" : "a constant");
  else if (selector == KW_CSET)
    refuse(c, second->at, "=# converts between an integer variable and a float variable");
  else if (a.is_float != b.is_float)
    refuse(c, second->at, "%s is %s and %s is %s, and the two types never mix; %s", first->text,
           value_description(a), second->text, value_description(b),
           is_a_variable(a) && is_a_variable(b) ? "=# converts" : "only a float has a point");
  else if (a.kind == NAMED || b.kind == NAMED)
    refuse(c, (a.kind == NAMED ? first : second)->at, "%s takes no such constant here; write %d",
           edition_title(c->set.edition), (int)(a.kind == NAMED ? a : b).number.i);
  else
    refuse(c, first->at, "a timed sum takes floats, but %s is an integer", first->text);
}

/* ---- Arguments that are not numbers ---- */

int label_named(compiler *c, const token *name) {
  const name_entry *found = name_map_find(&c->label_numbers, name->text);
  if (!found) {
    if (!is_news(c, name->text)) return -1;
    suggestion nearest = {name->text};
    offer_names(&nearest, &c->label_numbers);
    refuse(c, name->at, "unknown label '%s'%s", name->text, advice_for(c, &nearest).text);
    return -1;
  }
  location at = c->labels.items[found->value].at;
  int mission = c->files.items[at.file].mission;
  if (mission >= 0 && mission != c->files.items[c->in.file].mission)
    refuse(c, name->at, "the label %s is in a mission, on %s, so only that mission can reach it",
           name->text, line_of(c, at).text);
  return (int)found->value;
}

static void emit_text_label(compiler *c, const token *it) {
  size_t size = strlen(it->text);
  if (it->kind != TOKEN_WORD || !it->text[strspn(it->text, "-.0123456789")])
    refuse(c, it->at, "expected a text label, which is a name without quotes, such as HELLO");
  else if (it->text[0] == '$')
    refuse(c, it->at, "these games have no text variables");
  else if (size >= TEXT_SIZE)
    refuse(c, it->at, "the text label %s has %zu characters, and the game has room for %d",
           it->text, size, TEXT_SIZE - 1);
  add_upper_case(&c->code, it->text, TEXT_SIZE);
}

static void emit_long_string(compiler *c, const token *it, bool keeps_case) {
  size_t size = strlen(it->text);
  if (size > MAX_LONG_STRING)
    refuse(c, it->at, "this string has %zu characters, and CLEO has room for %d", size,
           MAX_LONG_STRING);
  buffer_add(&c->code, (uint8_t[]){TAG_STRING, (uint8_t)size}, 2);
  if (keeps_case)
    buffer_add(&c->code, it->text, size);
  else
    add_upper_case(&c->code, it->text, size);
}

/* In CLEO's commands, "$name" is a variable that holds the address of a string. */
static token without_dollar(const opcode *op, const token *it) {
  bool has_dollar = it->kind == TOKEN_WORD && it->text[0] == '$' && (op->flags & OP_CLEO);
  return (token){it->kind, it->text + has_dollar, it->at};
}

/* ---- Operands ---- */

static void refuse_argument(compiler *c, const token *it, const opcode *op, int index,
                            const char *wanted, value given) {
  char advice[MAX_TOKEN_SIZE + 16] = "";
  if (is_number(it) && op->kinds[index] == KIND_FLOAT && !strpbrk(it->text, "xX"))
    snprintf(advice, sizeof advice, "; write %s.0", it->text);
  refuse(c, it->at, "%s takes %s for its %s, but %s is %s%s", op->name, wanted,
         op->operands[index].name, it->text, value_description(given), advice);
}

static void emit_number(compiler *c, const token *it, const opcode *op, int index) {
  char kind = op->kinds[index];
  bool is_selectable = (op->flags & OP_LANGUAGE) && is_alternative(op->id);
  value given = is_selectable ? free_value(c, it) : operand_value(c, it, op, index);
  /* These commands move four bytes, whatever they hold. */
  bool takes_any = op->opcode_class == DODO_CLASS_MEMORY || op->id == SET_CLEO_SHARED_VAR ||
                   op->id == GET_CLEO_SHARED_VAR;
  if (!given.kind) return;
  if ((given.is_float != kind_is_float(kind) && !takes_any) ||
      (kind_is_written(kind) && !is_a_variable(given)) ||
      (kind == KIND_KEPT && given.kind != GLOBAL))
    refuse_argument(c, it, op, index, kind_description(kind), given);
  value wanted = wanted_by(op, index);
  if (is_selectable && wanted.kind != given.kind && wanted.kind != NAMED)
    refuse_argument(c, it, op, index, value_description(wanted), given);
  emit_value(c, given, it->at);
}

static void emit_operand(compiler *c, const token *it, const opcode *op, int index) {
  char kind = op->kinds[index];
  token bare = without_dollar(op, it);
  bool is_text = kind == KIND_STRING && bare.text == it->text && !is_number(it);
  bool is_key = op->id >= GET_TEXT_LABEL_STRING && op->id <= REMOVE_TEXT_LABEL && index == 0;
  if (kind == KIND_LABEL)
    emit_label(c, label_named(c, it), it->at);
  else if (kind == KIND_TEXT || (is_text && is_key))
    emit_text_label(c, it);
  else if (is_text)
    emit_long_string(c, it, it->kind == TOKEN_STRING && op->id != TEST_CHEAT);
  else
    emit_number(c, kind == KIND_STRING || kind == KIND_BUFFER ? &bare : it, op, index);
}

/* Emits the arguments of a variadic list, and keeps their values for check_passing. */
static void emit_rest(compiler *c, const token *first, const opcode *op, value *values) {
  for (const token *it = first; it->kind != TOKEN_END; it++, values++) {
    token bare = without_dollar(op, it);
    bool is_string = it->kind == TOKEN_STRING && (op->flags & OP_CLEO);
    *values = is_string ? (value){LITERAL} : free_value(c, &bare);
    if (is_string)
      emit_long_string(c, it, true);
    else
      emit_value(c, *values, it->at);
  }
  buffer_char(&c->code, TAG_END);
}

/* ---- Commands with rules of their own ---- */

static const scope *scope_at_label(const compiler *c, const token *name) {
  const name_entry *found = name_map_find(&c->label_numbers, name->text);
  int number = found ? c->labels.items[found->value].scope : -1;
  return number < 0 ? NULL : &c->scopes.items[number];
}

/* The arguments of a new script, or of a CLEO call, become the first locals at its label. */
static void check_passing(compiler *c, const token *target, const token *first, const value *values,
                          int count) {
  const scope *callee = scope_at_label(c, target);
  int room = callee ? (int)callee->locals.count : count;
  if (count > room)
    refuse(c, first[room].at, "%s has no local variable left for this", target->text);
  for (int i = 0; callee && i < count && i < room && values[i].kind; i++) {
    const name_entry *local = &callee->locals.entries[i];
    value wanted = c->declarations.items[local->value].value;
    if (wanted.is_float != values[i].is_float)
      refuse(c, first[i].at, "%s is %s, but it goes into %s, which is %s", first[i].text,
             value_description(values[i]), local->name, value_description(wanted));
  }
}

static void use_once(compiler *c, const token *it, const char *what) {
  const name_entry *first = name_map_find(&c->used_once, it->text);
  if (first)
    refuse(c, it->at, "%s%s is used already, on %s", what, it->text,
           line_of(c, c->labels.items[first->value].at).text);
  else
    remember(c, &c->used_once, it->text, (size_t)new_label(c));
}

/* The argument of a command that counts towards a total, or sets one. */
static int32_t fixed_integer(compiler *c, const token *it, const opcode *op) {
  value given = operand_value(c, it, op, 0);
  if (given.kind && (given.kind != LITERAL || given.is_float))
    refuse_argument(c, it, op, 0, "a plain integer", given);
  return given.number.i;
}

static int32_t total_progress(compiler *c, const opcode *op) {
  uint32_t sum = 0;
  c->is_scanning = true; /* a wrong argument gets its error on its own line */
  for (size_t i = 0; i < c->progress.count; i++) {
    const name_entry *it = &c->progress.entries[i];
    sum += it->value * (uint32_t)fixed_integer(c, &(token){TOKEN_WORD, it->name}, op);
  }
  c->is_scanning = false;
  return (cell){.u = sum}.i;
}

/* The source writes a total as 0, for the compiler to count. Any other number stands. */
static void emit_total(compiler *c, const token *name, const opcode *op) {
  int32_t written = fixed_integer(c, name + 1, op);
  use_once(c, name, "");
  emit_integer(c, written                            ? written
                  : op->id == SET_PROGRESS_TOTAL     ? total_progress(c, op)
                  : op->id == SET_COLLECTABLE1_TOTAL ? c->collectables
                                                     : c->passes);
}

/* CLEO_CALL label 0 argument* result* */
static void emit_cleo_call(compiler *c, const token *name, const opcode *op) {
  const scope *callee = scope_at_label(c, name + 1);
  const token *first = name + 3;
  int count = count_tokens(first), results = callee && callee->results > 0 ? callee->results : 0;
  value values[MAX_OPERANDS] = {0};
  emit_label(c, label_named(c, name + 1), name[1].at);
  emit_integer(c, count - results);
  emit_rest(c, first, op, values);
  if (!is_number(name + 2)) refuse(c, name[2].at, "write 0 here, for the number of arguments");
  for (int i = count - results; i < count; i++)
    if (i < 0 || (values[i].kind && !is_a_variable(values[i])))
      refuse(c, first[i < 0 ? count : i].at,
             "%s returns %d value%s, so the call must end in as many variables", name[1].text,
             results, results == 1 ? "" : "s");
  check_passing(c, name + 1, first, values, count - results);
}

/* CLEO_RETURN 0 value* */
static void emit_cleo_return(compiler *c, const token *name, const opcode *op) {
  int count = count_tokens(name + 2);
  value values[MAX_OPERANDS] = {0};
  if (!is_number(name + 1)) refuse(c, name[1].at, "write 0 here, for the number of values");
  if (c->scope < 0)
    refuse(c, name->at, "CLEO_RETURN must stand in a scope, between { and }");
  else if (c->scopes.items[c->scope].results != count)
    refuse(c, name->at, "this CLEO_RETURN gives %d, but the first of its scope gives %d values",
           count, c->scopes.items[c->scope].results);
  emit_integer(c, count);
  emit_rest(c, name + 2, op, values);
}

static void check_command(compiler *c, const token *name, const opcode *op) {
  if (op->id == SCRIPT_NAME) use_once(c, name + 1, "the script name ");
  if (op->id == PLAYER_MADE_PROGRESS) fixed_integer(c, name + 1, op);
  if (op->id == START_NEW_SCRIPT && c->target != MAIN_SCRIPT)
    refuse(c, name->at, "a CLEO script cannot use START_NEW_SCRIPT; see STREAM_CUSTOM_SCRIPT");
  if (op->id == TERMINATE_THIS_SCRIPT && c->target == CLEO_SCRIPT)
    refuse(c, name->at, "a CLEO script ends with TERMINATE_THIS_CUSTOM_SCRIPT, not this");
  int last = op->operand_count - 1;
  const grouped_operand *model = last > 0 ? constants_operand(c->constants, op, 0) : NULL;
  if (model && model->takes_level_models && kind_is_written(op->kinds[last]) &&
      name_equal(name[1].text, name[1 + last].text) &&
      !name_map_find(&c->level_models, name[1].text))
    warn(c, name[1].at, "model-variable",
         "the model is read from the variable %s, which is also the result; if a level model of "
         "that name is meant, rename the variable, or give the game's data folder",
         name[1].text);
}

/* ---- Commands ---- */

static bool takes_count(const opcode *op, int count) {
  int fixed = (int)strcspn(op->kinds, (const char[]){KIND_REST, 0});
  return count == fixed ||
         (op->kinds[fixed] && count > fixed && count - fixed <= most_arguments(op));
}

static void refuse_count(compiler *c, const token *name, const opcode *op, int count) {
  opcode_set other = other_game(c);
  const opcode *theirs = opcodes_named(&other, name->text);
  bool has_rest = strchr(op->kinds, KIND_REST);
  int fixed = op->operand_count - has_rest, most = fixed + (has_rest ? most_arguments(op) : 0);
  int limit = count < fixed ? fixed : most;
  const char *bound = count < fixed ? "at least " : "at most ";
  dodo_error text;
  error_set(&text, DODO_BAD_DATA, "%s takes %s%d argument%s", op->name, has_rest ? bound : "",
            limit, limit == 1 ? "" : "s");
  for (int i = 0; i < op->operand_count; i++)
    error_append(&text, "%s%s%s", i ? " " : " (", op->operands[i].name,
                 i + 1 == op->operand_count ? ")" : "");
  error_append(&text, ", but has %d here", count);
  if (theirs && theirs->kinds && !(theirs->flags & OP_NOT_ON_PC) && takes_count(theirs, count))
    error_append(&text, ". That is its form in %s", other_game_hint(c).text);
  refuse(c, name[1 + (count < most ? count : most)].at, "%s", text.message);
}

bool is_in_game(compiler *c, const token *name, const opcode *op) {
  if (op && op->kinds && !(op->flags & OP_NOT_ON_PC)) return true;
  opcode_set other = other_game(c);
  const opcode *theirs = opcodes_named(&other, name->text);
  if (theirs && !(theirs->flags & OP_NOT_ON_PC))
    refuse(c, name->at, "%s is a command of %s", theirs->name, other_game_hint(c).text);
  else
    refuse(c, name->at, "%s does not have the command %s on the PC", edition_title(c->set.edition),
           name->text);
  return false;
}

/* command = name argument* */
void emit_command(compiler *c, const token *name, int meaning, unsigned not_bit) {
  int count = count_tokens(name + 1);
  for (const token *it = name + 1; it->kind != TOKEN_END; it++)
    if (it->kind == TOKEN_OPERATOR)
      refuse(c, it->at, "an argument cannot be a sum; work it out in a variable first");
  if (meaning < FIRST_COMMAND) {
    int wanted = meaning == KW_ABS ? 1 : 2;
    if (count == wanted)
      emit_selected(c, meaning, not_bit, name + 1, name + count);
    else
      refuse(c, name->at, "%s takes %s", name->text, wanted == 1 ? "1 argument" : "2 arguments");
    return;
  }
  unsigned id = (unsigned)(meaning - FIRST_COMMAND);
  const opcode *op = opcodes_find(&c->set, id);
  emit_opcode(c, id | not_bit, name->at);
  if (!is_in_game(c, name, op)) return;
  if (!takes_count(op, count)) {
    refuse_count(c, name, op, count);
  } else if (id == SET_PROGRESS_TOTAL || id == SET_COLLECTABLE1_TOTAL ||
             id == SET_TOTAL_NUMBER_OF_MISSIONS) {
    emit_total(c, name, op);
  } else if (id == CLEO_CALL) {
    emit_cleo_call(c, name, op);
  } else if (id == CLEO_RETURN) {
    emit_cleo_return(c, name, op);
  } else {
    value values[MAX_OPERANDS] = {0};
    int index = 0;
    for (; op->kinds[index] && op->kinds[index] != KIND_REST; index++)
      emit_operand(c, name + 1 + index, op, index);
    if (op->kinds[index]) emit_rest(c, name + 1 + index, op, values);
    check_command(c, name, op);
    if (id == START_NEW_SCRIPT) check_passing(c, name + 1, name + 2, values, count - 1);
  }
}
