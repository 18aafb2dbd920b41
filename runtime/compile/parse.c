/* The grammar of statements. Each rule has a function, which checks it and emits its code. It
 * starts at the first token of its rule, with `word` saying what that is. */
#include "runtime/compile/compiler.h"

/* Each keyword, the function for its statement, and the words after it; NULL if those vary. */
#define KEYWORDS(X) \
  X(IF, if_statement, NULL) \
  X(ELSE, misplaced, NULL) \
  X(ENDIF, misplaced, "") \
  X(WHILE, while_statement, NULL) \
  X(ENDWHILE, misplaced, "") \
  X(REPEAT, repeat_statement, " TIMES VARIABLE") \
  X(ENDREPEAT, misplaced, "") \
  X(SWITCH, switch_statement, " VARIABLE") \
  X(CASE, misplaced, " INTEGER") \
  X(DEFAULT, misplaced, "") \
  X(ENDSWITCH, misplaced, "") \
  X(BREAK, jump, "") \
  X(CONTINUE, jump, "") \
  X(AND, misplaced, NULL) \
  X(OR, misplaced, NULL) \
  X(NOT, misplaced, NULL) \
  X(VAR_INT, variables, NULL) \
  X(VAR_FLOAT, variables, NULL) \
  X(LVAR_INT, variables, NULL) \
  X(LVAR_FLOAT, variables, NULL) \
  X(CONST_INT, constant, " NAME NUMBER") \
  X(CONST_FLOAT, constant, " NAME NUMBER") \
  X(GOSUB_FILE, use_of_file, " LABEL FILE.sc") \
  X(LAUNCH_MISSION, use_of_file, " FILE.sc") \
  X(LOAD_AND_LAUNCH_MISSION, use_of_file, " FILE.sc") \
  X(REQUIRE, use_of_file, " FILE.sc") \
  X(MISSION_START, frame, "") \
  X(MISSION_END, frame, "") \
  X(SCRIPT_START, frame, "") \
  X(SCRIPT_END, frame, "") \
  X(IFNOT, if_statement, NULL) \
  X(WHILENOT, while_statement, NULL) \
  X(DUMP, dump, NULL) \
  X(ENDDUMP, dump, NULL) \
  X(VAR_TEXT_LABEL, text_variables, NULL) \
  X(LVAR_TEXT_LABEL, text_variables, NULL) \
  X(VAR_TEXT_LABEL16, text_variables, NULL) \
  X(LVAR_TEXT_LABEL16, text_variables, NULL)
#define AS_WORD(name, parser, form) KW_##name,
#define AS_SPELLING(name, parser, form) {#name, form},
#define AS_PARSER(name, parser, form) parser,

/* What a statement can start with. For a selector or a command, its number is added. */
enum { OPEN_BRACE, CLOSE_BRACE, KEYWORDS(AS_WORD) SELECTOR, COMMAND = SELECTOR + AT_LEAST + 1 };
enum { END_OF_FILE = -1, LABEL = -2, EXPRESSION = -3, MISTAKE = -4 };

static const struct {
  const char *name, *form;
} keywords[] = {{"{", ""}, {"}", ""}, KEYWORDS(AS_SPELLING)};

/* The opcodes that statements emit, and what ANDOR adds to its count of further conditions. */
enum { GOTO = 0x2, GOTO_IF_FALSE = 0x4D, ANDOR = 0xD6, ANDOR_OR = 20 };
enum { LAUNCH_MISSION = 0xD7, GOSUB_FILE = 0x2CD, LOAD_AND_LAUNCH_MISSION = 0x417 };

/* A statement that holds others. The keywords after its own, up to `closer`, belong to it. */
typedef struct block {
  struct block *outer;
  int keyword, closer, depth;
  location at;
  int break_label, continue_label; /* its own or else the outer block's; 0 if there is none */
} block;

static void statements(compiler *c);

/* ---- The first word of a statement ---- */

static void learn_keywords(compiler *c) {
  for (int i = 0; i < COMMAND; i++)
    remember(c, &c->meanings, i < SELECTOR ? keywords[i].name : selector_name(i - SELECTOR), i);
  /* The games have no such opcodes, and compilers use those that compare two globals. */
  remember(c, &c->meanings, "IS_INT_LVAR_EQUAL_TO_INT_VAR", SELECTOR + EQUAL);
  remember(c, &c->meanings, "IS_FLOAT_LVAR_EQUAL_TO_FLOAT_VAR", SELECTOR + EQUAL);
}

/* A mistyped keyword then counts as the right one, and a mistyped command is passed over. */
static int refuse_word(compiler *c, const token *it) {
  suggestion nearest = {it->text};
  const opcode *op;
  for (int i = KW_IF; i < COMMAND; i++) suggestion_offer(&nearest, c->meanings.entries[i].name);
  for (size_t i = 0; (op = dodo_opcode_at(c->set.table, i)); i++)
    if (opcodes_find(&c->set, op->id) == op && !(op->flags & OP_NOT_ON_PC))
      suggestion_offer(&nearest, op->name);
  const name_entry *meant = nearest.best ? name_map_find(&c->meanings, nearest.best) : NULL;
  c->lacks_names |= strchr(it->text, ':') != NULL;
  if (opcodes_named(&c->other_game, it->text))
    is_in_game(c, it, NULL);
  else if (strchr(it->text, ':') && !is_number(it))
    REFUSE(c, it->at, "a label is a name, a colon and then a space or the end of the line");
  else if (it > c->in.tokens && constants_find(c->constants, NULL, it->text))
    REFUSE(c, it->at, "a condition is a command or a comparison; for an endless loop, use GOTO");
  else if (find_symbol(c, it->text) || is_number(it))
    REFUSE(c, it[1].at, "expected an operator after %s, such as = or >", it->text);
  else
    REFUSE(c, it->at, "unknown command '%s'%s", it->text, advice_for(c, &nearest).text);
  return meant && meant->value < SELECTOR ? (int)meant->value : MISTAKE;
}

/* Each word is looked up once, so an unknown one gets one error however often it stands. */
static int meaning_of(compiler *c, const token *it) {
  if (it->kind == TOKEN_END || c->has_stopped) return END_OF_FILE;
  if (it->kind == TOKEN_LABEL) return LABEL;
  if (it[0].kind == TOKEN_OPERATOR || it[1].kind == TOKEN_OPERATOR) return EXPRESSION;
  if (it->kind == TOKEN_STRING) REFUSE(c, it->at, "a line cannot start with a string");
  const name_entry *known = name_map_find(&c->meanings, it->text);
  if (known) return (cell){.u = known->value}.i;
  const opcode *op = opcodes_named(&c->set, it->text);
  if (!op && c->block->outer && name_equal(it->text, "END")) {
    REFUSE(c, it->at, "expected %s", keywords[c->block->closer].name);
    return c->block->closer;
  }
  if (!op && c->is_scanning) return MISTAKE;
  int word = op ? COMMAND + (int)dodo_opcode_id(&c->set, op) : refuse_word(c, it);
  remember(c, &c->meanings, it->text, (uint32_t)word);
  return word;
}

/* Moves to a statement, and checks the number of words after its keyword. */
static int move_to(compiler *c, const token *it) {
  c->token = it;
  c->word = meaning_of(c, it);
  const char *form = c->word >= 0 && c->word < SELECTOR ? keywords[c->word].form : NULL;
  int wanted = 0;
  for (const char *at = form; at && *at; at++) wanted += *at == ' ';
  if (form && !wanted) expect_end(c, it + 1);
  if (wanted && wanted != count_tokens(it + 1)) REFUSE(c, it->at, "expected %s%s", it->text, form);
  return c->word;
}

static int next_statement(compiler *c) {
  next_line(c);
  return move_to(c, c->in.tokens);
}

/* ---- Commands and conditions ---- */

/* command = (name | selector) argument* */
static void any_command(compiler *c, unsigned not_bit) {
  const token *name = c->token;
  int count = count_tokens(name + 1), wanted = c->word == SELECTOR + ABS ? 1 : 2;
  for (const token *it = name + 1; it->kind != TOKEN_END; it++)
    if (it->kind == TOKEN_OPERATOR)
      REFUSE(c, it->at, "an argument cannot be a sum; work it out in a variable first");
  if (c->word >= COMMAND)
    command(c, (unsigned)(c->word - COMMAND), not_bit);
  else if (count == wanted)
    emit_selected(c, c->word - SELECTOR, not_bit, name + 1, name + count);
  else
    REFUSE(c, name->at, "%s takes %s", name->text, wanted == 1 ? "1 argument" : "2 arguments");
}

/* condition = ["NOT"] (command | comparison), after IF, WHILE, AND or OR
 * Returns false for a NOT alone, which the original compiler took before an OR. */
static bool condition(compiler *c) {
  unsigned not_bit = move_to(c, c->token + 1) == KW_NOT ? NOT_BIT : 0;
  if (not_bit && move_to(c, c->token + 1) == END_OF_FILE) return false;
  if (c->word == EXPRESSION)
    comparison(c, not_bit);
  else if (c->word >= SELECTOR)
    any_command(c, not_bit);
  else if (c->word != MISTAKE)
    REFUSE(c, c->token->at, "expected a condition");
  return true;
}

/* conditions = condition (("AND" condition)* | ("OR" condition)*), each on a line of its own
 * The code jumps to `otherwise` unless they hold. */
static void conditions(compiler *c, int otherwise) {
  location start = c->token->at;
  if (c->word == KW_IFNOT || c->word == KW_WHILENOT)
    REFUSE(c, start, "dodo does not take %s; put a space before NOT", c->token->text);
  emit_opcode(c, ANDOR, start);
  emit_integer(c, 0);
  size_t chain_at = c->code->bytes.size - 1;
  int count = 1, joint = 0;
  bool is_whole = condition(c);
  for (; next_statement(c) == KW_AND || c->word == KW_OR; count++) {
    if (joint && c->word != joint)
      REFUSE(c, c->token->at, "AND and OR cannot be mixed in one list; nest a second IF");
    if (count == MAX_CONDITIONS)
      REFUSE(c, c->token->at, "the game takes at most %d conditions in one list", MAX_CONDITIONS);
    joint = c->word;
    if (!condition(c)) REFUSE(c, c->token->at, "expected a condition");
  }
  if (!is_whole && joint != KW_OR) REFUSE(c, start, "expected a condition after NOT");
  if (!c->code->bytes.failed)
    c->code->bytes.bytes[chain_at] = (char)(count - 1 + (joint == KW_OR ? ANDOR_OR : 0));
  emit_jump(c, GOTO_IF_FALSE, otherwise, start);
}

/* ---- Blocks ---- */

static void open_block(compiler *c, block *it, int keyword, int closer) {
  *it = (block){c->block, keyword, closer, c->block->depth + 1, c->token->at};
  bool is_loop = keyword == KW_WHILE || keyword == KW_REPEAT;
  it->break_label = is_loop || keyword == KW_SWITCH ? new_label(c) : it->outer->break_label;
  it->continue_label = is_loop ? new_label(c) : it->outer->continue_label;
  c->block = it;
  if (it->depth <= MAX_NESTING) return;
  REFUSE(c, it->at, "blocks are nested more than %d deep, which is dodo's limit", MAX_NESTING);
  c->has_stopped = c->lacks_names = true;
}

static void close_block(compiler *c) {
  block *it = c->block;
  if (it->keyword >= KW_WHILE) place_label(c, it->break_label);
  c->block = it->outer;
  c->keeps_line = c->word != it->closer;
  if (c->keeps_line && it->at.line)
    REFUSE(c, it->at, "this %s has no %s", keywords[it->keyword].name, keywords[it->closer].name);
}

/* if = "IF" conditions statement* ["ELSE" statement*] "ENDIF" */
static void if_statement(compiler *c) {
  int count = count_tokens(c->token);
  if (count >= 4 && name_equal(c->token[count - 2].text, "GOTO")) {
    REFUSE(c, c->token[count - 2].at, "dodo does not take IF ... GOTO; write IF, GOTO and ENDIF");
    return;
  }
  block it;
  int end = new_label(c);
  open_block(c, &it, KW_IF, KW_ENDIF);
  conditions(c, end);
  statements(c);
  for (bool has_else = false; c->word == KW_ELSE; statements(c)) {
    const token *rest = c->token + 1;
    if (has_else) REFUSE(c, c->token->at, "this IF has had its ELSE already");
    int otherwise = end;
    end = new_label(c);
    emit_jump(c, GOTO, end, c->token->at);
    place_label(c, otherwise);
    has_else = !name_equal(rest->text, "IF");
    if (!has_else) REFUSE(c, rest->at, "there is no ELSE IF; nest an IF with its own ENDIF");
    expect_end(c, rest);
    next_statement(c);
  }
  place_label(c, end);
  close_block(c);
}

/* while = "WHILE" conditions statement* "ENDWHILE" */
static void while_statement(compiler *c) {
  block it;
  open_block(c, &it, KW_WHILE, KW_ENDWHILE);
  place_label(c, it.continue_label);
  conditions(c, it.break_label);
  statements(c);
  emit_jump(c, GOTO, it.continue_label, c->token->at);
  close_block(c);
}

/* A keyword's argument, which must be an integer variable or else a plain integer. */
static value integer_at(compiler *c, const token *it, bool wants_variable) {
  value given = value_of(c, it, NULL, 0);
  bool fits = !given.is_float && (wants_variable ? is_a_variable(given) : given.kind == LITERAL);
  if (given.kind && !fits)
    REFUSE(c, it->at, "expected an integer %s, but %s is %s",
           wants_variable ? "variable" : "or a CONST_INT", it->text, value_description(given));
  return given;
}

/* repeat = "REPEAT" integer variable statement* "ENDREPEAT" */
static void repeat_statement(compiler *c) {
  block it;
  open_block(c, &it, KW_REPEAT, KW_ENDREPEAT);
  value times = integer_at(c, c->token + 1, false), counter = integer_at(c, c->token + 2, true);
  emit_operation(c, SET, 0, counter, (value){LITERAL}, it.at);
  int body = new_label(c);
  place_label(c, body);
  next_statement(c);
  statements(c);
  place_label(c, it.continue_label);
  emit_operation(c, ADD, 0, counter, (value){LITERAL, false, {.i = 1}}, c->token->at);
  emit_operation(c, AT_LEAST, 0, counter, times, c->token->at);
  emit_jump(c, GOTO_IF_FALSE, body, c->token->at);
  close_block(c);
}

typedef struct {
  value variable;
  name_map values;
  location default_at;
  fragment last; /* what runs when every test has failed */
} switch_state;

/* case_labels = ("CASE" integer | "DEFAULT")+
 * Emits the tests, which jump to `otherwise` if all fail. Returns false if there are none. */
static bool case_labels(compiler *c, switch_state *it, int otherwise) {
  symbol cases[MAX_CONDITIONS];
  int count = 0;
  for (; c->word == KW_CASE || c->word == KW_DEFAULT; next_statement(c)) {
    location at = c->token->at;
    if (c->word == KW_DEFAULT) {
      if (it->default_at.line) REFUSE(c, at, "this SWITCH has had its DEFAULT already");
      it->default_at = at;
    } else if (count == MAX_CONDITIONS) {
      REFUSE(c, at, "at most %d CASEs can share one body", MAX_CONDITIONS);
    } else {
      value given = integer_at(c, c->token + 1, false);
      phrase number = phrase_of("%d", (int)given.number.i);
      if (given.kind)
        declare(c, &it->values, &(token){TOKEN_WORD, number.text, at}, given, "a CASE ");
      cases[count++] = (symbol){(value){LITERAL, false, given.number}, at};
    }
  }
  if (count > 1) {
    emit_opcode(c, ANDOR, cases->at);
    emit_integer(c, ANDOR_OR + count - 1);
  }
  for (int i = 0; i < count; i++)
    emit_operation(c, EQUAL, 0, it->variable, cases[i].value, cases[i].at);
  if (count) emit_jump(c, GOTO_IF_FALSE, otherwise, cases[count - 1].at);
  return count;
}

/* case = case_labels statement* "BREAK"
 * The body of a DEFAULT alone goes last. If a CASE shares the body, a jump to it does. */
static void case_group(compiler *c, switch_state *it) {
  location start = c->token->at;
  int keyword = c->word, body = new_label(c), end = new_label(c);
  bool has_tests = case_labels(c, it, end), has_default = it->default_at.line >= start.line;
  place_label(c, body);
  fragment *outer = c->code;
  if (has_default) c->code = &it->last;
  if (has_default && has_tests) emit_jump(c, GOTO, body, it->default_at);
  if (has_tests) c->code = outer;
  c->ended_in_break = false;
  statements(c);
  if (!c->ended_in_break) REFUSE(c, start, "this %s does not end in BREAK", keywords[keyword].name);
  c->code = outer;
  place_label(c, end);
}

/* switch = "SWITCH" variable case* "ENDSWITCH" */
static void switch_statement(compiler *c) {
  block it;
  open_block(c, &it, KW_SWITCH, KW_ENDSWITCH);
  switch_state state = {integer_at(c, c->token + 1, true)};
  next_statement(c);
  location first = c->token->at;
  statements(c);
  if (c->token->at.line != first.line) REFUSE(c, first, "expected CASE or DEFAULT after SWITCH");
  while (c->word == KW_CASE || c->word == KW_DEFAULT) case_group(c, &state);
  emit_fragment(c, &state.last);
  name_map_free(&state.values);
  close_block(c);
}

/* scope = "{" statement* "}"
 * The labels just before the brace belong to the scope. */
static void scope_statement(compiler *c) {
  block it;
  open_block(c, &it, OPEN_BRACE, CLOSE_BRACE);
  for (block *outer = it.outer; outer; outer = outer->outer) {
    if (outer->keyword != OPEN_BRACE || !outer->at.line) continue;
    REFUSE(c, it.at, "scopes cannot be nested, and the { of %s is still open",
           line_of(c, outer->at).text);
    outer->at.line = 0; /* so that it gets no second error for being left open */
    c->lacks_names = true;
  }
  int outer = c->scope, own = c->next_scope++;
  if ((size_t)own >= c->scopes.count && !KEEP(c, c->scopes, (scope){.results = -1})) own = 0;
  for (size_t i = c->first_label; i < c->symbols.count; i++) c->symbols.items[i].scope = own;
  c->scope = own;
  place_label(c, c->scopes.items[own].start = new_label(c));
  next_statement(c);
  statements(c);
  place_label(c, c->scopes.items[own].end = new_label(c));
  c->scope = outer;
  close_block(c);
}

/* jump = "BREAK" | "CONTINUE" */
static void jump(compiler *c) {
  int target = c->word == KW_BREAK ? c->block->break_label : c->block->continue_label;
  if (!target)
    REFUSE(c, c->token->at, "%s must stand in %s", c->token->text,
           c->word == KW_BREAK ? "a WHILE, REPEAT or SWITCH" : "a WHILE or REPEAT");
  emit_jump(c, GOTO, target, c->token->at);
}

/* ---- Declarations ---- */

static void check_name(compiler *c, const token *name) {
  if (strpbrk(name->text, "[]")) {
    REFUSE(c, name->at, "these games have no arrays; declare a variable for each element");
    c->lacks_names = true;
  }
  if (name->kind == TOKEN_STRING || name_lower(*name->text) < 'a' || name_lower(*name->text) > 'z')
    REFUSE(c, name->at, "'%s' cannot be a name, since a name starts with a letter", name->text);
  if (name->kind == TOKEN_WORD && name->text[strlen(name->text) - 1] == ':')
    REFUSE(c, name->at, "only a label ends in a colon");
}

/* Declares a variable or a constant. A local may not have the name of a global either. */
static const symbol *new_name(compiler *c, const token *name, value it) {
  check_name(c, name);
  if (name_equal(name->text, "TIMERA") || name_equal(name->text, "TIMERB"))
    REFUSE(c, name->at, "%s is a timer that every scope has, and cannot be declared", name->text);
  name_map *globals = &c->scopes.items->names;
  if (it.kind == LOCAL && name_map_find(globals, name->text))
    declare(c, globals, name, it, "a name ");
  int index = declare(c, it.kind == LOCAL ? &c->scopes.items[c->scope].names : globals, name, it,
                      "a name ");
  c->has_variables = true;
  c->symbols.items[index].is_also_constant =
      constants_find(c->constants, &c->constants->all, name->text) ||
      name_map_find(&c->default_models, name->text);
  return &c->symbols.items[index];
}

/* variables = ("VAR_INT" | "VAR_FLOAT" | "LVAR_INT" | "LVAR_FLOAT") name+
 * In the first reading a global's offset counts from the first global of its file. */
static void variables(compiler *c) {
  const token *name = c->token + 1;
  bool is_local = c->word >= KW_LVAR_INT;
  if (name->kind == TOKEN_END) REFUSE(c, name->at, "expected the name of a variable");
  if (is_local && !c->scope)
    REFUSE(c, c->token->at, "%s must stand in a scope, between { and }", c->token->text);
  if (!is_local && c->target != MAIN_SCRIPT)
    REFUSE(c, c->token->at, "a CLEO script has no globals; write L%s in braces", c->token->text);
  for (uint32_t *globals_size = &c->files[name->at.file].globals_size; name->kind; name++) {
    value it = {is_local ? LOCAL : GLOBAL, c->word == KW_VAR_FLOAT || c->word == KW_LVAR_FLOAT};
    it.number.u = is_local ? (uint32_t)c->scopes.items[c->scope].names.count : *globals_size;
    *globals_size += is_local ? 0 : sizeof(cell);
    const symbol *declared = new_name(c, name, it);
    if (declared->is_also_constant && c->set.edition == DODO_VC)
      REFUSE(c, name->at, "%s is the name of a constant in Vice City", name->text);
    if (declared->value.number.u == (is_local ? MAX_LOCALS : GLOBALS_LIMIT))
      REFUSE(c, name->at, "%s is one too many: there is room for %d %s", name->text,
             is_local ? MAX_LOCALS : (GLOBALS_LIMIT - SEGMENT_HEADER) / (int)sizeof(cell),
             is_local ? "local variables in a scope" : "global variables");
  }
}

/* constant = "CONST_INT" name integer | "CONST_FLOAT" name float */
static void constant(compiler *c) {
  const token *number = c->token + 2;
  bool is_float = c->word == KW_CONST_FLOAT;
  value given = is_number(number) ? literal_value(c, number) : (value){0};
  new_name(c, c->token + 1, (value){LITERAL, is_float, given.number});
  if (!given.kind || given.is_float != is_float)
    REFUSE(c, number->at, "expected %s", is_float ? "a float, such as 1.0" : "an integer");
}

/* label = name ":" */
static void label(compiler *c) {
  check_name(c, c->token);
  place_label(c, declare(c, &c->out->names.labels, c->token, (value){0}, "a label "));
  if (move_to(c, c->token + 1) == END_OF_FILE) next_statement(c);
}

/* ---- Files ---- */

/* use_of_file = "GOSUB_FILE" label file
 *             | ("LAUNCH_MISSION" | "LOAD_AND_LAUNCH_MISSION" | "REQUIRE") file
 * Only the main file and its GOSUB_FILE files may start others. A required file requires none,
 * and is a part of the main file if several require it. */
static void use_of_file(compiler *c) {
  const token *first = c->token, *name = first + count_tokens(first) - 1;
  const source_file *here = &c->files[first->at.file];
  file_role role = (file_role)(EXTENSION_FILE + c->word - KW_GOSUB_FILE);
  if (role != REQUIRED_FILE && c->target != MAIN_SCRIPT)
    REFUSE(c, first->at, "a CLEO script cannot use %s; REQUIRE adds a file to it", first->text);
  if (role == REQUIRED_FILE ? here->role == role : c->files[here->owner].role > EXTENSION_FILE) {
    REFUSE(c, first->at, "%s can stand only in %s", first->text,
           role == REQUIRED_FILE ? "a file that is not required itself"
                                 : "the main file or a file of GOSUB_FILE");
    c->lacks_names = true;
    return;
  }
  source_file *file = find_file(c, name, role);
  if (!file) return;
  if (file->role != role)
    REFUSE(c, name->at, "another command names this file too, and a file has only one use");
  if (file->role == REQUIRED_FILE && file->owner != first->at.file) file->owner = 0;
  if (role == SUBSCRIPT_FILE) emit_jump(c, LAUNCH_MISSION, file->start, first->at);
  if (role == MISSION_FILE) {
    emit_opcode(c, LOAD_AND_LAUNCH_MISSION, first->at);
    emit_integer(c, file->mission);
  }
  if (role == EXTENSION_FILE && is_in_game(c, first, opcodes_find(&c->set, GOSUB_FILE))) {
    emit_jump(c, GOSUB_FILE, label_named(c, first + 1), first->at);
    emit_label(c, label_named(c, first + 1), first->at);
  }
}

/* The keyword that this file must start with, or 0. The next keyword is the one that ends it. */
static int opener_of(const compiler *c) {
  file_role role = c->files[c->in.at.file].role;
  if (role == MAIN_FILE && c->target == CLEO_SCRIPT) return KW_SCRIPT_START;
  bool is_mission = role == MAIN_FILE ? c->framing == CLEO_MISSION || c->target == CLEO_MISSION
                                      : role == SUBSCRIPT_FILE || role == MISSION_FILE;
  return is_mission ? KW_MISSION_START : 0;
}

/* frame = "MISSION_START" | "MISSION_END" | "SCRIPT_START" | "SCRIPT_END" */
static void frame(compiler *c) {
  const token *it = c->token;
  bool is_end = c->word == KW_MISSION_END || c->word == KW_SCRIPT_END;
  bool is_cleo = c->word >= KW_SCRIPT_START, belongs = c->word - is_end == opener_of(c);
  if (!belongs && !c->error_count)
    REFUSE(c, it->at, "%s belongs in %s", it->text,
           is_cleo ? "the main file of a CLEO script, which compiles to a .cs file"
                   : "a mission's file, with MISSION_START as its first statement");
  if (belongs && c->frame >= c->word)
    REFUSE(c, it->at, "this file has had its %s already", it->text);
  if (is_end)
    emit_opcode(c, is_cleo ? TERMINATE_THIS_CUSTOM_SCRIPT : TERMINATE_THIS_SCRIPT, it->at);
  c->frame = c->word;
}

/* ---- Statements ---- */

/* A keyword that belongs to a block or to its conditions, and stands outside them. */
static void misplaced(compiler *c) {
  static const uint8_t openers[] = {
      [CLOSE_BRACE] = OPEN_BRACE, [KW_ELSE] = KW_IF,          [KW_ENDIF] = KW_IF,
      [KW_ENDWHILE] = KW_WHILE,   [KW_ENDREPEAT] = KW_REPEAT, [KW_CASE] = KW_SWITCH,
      [KW_DEFAULT] = KW_SWITCH,   [KW_ENDSWITCH] = KW_SWITCH};
  const token *it = c->token;
  if (c->word >= KW_AND)
    REFUSE(c, it->at, "%s must stand in the conditions of an IF or a WHILE", it->text);
  else
    REFUSE(c, it->at, "this %s has no %s before it", it->text, keywords[openers[c->word]].name);
}

static void dump(compiler *c) {
  REFUSE(c, c->token->at, "dodo does not take DUMP; raw bytes can be written in a .sasm file");
  while (c->word == KW_DUMP && c->token->kind && !name_equal(c->token->text, "ENDDUMP"))
    next_line(c);
}

static void text_variables(compiler *c) {
  REFUSE(c, c->token->at, "these games have no text variables, so there is no %s", c->token->text);
  c->lacks_names = true;
}

/* statement = label* (command | expression | the statement of a keyword)
 * Reads them up to the end of the file, or to a keyword that belongs to an open block. */
static void statements(compiler *c) {
  static void (*const parsers[])(compiler *) = {scope_statement, misplaced, KEYWORDS(AS_PARSER)};
  for (;;) {
    c->first_label = c->symbols.count;
    while (c->word == LABEL) label(c);
    int word = c->word;
    if (word == END_OF_FILE) return;
    for (const block *open = c->block; word <= KW_ENDSWITCH && open->outer; open = open->outer)
      if (word > open->keyword && word <= open->closer) return;
    if (word >= SELECTOR) any_command(c, 0);
    if (word == EXPRESSION) expression(c);
    if (word >= 0 && word < SELECTOR) parsers[word](c);
    if (word != OPEN_BRACE) c->ended_in_break = word == KW_BREAK;
    if (!c->keeps_line) next_statement(c);
    c->keeps_line = false;
  }
}

/* file = statement*
 *      | "MISSION_START" statement* "MISSION_END" statement*
 *      | "SCRIPT_START" statement* "SCRIPT_END" statement* */
void parse_file(compiler *c, int file) {
  block whole = {0};
  if (!c->meanings.count) learn_keywords(c);
  if (c->is_scanning) c->files[file].first_scope = (int)c->scopes.count;
  c->block = &whole;
  c->next_scope = c->files[file].first_scope;
  c->frame = c->in.comment_depth = c->in.directive_depth = c->in.skipped_from = 0;
  c->in.at = (location){file};
  place_label(c, c->files[file].start);
  int first = next_statement(c);
  location start = c->token->at;
  if (!file && c->is_scanning)
    c->framing = first == KW_SCRIPT_START    ? CLEO_SCRIPT
                 : first == KW_MISSION_START ? CLEO_MISSION
                                             : MAIN_SCRIPT;
  if (!file && first == END_OF_FILE) REFUSE(c, start, "this script is empty");
  int opener = opener_of(c);
  if (opener && first != opener)
    REFUSE(c, start, "this file must start with %s", keywords[opener].name);
  statements(c);
  if (opener && first == opener && c->frame == opener)
    REFUSE(c, start, "this %s has no %s", keywords[opener].name, keywords[opener + 1].name);
  if (c->is_scanning) c->has_stopped = c->has_broken_off;
  c->block = NULL;
}
