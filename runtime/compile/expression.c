/* Operators, and the selectors that they stand for. */
#include "runtime/compile/compiler.h"

/* The ways to write a selector as an operator. SWAPPED compares the right side with the left. */
enum { ASSIGN, SUM, STEP, COMPARE, SWAPPED, FORMS };

/* Of a selector's commands, which are ranges of ids, the first whose operands fit is used. */
static const struct {
  const char *name;
  uint16_t ids[3][2];
  const char *spellings[FORMS];
} selectors[] = {[SET] = {"SET", {{0x04, 0x07}, {0x84, 0x8B}, {0x4AE, 0x4AF}}, {"="}},
                 [CSET] = {"CSET", {{0x8C, 0x93}}, {"=#"}},
                 [ABS] = {"ABS", {{0x94, 0x97}}},
                 [ADD] = {"ADD_THING_TO_THING", {{0x08, 0x0B}, {0x58, 0x5F}}, {"+=", "+", "++"}},
                 [SUB] = {"SUB_THING_FROM_THING", {{0x0C, 0x0F}, {0x60, 0x67}}, {"-=", "-", "--"}},
                 [MULT] = {"MULT_THING_BY_THING", {{0x10, 0x13}, {0x68, 0x6F}}, {"*=", "*"}},
                 [DIV] = {"DIV_THING_BY_THING", {{0x14, 0x17}, {0x70, 0x77}}, {"/=", "/"}},
                 [ADD_TIMED] = {"ADD_THING_TO_THING_TIMED", {{0x78, 0x7D}}, {"+=@", "+@"}},
                 [SUB_TIMED] = {"SUB_THING_FROM_THING_TIMED", {{0x7E, 0x83}}, {"-=@", "-@"}},
                 [EQUAL] = {"IS_THING_EQUAL_TO_THING",
                            {{0x38, 0x3C}, {0x42, 0x46}, {0x4A3, 0x4A4}},
                            {[COMPARE] = "="}},
                 [GREATER] = {"IS_THING_GREATER_THAN_THING",
                              {{0x18, 0x27}, {0x4B0, 0x4B3}},
                              {[COMPARE] = ">", "<"}},
                 [AT_LEAST] = {"IS_THING_GREATER_OR_EQUAL_TO_THING",
                               {{0x28, 0x37}, {0x4B4, 0x4B7}},
                               {[COMPARE] = ">=", "<="}}};

/* Vice City added the commands that take a constant, so theirs are the only high ids. */
enum { FIRST_TAKING_CONSTANT = 0x4A3, GLOBAL_INTS_EQUAL = 0x3A, GLOBAL_FLOATS_EQUAL = 0x44 };

const char *selector_name(int selector) {
  return selector <= AT_LEAST ? selectors[selector].name : NULL;
}

value wanted_by(const opcode *op, int index) {
  char place = op->operands[index].place;
  value it = {op->id >= FIRST_TAKING_CONSTANT ? NAMED : LITERAL, kind_is_float(op->kinds[index])};
  if (place) it.kind = place == 'g' ? GLOBAL : LOCAL;
  return it;
}

/* The games cannot compare a local with a global, so compilers use the opcodes for two globals. */
static unsigned choose(const compiler *c, int selector, const value values[2]) {
  if (selector == EQUAL && values[0].kind == LOCAL && values[1].kind == GLOBAL &&
      values[0].is_float == values[1].is_float)
    return values[0].is_float ? GLOBAL_FLOATS_EQUAL : GLOBAL_INTS_EQUAL;
  for (size_t i = 0; i < COUNT(selectors->ids); i++)
    for (unsigned id = selectors[selector].ids[i][0]; id && id <= selectors[selector].ids[i][1];
         id++) {
      const opcode *op = opcodes_find(&c->set, id);
      bool fits = op && !(op->flags & OP_NOT_ON_PC);
      for (int at = 0; fits && at < op->operand_count; at++) {
        value wanted = wanted_by(op, at);
        fits = wanted.kind == values[at].kind && wanted.is_float == values[at].is_float;
      }
      if (fits) return id;
    }
  return 0;
}

bool emit_operation(compiler *c, int selector, unsigned not_bit, value a, value b, location at) {
  unsigned id = choose(c, selector, (value[]){a, b});
  emit_opcode(c, id | not_bit, at);
  emit_value(c, a, at);
  if (selector != ABS) emit_value(c, b, at);
  return id;
}

void emit_selected(compiler *c, int selector, unsigned not_bit, const token *a, const token *b) {
  if (c->is_scanning) return;
  value left = value_of(c, a, NULL, 0), right = value_of(c, b, NULL, 0);
  if (!left.kind || !right.kind || emit_operation(c, selector, not_bit, left, right, a->at)) return;
  if (!is_a_variable(left) && !(selector > EQUAL && is_a_variable(right)))
    REFUSE(c, a->at, "expected a variable on the left, but %s is %s", a->text,
           is_number(a) ? "a number" : "a constant");
  else if (selector == CSET)
    REFUSE(c, b->at, "=# converts between an integer variable and a float variable");
  else if (left.is_float != right.is_float)
    REFUSE(c, b->at, "%s is %s and %s is %s, and the two types never mix; %s", a->text,
           value_description(left), b->text, value_description(right),
           is_a_variable(left) && is_a_variable(right) ? "=# converts"
                                                       : "only a float has a point");
  else if (left.kind == NAMED || right.kind == NAMED)
    REFUSE(c, (left.kind == NAMED ? a : b)->at, "%s takes no such constant here; write %d",
           edition_title(c->set.edition), (int)(left.kind == NAMED ? left : right).number.i);
  else
    REFUSE(c, a->at, "a timed sum takes floats, but %s is an integer", a->text);
}

/* The selector that an operator stands for in this form, or -1. */
static int selector_of(const token *it, int form) {
  for (int i = 0; it->kind == TOKEN_OPERATOR && i <= AT_LEAST; i++)
    if (selectors[i].spellings[form] && !strcmp(it->text, selectors[i].spellings[form])) return i;
  return -1;
}

/* comparison = argument ("=" | "<" | "<=" | ">" | ">=") argument */
void comparison(compiler *c, unsigned not_bit) {
  const token *left = c->token, *sign = left + 1, *right = left + 2;
  int straight = selector_of(sign, COMPARE), swapped = selector_of(sign, SWAPPED);
  if (straight >= 0)
    emit_selected(c, straight, not_bit, left, right);
  else if (swapped >= 0)
    emit_selected(c, swapped, not_bit, right, left);
  else
    REFUSE(c, sign->at, "expected a comparison: =, <, <=, >, >= or NOT a = b");
  if (right[1].kind == TOKEN_OPERATOR)
    REFUSE(c, right[1].at, "a comparison cannot hold a sum; work it out in a variable first");
  if (name_equal(right[1].text, "AND") || name_equal(right[1].text, "OR"))
    REFUSE(c, right[1].at, "%s must start a line of its own", right[1].text);
  expect_end(c, right + 1);
}

/* sum = variable "=" argument ("+" | "-" | "*" | "/" | "+@" | "-@") argument */
static void sum(compiler *c, int selector) {
  const token *result = c->token, *left = result + 2, *right = result + 4;
  bool is_left = name_equal(result->text, left->text);
  bool is_right = !is_left && name_equal(result->text, right->text);
  if (is_right && selector != ADD && selector != MULT)
    REFUSE(c, right->at, "%s is overwritten before it is read; use a second variable", right->text);
  if (!is_left && !is_right) emit_selected(c, SET, 0, result, left);
  emit_selected(c, selector, 0, result, is_right ? left : right);
  if (right[1].kind == TOKEN_OPERATOR)
    REFUSE(c, right[1].at, "a line has room for one operation; split the sum over several");
  expect_end(c, right + 1);
}

/* expression = variable step | step variable | sum | variable assignment argument | comparison
 * step       = "++" | "--"
 * assignment = "=" | "=#" | "+=" | "-=" | "*=" | "/=" | "+=@" | "-=@" */
void expression(compiler *c) {
  const token *first = c->token;
  int count = count_tokens(first), before = first->kind == TOKEN_OPERATOR;
  int step = count == 2 ? selector_of(first + !before, STEP) : -1;
  int assignment = selector_of(first + 1, ASSIGN);
  if (step >= 0)
    emit_selected(c, step, 0, first + before, &(token){TOKEN_WORD, "1", first->at});
  else if (before)
    REFUSE(c, first->at, "a line cannot start with %s", first->text);
  else if (assignment == SET && selector_of(first + 3, SUM) >= 0)
    sum(c, selector_of(first + 3, SUM));
  else if (count == 4 && name_equal(first[2].text, "ABS"))
    REFUSE(c, first[2].at, "dodo does not take a = ABS b; write a = b, and then ABS a");
  else if (count == 4 && is_number(first + 3) && first[3].text[0] == '-')
    REFUSE(c, first[3].at, "this is a negative number; to subtract, put a space after the minus");
  else if (count == 4 && !strcmp(first[2].text, "-"))
    REFUSE(c, first[2].at, "a minus must touch a number's digits; negate a variable with *= -1");
  else if (count > 3)
    expect_end(c, first + 3);
  else if (assignment >= 0)
    emit_selected(c, assignment, 0, first, first + 2);
  else
    comparison(c, 0);
}
