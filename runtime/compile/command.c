/* One command and its arguments, checked against the catalogue and emitted. */
#include "runtime/compile/compiler.h"

enum { MAX_LONG_STRING = 125 };

/* The commands that have a rule of their own. */
enum { START_NEW_SCRIPT = 0x4F, SCRIPT_NAME = 0x3A4, CLEO_CALL = 0xAB1, CLEO_RETURN = 0xAB2 };
enum { CREATE_COLLECTABLE1 = 0x2EC, SET_COLLECTABLE1_TOTAL = 0x2ED };
enum { PLAYER_MADE_PROGRESS = 0x30C, SET_PROGRESS_TOTAL = 0x30D };
enum { REGISTER_MISSION_PASSED = 0x318, REGISTER_ODDJOB_MISSION_PASSED = 0x595 };
enum { SET_TOTAL_NUMBER_OF_MISSIONS = 0x42C, TEST_CHEAT = 0xADC };
enum { SET_CLEO_SHARED_VAR = 0xAB3, GET_CLEO_SHARED_VAR = 0xAB4 };
enum { GET_TEXT_LABEL_STRING = 0xADE, REMOVE_TEXT_LABEL = 0xAE0 };

/* ---- Operands ---- */

/* Fills the rest with zeros. */
static void emit_upper_case(compiler *c, const char *text, size_t size) {
  for (size_t i = 0; i < size; i++, text += *text != 0)
    buffer_char(&c->code->bytes, name_upper(*text));
}

static void emit_text_label(compiler *c, const token *it) {
  size_t size = strlen(it->text);
  if (it->kind != TOKEN_WORD || it->text[0] == '\'' || !it->text[strspn(it->text, "-.0123456789")])
    REFUSE(c, it->at, "expected a text label, which is a name without quotes, such as HELLO");
  else if (it->text[0] == '$')
    REFUSE(c, it->at, "these games have no text variables");
  else if (size >= TEXT_SIZE)
    REFUSE(c, it->at, "the text label %s has %zu characters, and the game has room for %d",
           it->text, size, TEXT_SIZE - 1);
  emit_upper_case(c, it->text, TEXT_SIZE);
}

static void emit_long_string(compiler *c, const token *it, bool keeps_case) {
  size_t size = strlen(it->text);
  if (size > MAX_LONG_STRING)
    REFUSE(c, it->at, "this string has %zu characters, and CLEO has room for %d", size,
           MAX_LONG_STRING);
  write_operand(&c->code->bytes, TAG_STRING, (uint32_t)size, c->set.edition);
  if (keeps_case)
    buffer_add(&c->code->bytes, it->text, size);
  else
    emit_upper_case(c, it->text, size);
}

/* In CLEO's commands, "$name" is a variable that holds the address of a string. */
static token without_dollar(const opcode *op, const token *it) {
  bool has_dollar = it->kind == TOKEN_WORD && it->text[0] == '$' && (op->flags & OP_CLEO);
  return (token){it->kind, it->text + has_dollar, it->at};
}

static void refuse_argument(compiler *c, const token *it, const opcode *op, int index,
                            const char *wanted, value given) {
  bool lacks_point = is_number(it) && op->kinds[index] == KIND_FLOAT && !strpbrk(it->text, "xX");
  if (kind_is_written(op->kinds[index]) && given.kind == LITERAL && !is_number(it))
    given.kind = NAMED;
  REFUSE(c, it->at, "%s takes %s for its %s, but %s is %s%s", op->name, wanted,
         op->operands[index].name, it->text, value_description(given),
         lacks_point ? phrase_of("; write %s.0", it->text).text : "");
}

static void emit_number(compiler *c, const token *it, const opcode *op, int index) {
  char kind = op->kinds[index];
  /* The commands of the selectors say in their names whether a variable is global or local. */
  bool is_strict = op->primitive >= PRIM_MOVE &&
                   (op->operands->place || op->operands[op->operand_count - 1].place);
  value given = value_of(c, it, is_strict ? NULL : op, index);
  /* These commands move four bytes, whatever they hold. */
  bool takes_any = op->opcode_class == DODO_CLASS_MEMORY || op->id == SET_CLEO_SHARED_VAR ||
                   op->id == GET_CLEO_SHARED_VAR;
  if (!given.kind) return;
  if ((given.is_float != kind_is_float(kind) && !takes_any) ||
      (kind_is_written(kind) && !is_a_variable(given)) ||
      (kind == KIND_KEPT && given.kind != GLOBAL))
    refuse_argument(c, it, op, index, kind_description(kind), given);
  value wanted = wanted_by(op, index);
  if (is_strict && wanted.kind != given.kind && wanted.kind != NAMED)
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
    *values = is_string ? (value){LITERAL} : value_of(c, &bare, NULL, 0);
    if (is_string)
      emit_long_string(c, it, true);
    else
      emit_value(c, *values, it->at);
  }
  buffer_char(&c->code->bytes, TAG_END);
}

/* ---- Commands with rules of their own ---- */

static const scope *scope_at_label(const compiler *c, const token *name) {
  const name_entry *found = name_map_find(&c->out->names.labels, name->text);
  int number = found ? c->symbols.items[found->value].scope : 0;
  return number ? &c->scopes.items[number] : NULL;
}

/* The arguments of a new script, or of a CLEO call, become the first locals at its label. */
static void check_passing(compiler *c, const token *target, const token *first, const value *values,
                          int count) {
  const scope *callee = scope_at_label(c, target);
  int room = callee ? (int)callee->names.count : count;
  if (count > room)
    REFUSE(c, first[room].at, "%s has no local variable left for this", target->text);
  for (int i = 0; callee && i < count && i < room && values[i].kind; i++) {
    const name_entry *local = &callee->names.entries[i];
    value wanted = c->symbols.items[local->value].value;
    if (wanted.is_float != values[i].is_float)
      REFUSE(c, first[i].at, "%s is %s, but it goes into %s, which is %s", first[i].text,
             value_description(values[i]), local->name, value_description(wanted));
  }
}

/* The argument of a command that counts towards a total, or sets one. */
static int32_t fixed_integer(compiler *c, const token *it, const opcode *op) {
  value given = value_of(c, it, op, 0);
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
  int32_t total = fixed_integer(c, name + 1, op);
  declare(c, &c->used_once, name, (value){0}, "a ");
  if (!total && op->id == SET_PROGRESS_TOTAL) total = total_progress(c, op);
  if (!total && op->id == SET_COLLECTABLE1_TOTAL) total = c->collectables;
  if (!total && op->id == SET_TOTAL_NUMBER_OF_MISSIONS) total = c->passes;
  emit_integer(c, total);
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
  if (!is_number(name + 2)) REFUSE(c, name[2].at, "write 0 here, for the number of arguments");
  for (int i = count - results; i < count; i++)
    if (i < 0 || (values[i].kind && !is_a_variable(values[i])))
      REFUSE(c, first[i < 0 ? count : i].at,
             "%s returns %d value%s, so the call must end in as many variables", name[1].text,
             results, results == 1 ? "" : "s");
  check_passing(c, name + 1, first, values, count - results);
}

/* CLEO_RETURN 0 value* */
static void emit_cleo_return(compiler *c, const token *name, const opcode *op) {
  int count = count_tokens(name + 2);
  value values[MAX_OPERANDS] = {0};
  if (!is_number(name + 1)) REFUSE(c, name[1].at, "write 0 here, for the number of values");
  if (!c->scope)
    REFUSE(c, name->at, "CLEO_RETURN must stand in a scope, between { and }");
  else if (c->scopes.items[c->scope].results != count)
    REFUSE(c, name->at, "this CLEO_RETURN gives %d, but the first of its scope gives %d values",
           count, c->scopes.items[c->scope].results);
  emit_integer(c, count);
  emit_rest(c, name + 2, op, values);
}

static void check_command(compiler *c, const token *name, const opcode *op) {
  if (op->id == SCRIPT_NAME) declare(c, &c->used_once, name + 1, (value){0}, "a script named ");
  if (op->id == PLAYER_MADE_PROGRESS) fixed_integer(c, name + 1, op);
  if (op->id == START_NEW_SCRIPT && c->target != MAIN_SCRIPT)
    REFUSE(c, name->at, "a CLEO script cannot use START_NEW_SCRIPT; see STREAM_CUSTOM_SCRIPT");
  if (op->id == TERMINATE_THIS_SCRIPT && c->target == CLEO_SCRIPT)
    REFUSE(c, name->at, "a CLEO script ends with TERMINATE_THIS_CUSTOM_SCRIPT, not this");
  int last = op->operand_count - 1;
  const grouped_operand *model = last > 0 ? constants_operand(c->constants, op, 0) : NULL;
  if (model && model->takes_level_models && kind_is_written(op->kinds[last]) &&
      name_equal(name[1].text, name[1 + last].text) &&
      !name_map_find(&c->header.model_numbers, name[1].text))
    complain(
        c, name[1].at, "model-variable",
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
  const opcode *theirs = opcodes_named(&c->other_game, name->text);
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
    error_append(&text, ". That is its form in %s", c->other_game_hint.text);
  REFUSE(c, name[1 + (count < most ? count : most)].at, "%s", text.message);
}

bool is_in_game(compiler *c, const token *name, const opcode *op) {
  if (op && op->kinds && !(op->flags & OP_NOT_ON_PC)) return true;
  const opcode *theirs = opcodes_named(&c->other_game, name->text);
  if (theirs && !(theirs->flags & OP_NOT_ON_PC))
    REFUSE(c, name->at, "%s is a command of %s", theirs->name, c->other_game_hint.text);
  else
    REFUSE(c, name->at, "%s does not have the command %s on the PC", edition_title(c->set.edition),
           name->text);
  return false;
}

/* What the first reading needs of a command. */
static void count_command(compiler *c, const token *name, unsigned id) {
  c->passes += id == REGISTER_MISSION_PASSED || id == REGISTER_ODDJOB_MISSION_PASSED;
  c->collectables += id == CREATE_COLLECTABLE1;
  if (id == PLAYER_MADE_PROGRESS) {
    const name_entry *seen = name_map_find(&c->progress, name[1].text);
    remember(c, &c->progress, name[1].text, seen ? seen->value + 1 : 1);
  }
  if (id == CLEO_RETURN && c->scopes.items[c->scope].results < 0)
    c->scopes.items[c->scope].results = count_tokens(name + 2);
}

void command(compiler *c, unsigned id, unsigned not_bit) {
  const token *name = c->token;
  int count = count_tokens(name + 1);
  const opcode *op = opcodes_find(&c->set, id);
  emit_opcode(c, id | not_bit, name->at);
  if (c->is_scanning) count_command(c, name, id);
  if (c->is_scanning || !is_in_game(c, name, op)) return;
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
