/* The second reading. Each rule of the grammar has a function, which checks it and emits its code.
 * A function starts at the first token of its rule. A statement leaves the next line open. */
#include "runtime/compile/compiler.h"

#include <stdio.h>
#include <string.h>

/* A statement that holds others. */
typedef struct block {
  struct block *outer;
  int keyword, closer;
  location at;
  int depth;
  int break_label, continue_label; /* its own or else the outer block's; -1 if there is none */
} block;

static void statements(compiler *c);

static void expect_end(compiler *c, const token *at) {
  if (at->kind != TOKEN_END) refuse(c, at->at, "expected the end of the line, not '%s'", at->text);
}

/* Whether the keyword here has this many words after it. */
static bool has_words(compiler *c, int count, const char *form) {
  bool fits = count_tokens(c->token + 1) == count;
  if (!fits) refuse(c, c->token->at, "expected %s %s", c->token->text, form);
  return fits;
}

/* As meaning_of, but reports an unknown word. A mistyped keyword then counts as the right one, and
 * a mistyped command is passed over, here and wherever else it stands. */
static int classify(compiler *c) {
  const token *it = c->token;
  int meaning = meaning_of(c, it);
  if (meaning != UNKNOWN_WORD) return meaning;
  opcode_set other = other_game(c);
  suggestion nearest = {it->text};
  const opcode *op;
  for (int keyword = FIRST_KEYWORD; keyword < FIRST_COMMAND; keyword++)
    suggestion_offer(&nearest, keyword_name(keyword));
  for (size_t i = 0; (op = dodo_opcode_at(c->set.table, i)); i++)
    if (opcodes_find(&c->set, op->id) == op && !(op->flags & OP_NOT_ON_PC))
      suggestion_offer(&nearest, op->name);
  const name_entry *meant = nearest.best ? name_map_find(&c->meanings, nearest.best) : NULL;
  meaning = meant && meant->value < FIRST_SELECTOR ? (int)meant->value : MISTAKE;
  if (opcodes_named(&other, it->text))
    is_in_game(c, it, NULL);
  else if (find_declaration(c, it->text) || is_number(it))
    refuse(c, it[1].at, "expected an operator after %s, such as = or >", it->text);
  else
    refuse(c, it->at, "unknown command '%s'%s", it->text, advice_for(c, &nearest).text);
  remember(c, &c->meanings, it->text, (size_t)meaning);
  return meaning;
}

/* ---- Expressions ---- */

/* How each selector is written as an operator. SWAPPED compares the right side with the left. */
enum { ASSIGN, SUM, STEP, COMPARE, SWAPPED, FORMS };
static const char *const spellings[FIRST_COMMAND][FORMS] = {
    [KW_SET] = {"="},
    [KW_CSET] = {"=#"},
    [KW_ADD_THING_TO_THING] = {"+=", "+", "++"},
    [KW_SUB_THING_FROM_THING] = {"-=", "-", "--"},
    [KW_MULT_THING_BY_THING] = {"*=", "*"},
    [KW_DIV_THING_BY_THING] = {"/=", "/"},
    [KW_ADD_THING_TO_THING_TIMED] = {"+=@", "+@"},
    [KW_SUB_THING_FROM_THING_TIMED] = {"-=@", "-@"},
    [KW_IS_THING_EQUAL_TO_THING] = {[COMPARE] = "="},
    [KW_IS_THING_GREATER_THAN_THING] = {[COMPARE] = ">", "<"},
    [KW_IS_THING_GREATER_OR_EQUAL_TO_THING] = {[COMPARE] = ">=", "<="}};

/* The selector that an operator stands for in this form, or 0. */
static int selector_of(const token *it, int form) {
  for (int i = FIRST_SELECTOR; it->kind == TOKEN_OPERATOR && i < FIRST_COMMAND; i++)
    if (spellings[i][form] && !strcmp(it->text, spellings[i][form])) return i;
  return 0;
}

/* comparison = argument ("=" | "<" | "<=" | ">" | ">=") argument */
static void comparison(compiler *c, unsigned not_bit) {
  const token *left = c->token, *sign = left + 1, *right = left + 2;
  if (selector_of(sign, COMPARE))
    emit_selected(c, selector_of(sign, COMPARE), not_bit, left, right);
  else if (selector_of(sign, SWAPPED))
    emit_selected(c, selector_of(sign, SWAPPED), not_bit, right, left);
  else
    refuse(c, sign->at, "expected a comparison: =, <, <=, >, >= or NOT a = b");
  if (right->kind != TOKEN_END) expect_end(c, right + 1);
}

/* sum = variable "=" argument ("+" | "-" | "*" | "/" | "+@" | "-@") argument */
static void sum(compiler *c, int selector) {
  const token *result = c->token, *left = result + 2, *right = result + 4;
  bool is_left = name_equal(result->text, left->text);
  bool is_right = !is_left && name_equal(result->text, right->text);
  if (is_right && selector != KW_ADD_THING_TO_THING && selector != KW_MULT_THING_BY_THING)
    refuse(c, right->at, "%s is overwritten before it is read; use a second variable", right->text);
  if (!is_left && !is_right) emit_selected(c, KW_SET, 0, result, left);
  emit_selected(c, selector, 0, result, is_right ? left : right);
  if (right[1].kind == TOKEN_OPERATOR)
    refuse(c, right[1].at, "a line has room for one operation; split the sum over several");
  expect_end(c, right + 1);
}

/* expression = variable step | step variable | sum | variable assignment argument | comparison
 * step       = "++" | "--"
 * assignment = "=" | "=#" | "+=" | "-=" | "*=" | "/=" | "+=@" | "-=@" */
static void expression(compiler *c) {
  const token *first = c->token;
  int count = count_tokens(first), before = first->kind == TOKEN_OPERATOR;
  int step = count == 2 ? selector_of(first + !before, STEP) : 0;
  if (step)
    emit_selected(c, step, 0, first + before, &(token){TOKEN_WORD, "1", first->at});
  else if (before)
    refuse(c, first->at, "a line cannot start with %s", first->text);
  else if (count >= 5 && selector_of(first + 1, ASSIGN) == KW_SET && selector_of(first + 3, SUM))
    sum(c, selector_of(first + 3, SUM));
  else if (count == 4 && name_equal(first[2].text, "ABS"))
    refuse(c, first[2].at, "dodo does not take a = ABS b; write a = b, and then ABS a");
  else if (count == 4 && is_number(first + 3) && first[3].text[0] == '-')
    refuse(c, first[3].at, "this is a negative number; to subtract, put a space after the minus");
  else if (count > 3)
    expect_end(c, first + 3);
  else if (selector_of(first + 1, ASSIGN))
    emit_selected(c, selector_of(first + 1, ASSIGN), 0, first, first + 2);
  else
    comparison(c, 0);
}

/* ---- Conditions ---- */

/* condition = ["NOT"] (command | comparison)
 * Returns false for a NOT alone, which the original compiler took before an OR. */
static bool condition(compiler *c) {
  unsigned not_bit = meaning_of(c, c->token) == KW_NOT ? NOT_BIT : 0;
  c->token += not_bit != 0;
  int meaning = classify(c);
  if (meaning == END_OF_FILE && not_bit) return false;
  if (meaning == EXPRESSION)
    comparison(c, not_bit);
  else if (meaning >= FIRST_SELECTOR)
    emit_command(c, c->token, meaning, not_bit);
  else if (meaning != MISTAKE)
    refuse(c, c->token->at, "expected a condition");
  return true;
}

enum { ANDOR_OR = 20 }; /* is added to ANDOR's count of further conditions */

/* conditions = condition (("AND" condition)* | ("OR" condition)*), each on a line of its own
 * The code jumps to `otherwise` unless they hold. */
static void conditions(compiler *c, int otherwise) {
  location start = c->token++->at;
  emit_opcode(c, ANDOR, start);
  emit_integer(c, 0);
  size_t chain_at = c->code.size - 1;
  int count = 1, joint = 0;
  bool is_whole = condition(c);
  for (; next_line(c) && !is_label(c->token); count++) {
    int word = classify(c);
    if (word != KW_AND && word != KW_OR) break;
    if (joint && word != joint)
      refuse(c, c->token->at, "AND and OR cannot be mixed in one list; nest a second IF");
    if (count == MAX_CONDITIONS)
      refuse(c, c->token->at, "the game takes at most %d conditions in one list", MAX_CONDITIONS);
    joint = word;
    c->token++;
    if (!condition(c)) refuse(c, c->token->at, "expected a condition");
  }
  if (!is_whole && joint != KW_OR) refuse(c, start, "expected a condition after NOT");
  if (!c->code.failed)
    c->code.bytes[chain_at] = (char)(count - 1 + (joint == KW_OR ? ANDOR_OR : 0));
  emit_jump(c, GOTO_IF_FALSE, otherwise, start);
}

/* ---- Blocks ---- */

static void open_block(compiler *c, block *it, int keyword, int closer) {
  *it = *c->block;
  it->outer = c->block;
  it->keyword = keyword;
  it->closer = closer;
  it->at = c->token->at;
  c->block = it;
  if (++it->depth <= MAX_NESTING) return;
  refuse(c, it->at, "blocks are nested more than %d deep, which is dodo's limit", MAX_NESTING);
  c->has_stopped = true;
}

/* Passes the block's last line, and returns where that is. */
static location close_block(compiler *c) {
  block *it = c->block;
  location end = c->token->at;
  c->block = it->outer;
  if (meaning_of(c, c->token) == it->closer) {
    expect_end(c, c->token + 1);
    next_line(c);
  } else if (it->at.line) {
    refuse(c, it->at, "this %s has no %s", keyword_name(it->keyword), keyword_name(it->closer));
  }
  return end;
}

/* if = "IF" conditions statement* ["ELSE" statement*] "ENDIF" */
static void if_statement(compiler *c) {
  int count = count_tokens(c->token);
  if (count >= 4 && name_equal(c->token[count - 2].text, "GOTO")) {
    refuse(c, c->token[count - 2].at, "dodo does not take IF ... GOTO; write IF, GOTO and ENDIF");
    next_line(c);
    return;
  }
  block it;
  int end = new_label(c);
  open_block(c, &it, KW_IF, KW_ENDIF);
  conditions(c, end);
  statements(c);
  for (bool has_else = false; meaning_of(c, c->token) == KW_ELSE;) {
    if (has_else) refuse(c, c->token->at, "this IF has had its ELSE already");
    int otherwise = end;
    end = new_label(c);
    emit_jump(c, GOTO, end, c->token->at);
    place_label(c, otherwise);
    has_else = meaning_of(c, ++c->token) != KW_IF;
    if (!has_else) refuse(c, c->token->at, "there is no ELSE IF; nest an IF with its own ENDIF");
    expect_end(c, c->token);
    next_line(c);
    statements(c);
  }
  place_label(c, end);
  close_block(c);
}

/* while = "WHILE" conditions statement* "ENDWHILE" */
static void while_statement(compiler *c) {
  block it;
  open_block(c, &it, KW_WHILE, KW_ENDWHILE);
  it.continue_label = new_label(c);
  it.break_label = new_label(c);
  place_label(c, it.continue_label);
  conditions(c, it.break_label);
  statements(c);
  emit_jump(c, GOTO, it.continue_label, close_block(c));
  place_label(c, it.break_label);
}

/* The keyword's argument at this place, which must be an integer variable or else a plain integer.
 */
static value integer_at(compiler *c, int place, bool is_variable) {
  const token *it = c->token + place;
  value given = free_value(c, it);
  if (given.kind && (given.is_float || (is_variable ? given.kind < GLOBAL : given.kind != LITERAL)))
    refuse(c, it->at, "expected an integer %s, but %s is %s",
           is_variable ? "variable" : "or a CONST_INT", it->text, value_description(given));
  return given;
}

/* repeat = "REPEAT" integer variable statement* "ENDREPEAT" */
static void repeat_statement(compiler *c) {
  block it;
  open_block(c, &it, KW_REPEAT, KW_ENDREPEAT);
  it.continue_label = new_label(c);
  it.break_label = new_label(c);
  bool has_both = has_words(c, 2, "TIMES VARIABLE");
  value times = integer_at(c, has_both, false), counter = integer_at(c, has_both ? 2 : 0, true);
  emit_operation(c, KW_SET, 0, counter, (value){LITERAL}, it.at);
  int body = new_label(c);
  place_label(c, body);
  next_line(c);
  statements(c);
  place_label(c, it.continue_label);
  location end = close_block(c);
  emit_operation(c, KW_ADD_THING_TO_THING, 0, counter, (value){LITERAL, false, {.i = 1}}, end);
  emit_operation(c, KW_IS_THING_GREATER_OR_EQUAL_TO_THING, 0, counter, times, end);
  emit_jump(c, GOTO_IF_FALSE, body, end);
  place_label(c, it.break_label);
}

typedef struct {
  value variable;
  name_map values;
  int next_test;    /* the label that the last test jumps to if it fails */
  int default_body; /* a label, if DEFAULT shares its body */
  location default_at;
  code_position default_start, default_end; /* of its body, if DEFAULT stands alone */
} switch_state;

/* case_labels = ("CASE" integer | "DEFAULT")+
 * Emits the tests, and returns false if there are none. */
static bool case_labels(compiler *c, switch_state *it, int body) {
  value cases[MAX_CONDITIONS];
  location lines[MAX_CONDITIONS];
  int count = 0;
  for (int word; (word = meaning_of(c, c->token)) == KW_CASE || word == KW_DEFAULT; next_line(c)) {
    location at = c->token->at;
    if (word == KW_DEFAULT) {
      if (it->default_at.line) refuse(c, at, "this SWITCH has had its DEFAULT already");
      expect_end(c, c->token + 1);
      it->default_at = at;
      it->default_body = body;
    } else if (count == MAX_CONDITIONS) {
      refuse(c, at, "at most %d CASEs can share one body", MAX_CONDITIONS);
    } else if (has_words(c, 1, "INTEGER")) {
      char text[12];
      cases[count] = integer_at(c, 1, false);
      snprintf(text, sizeof text, "%d", (int)cases[count].number.i);
      if (name_map_find(&it->values, text)) refuse(c, at, "there is a CASE %s already", text);
      if (cases[count].kind) remember(c, &it->values, text, 0);
      lines[count++] = at;
    }
  }
  if (!count) return false;
  place_label(c, it->next_test);
  it->next_test = new_label(c);
  if (count > 1) {
    emit_opcode(c, ANDOR, lines[0]);
    emit_integer(c, ANDOR_OR + count - 1);
  }
  for (int i = 0; i < count; i++)
    emit_operation(c, KW_IS_THING_EQUAL_TO_THING, 0, it->variable, cases[i], lines[i]);
  emit_jump(c, GOTO_IF_FALSE, it->next_test, lines[count - 1]);
  return true;
}

/* case = case_labels statement* "BREAK" */
static void case_group(compiler *c, switch_state *it) {
  location start = c->token->at;
  int keyword = meaning_of(c, c->token), body = new_label(c);
  bool has_tests = case_labels(c, it, body);
  if (!has_tests) it->default_start = position_now(c);
  place_label(c, body);
  c->ended_in_break = false;
  statements(c);
  if (!c->ended_in_break) refuse(c, start, "this %s does not end in BREAK", keyword_name(keyword));
  if (has_tests) return;
  it->default_end = position_now(c);
  it->default_body = -1;
}

/* switch = "SWITCH" variable case* "ENDSWITCH"
 * When every test has failed, DEFAULT's body follows, or a jump to it if a CASE shares it. */
static void switch_statement(compiler *c) {
  block it;
  switch_state state = {.next_test = -1, .default_body = -1};
  open_block(c, &it, KW_SWITCH, KW_ENDSWITCH);
  it.break_label = new_label(c);
  if (has_words(c, 1, "VARIABLE")) state.variable = integer_at(c, 1, true);
  next_line(c);
  location first = c->token->at;
  statements(c);
  if (c->token->at.line != first.line) refuse(c, first, "expected CASE or DEFAULT after SWITCH");
  for (int word; (word = meaning_of(c, c->token)) == KW_CASE || word == KW_DEFAULT;)
    case_group(c, &state);
  place_label(c, state.next_test);
  move_to_end(c, state.default_start, state.default_end);
  if (state.default_body >= 0) emit_jump(c, GOTO, state.default_body, state.default_at);
  place_label(c, it.break_label);
  name_map_free(&state.values);
  close_block(c);
}

/* scope = "{" statement* "}" */
static void scope_statement(compiler *c) {
  block it;
  open_block(c, &it, OPEN_BRACE, CLOSE_BRACE);
  for (block *outer = it.outer; outer; outer = outer->outer) {
    if (outer->keyword != OPEN_BRACE || !outer->at.line) continue;
    refuse(c, it.at, "scopes cannot be nested, and the { of %s is still open",
           line_of(c, outer->at).text);
    outer->at.line = 0; /* so that it gets no second error for being left open */
  }
  int outer = c->scope, own = c->next_scope++;
  c->scope = own;
  place_label(c, c->scopes.items[own].start);
  expect_end(c, c->token + 1);
  next_line(c);
  statements(c);
  place_label(c, c->scopes.items[own].end);
  c->scope = outer;
  close_block(c);
}

/* ---- Declarations ---- */

static bool is_same_place(location a, location b) {
  return a.file == b.file && a.line == b.line && a.column == b.column;
}

/* The first reading has declared the name, if it could. Returns that, or reports why not. */
static const declaration *new_name(compiler *c, const token *name) {
  const declaration *it = find_declaration(c, name->text);
  const name_entry *global = name_map_find(&c->names, name->text);
  const declaration *first = global ? &c->declarations.items[global->value] : it;
  if (strchr(name->text, '[')) {
    refuse(c, name->at, "these games have no arrays; declare a variable for each element");
    c->lacks_names = true;
  } else if (name->kind != TOKEN_WORD || !is_identifier(name->text)) {
    refuse(c, name->at, "'%s' cannot be a name, since a name starts with a letter", name->text);
  } else if (name_equal(name->text, "TIMERA") || name_equal(name->text, "TIMERB")) {
    refuse(c, name->at, "%s is a timer that every scope has, and cannot be declared", name->text);
  } else if (!first) {
    is_news(c, name->text); /* its keyword was mistyped, which is error enough */
  } else if (!is_same_place(first->at, name->at)) {
    refuse(c, name->at, "%s is also declared on %s", name->text, line_of(c, first->at).text);
  } else {
    return it;
  }
  return NULL;
}

/* variables = ("VAR_INT" | "VAR_FLOAT" | "LVAR_INT" | "LVAR_FLOAT") name+ */
static void variables(compiler *c, bool are_local) {
  const token *name = c->token + 1;
  if (name->kind == TOKEN_END) refuse(c, name->at, "expected the name of a variable");
  if (are_local && c->scope < 0)
    refuse(c, c->token->at, "%s must stand in a scope, between { and }", c->token->text);
  if (!are_local && c->target != MAIN_SCRIPT)
    refuse(c, c->token->at, "a CLEO script has no globals; write L%s in braces", c->token->text);
  for (; name->kind != TOKEN_END; name++) {
    const declaration *it = new_name(c, name);
    if (!it) continue;
    if (it->is_also_constant && c->set.edition == DODO_VC)
      refuse(c, name->at, "%s is the name of a constant in Vice City", name->text);
    if (it->value.number.u == (it->value.kind == LOCAL ? MAX_LOCALS : GLOBALS_LIMIT))
      refuse(c, name->at, "%s is one too many: there is room for %d %s", name->text,
             are_local ? MAX_LOCALS : (GLOBALS_LIMIT - SEGMENT_HEADER) / (int)sizeof(cell),
             are_local ? "local variables in a scope" : "global variables");
  }
}

/* constant = "CONST_INT" name integer | "CONST_FLOAT" name float */
static void constant(compiler *c, bool is_float) {
  if (!has_words(c, 2, "NAME NUMBER")) return;
  const token *number = c->token + 2;
  new_name(c, c->token + 1);
  if (!is_number(number) || literal_value(c, number).is_float != is_float)
    refuse(c, number->at, "expected %s", is_float ? "a float, such as 1.0" : "an integer");
}

/* label = name ":" */
static void labels(compiler *c) {
  for (char name[MAX_TOKEN_SIZE + 1]; take_label(c, name);) {
    location at = c->token[-1].at;
    int number = (int)name_map_find(&c->label_numbers, name)->value;
    location first = c->labels.items[number].at;
    if (!is_identifier(name)) refuse(c, at, "a label must start with a letter");
    if (!is_same_place(first, at))
      refuse(c, at, "the label %s is also on %s", name, line_of(c, first).text);
    place_label(c, number);
  }
}

/* ---- Files ---- */

/* use_of_file = "GOSUB_FILE" label file
 *             | ("LAUNCH_MISSION" | "LOAD_AND_LAUNCH_MISSION" | "REQUIRE") file */
static void use_of_file(compiler *c, int keyword) {
  const token *first = c->token, *name = first + (keyword == KW_GOSUB_FILE ? 2 : 1);
  if (keyword != KW_REQUIRE && c->target != MAIN_SCRIPT)
    refuse(c, first->at, "a CLEO script cannot use %s; REQUIRE adds a file to it", first->text);
  if (!may_name_file(c, keyword))
    refuse(c, first->at, "%s can stand only in %s", first->text,
           keyword == KW_REQUIRE ? "a file that is not required itself"
                                 : "the main file or a file of GOSUB_FILE");
  if (!has_words(c, (int)(name - first), name - first == 2 ? "LABEL FILE.sc" : "FILE.sc")) return;
  int number = find_file(c, name->text, role_named_by(keyword));
  if (number < 0) {
    refuse_missing_file(c, name);
    return;
  }
  const source_file *file = &c->files.items[number];
  if (file->role != role_named_by(keyword))
    refuse(c, name->at, "another command names this file too, and a file has only one use");
  if (keyword == KW_LAUNCH_MISSION) emit_jump(c, LAUNCH_MISSION, file->start, first->at);
  if (keyword == KW_LOAD_AND_LAUNCH_MISSION) {
    emit_opcode(c, LOAD_AND_LAUNCH_MISSION, first->at);
    emit_integer(c, file->mission);
  }
  if (keyword == KW_GOSUB_FILE && is_in_game(c, first, opcodes_find(&c->set, GOSUB_FILE))) {
    int target = label_named(c, first + 1);
    emit_jump(c, GOSUB_FILE, target, first->at);
    emit_label(c, target, first->at);
  }
}

/* The keyword that a file must start with, or 0. The next keyword is the one that ends it. */
static int opener_of(const compiler *c) {
  file_role role = c->files.items[c->in.file].role;
  if (role == MAIN_FILE && c->target == CLEO_SCRIPT) return KW_SCRIPT_START;
  bool is_mission = role == MAIN_FILE
                        ? c->first_statement == KW_MISSION_START || c->target == CLEO_MISSION
                        : role == SUBSCRIPT_FILE || role == MISSION_FILE;
  return is_mission ? KW_MISSION_START : 0;
}

/* frame = "MISSION_START" | "MISSION_END" | "SCRIPT_START" | "SCRIPT_END" */
static void frame(compiler *c, int keyword) {
  const token *it = c->token;
  bool is_end = keyword == KW_MISSION_END || keyword == KW_SCRIPT_END;
  int opener = opener_of(c);
  if (keyword - is_end != opener && !c->error_count)
    refuse(c, it->at, "%s belongs in %s", it->text,
           keyword >= KW_SCRIPT_START
               ? "the main file of a CLEO script, which compiles to a .cs file"
               : "a mission's file, with MISSION_START as its first statement");
  else if (keyword - is_end == opener && c->frame >= keyword)
    refuse(c, it->at, "this file has had its %s already", it->text);
  if (is_end)
    emit_opcode(c, keyword == KW_SCRIPT_END ? TERMINATE_THIS_CUSTOM_SCRIPT : TERMINATE_THIS_SCRIPT,
                it->at);
  c->frame = keyword;
  expect_end(c, it + 1);
}

/* ---- Statements ---- */

/* The keyword of the block that this one ends or divides, or 0. */
static int block_of(int word) {
  static const uint8_t openers[FIRST_COMMAND] = {
      [KW_ELSE] = KW_IF,          [KW_ENDIF] = KW_IF,        [KW_ENDWHILE] = KW_WHILE,
      [KW_ENDREPEAT] = KW_REPEAT, [KW_CASE] = KW_SWITCH,     [KW_DEFAULT] = KW_SWITCH,
      [KW_ENDSWITCH] = KW_SWITCH, [CLOSE_BRACE] = OPEN_BRACE};
  return word < FIRST_COMMAND ? openers[word] : 0;
}

/* jump = "BREAK" | "CONTINUE" */
static void jump(compiler *c, int target, const char *blocks) {
  if (target < 0) refuse(c, c->token->at, "%s must stand in %s", c->token->text, blocks);
  emit_jump(c, GOTO, target, c->token->at);
  expect_end(c, c->token + 1);
}

/* simple_statement = command | expression | jump | variables | constant | use_of_file | frame */
static void simple_statement(compiler *c, int word) {
  const token *it = c->token;
  if (word >= FIRST_SELECTOR)
    emit_command(c, it, word, 0);
  else if (word == EXPRESSION)
    expression(c);
  else if (word == KW_BREAK)
    jump(c, c->block->break_label, "a WHILE, REPEAT or SWITCH");
  else if (word == KW_CONTINUE)
    jump(c, c->block->continue_label, "a WHILE or REPEAT");
  else if (word >= KW_VAR_INT && word <= KW_LVAR_FLOAT)
    variables(c, word >= KW_LVAR_INT);
  else if (word == KW_CONST_INT || word == KW_CONST_FLOAT)
    constant(c, word == KW_CONST_FLOAT);
  else if (word >= KW_GOSUB_FILE && word <= KW_REQUIRE)
    use_of_file(c, word);
  else if (word >= KW_MISSION_START && word <= KW_SCRIPT_END)
    frame(c, word);
  else if (word >= KW_AND && word <= KW_NOT)
    refuse(c, it->at, "%s must stand in the conditions of an IF or a WHILE", it->text);
  else if (block_of(word))
    refuse(c, it->at, "this %s has no %s before it", it->text, keyword_name(block_of(word)));
  else if (word == KW_DUMP || word == KW_ENDDUMP)
    refuse(c, it->at, "dodo does not take DUMP; raw bytes can be written in a .sasm file");
  else if (word >= KW_VAR_TEXT_LABEL && word <= KW_LVAR_TEXT_LABEL16)
    refuse(c, it->at, "these games have no text variables, so there is no %s", it->text);
  if (word >= KW_VAR_TEXT_LABEL && word <= KW_LVAR_TEXT_LABEL16) c->lacks_names = true;
  while (word == KW_DUMP && next_line(c) && meaning_of(c, c->token) != KW_ENDDUMP) continue;
  next_line(c);
}

/* statement = label* (if | while | repeat | switch | scope | simple_statement)
 * Reads them up to the end of the file, or to a keyword that belongs to an open block. */
static void statements(compiler *c) {
  while (c->token->kind != TOKEN_END && !c->has_stopped) {
    labels(c);
    int word = classify(c), wanted = block_of(word);
    for (const block *open = c->block; open && wanted; open = open->outer)
      if (open->keyword == wanted) return;
    if (word == KW_IFNOT || word == KW_WHILENOT)
      refuse(c, c->token->at, "dodo does not take %s; put a space before NOT", c->token->text);
    if (word == KW_IF || word == KW_IFNOT)
      if_statement(c);
    else if (word == KW_WHILE || word == KW_WHILENOT)
      while_statement(c);
    else if (word == KW_REPEAT)
      repeat_statement(c);
    else if (word == KW_SWITCH)
      switch_statement(c);
    else if (word == OPEN_BRACE)
      scope_statement(c);
    else
      simple_statement(c, word);
    if (word != END_OF_FILE && word != OPEN_BRACE) c->ended_in_break = word == KW_BREAK;
  }
}

/* file = statement*
 *      | "MISSION_START" statement* "MISSION_END" statement*
 *      | "SCRIPT_START" statement* "SCRIPT_END" statement* */
void parse_file(compiler *c, int file) {
  block whole = {.break_label = -1, .continue_label = -1};
  c->block = &whole;
  c->next_scope = c->files.items[file].first_scope;
  c->frame = 0;
  place_label(c, c->files.items[file].start);
  open_file(c, file);
  next_line(c);
  int opener = opener_of(c);
  location start = c->token->at;
  bool is_opened = opener && classify(c) == opener;
  if (opener && !is_opened) refuse(c, start, "this file must start with %s", keyword_name(opener));
  statements(c);
  if (is_opened && c->frame == opener)
    refuse(c, start, "this %s has no %s", keyword_name(opener), keyword_name(opener + 1));
  c->block = NULL;
}
