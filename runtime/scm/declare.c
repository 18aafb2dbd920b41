/* Opcodes that a plug-in adds. Each is a table of one row, which hides that id in the one below. */
#include "runtime/scm/sasm_spell.h"

enum { MAX_DECLARED_OPERANDS = 16, MAX_DECLARATIONS = 512 };

typedef struct {
  dodo_opcode_table table;
  opcode op;
  dodo_operand operands[MAX_DECLARED_OPERANDS];
  char kinds[MAX_DECLARED_OPERANDS + 1];
  char words[]; /* the signature, cut up into the names */
} declaration;

/* In the order of dodo_operand_type. */
static const char *const type_names[] = {
    "int",    "float",  "label", "text", "string", "buffer", "global", "field",  "rest", "model",
    "weapon", "player", "char",  "car",  "object", "pickup", "blip",   "sphere", "fire", NULL};

static char *cut_word(char **rest) {
  char *word = *rest + strspn(*rest, " \t,");
  *rest = word + strcspn(word, " \t,");
  if (**rest) *(*rest)++ = 0;
  return word;
}

static bool is_identifier(const char *text) {
  return is_name(text) && is_model_name(text) && *text > '9';
}

static bool add_operand(declaration *it, char *word, dodo_error *error) {
  int index = it->op.operand_count;
  if (index == MAX_DECLARED_OPERANDS)
    return FAIL(error, DODO_MISUSE, "it may have at most %d operands", MAX_DECLARED_OPERANDS);
  if (index && it->kinds[index - 1] == KIND_REST)
    return FAIL(error, DODO_MISUSE, "no operand can follow one of the type rest");
  size_t access = *word == '>' ? 1 : *word == '&' ? 2 : 0;
  char *name = word + (access != 0), *colon = strchr(name, ':');
  int type = name_index(type_names, name);
  if (colon) *colon = 0;
  if (colon && !name_choose(type_names, colon + 1, "type", &type, error)) return false;
  if (type < 0) type = DODO_OPERAND_INT;
  if (!is_identifier(name))
    return FAIL(error, DODO_MISUSE, "an operand's name is letters and digits, not '%.40s'", name);
  it->operands[index] = (dodo_operand){name, (dodo_operand_type)type, access != 1, access != 0};
  it->kinds[index] = kind_of(&it->operands[index]);
  if (!it->kinds[index])
    return FAIL(error, DODO_MISUSE, "a %s cannot have %c before it", type_names[type], *word);
  it->op.operand_count++;
  return true;
}

/* The interpreter depends on the meaning of these. */
static bool is_language(const opcode *op) {
  return op && (op->flags & OP_LANGUAGE) && opcode_is_implemented(op);
}

static bool parse(declaration *it, dodo_error *error) {
  char *rest = it->words;
  char *id = cut_word(&rest), *name = cut_word(&rest);
  uint32_t number = 0;
  if (!parse_digits(id, 4, 16, &number) || id[4 + (id[4] == ':')] || number >= NOT_BIT)
    return FAIL(error, DODO_MISUSE, "it must start with an id from 0000 to 7FFF, as in \"%s\"",
                "0124 IS_PAD_IN_HAND condition");
  it->op.id = (uint16_t)number;
  if (!is_identifier(name) || name_equal(name, "not") || name_equal(name, "condition"))
    return FAIL(error, DODO_MISUSE, "a name of letters, digits and underscores must follow the id");
  for (char *at = name; *at; at++) *at = name_upper(*at);
  it->op.name = name;
  for (char *word; *(word = cut_word(&rest));)
    if (name_equal(word, "condition"))
      it->op.flags |= OP_CONDITION;
    else if (!add_operand(it, word, error))
      return false;
  for (opcode_set set = {it->table.below, DODO_GTA3}; set.edition <= DODO_VC; set.edition++) {
    const opcode *old = opcodes_find(&set, number);
    if (!is_language(old)) old = opcodes_named(&set, name);
    if (is_language(old))
      return FAIL(error, DODO_MISUSE, "%04X %s is part of the language", old->id, old->name);
  }
  return true;
}

const dodo_opcode_table *dodo_opcodes_with(const dodo_opcode_table *table, const char *signature,
                                           dodo_error *error) {
  CHECK_GIVEN(error, table && signature);
  static const opcode_behaviour nothing = {0};
  int depth = 0;
  for (const dodo_opcode_table *it = table; it->below; it = it->below) depth++;
  if (depth == MAX_DECLARATIONS)
    return AS_NULL(
        FAIL(error, DODO_MISUSE, "at most %d opcodes can be declared", MAX_DECLARATIONS));
  declaration *it = calloc(1, sizeof *it + strlen(signature) + 1);
  if (!it) return AS_NULL(FAIL_MEMORY(error));
  memcpy(it->words, signature, strlen(signature) + 1);
  it->table = (dodo_opcode_table){.rows = &it->op, .below = table};
  it->op = (opcode){.aliases = "",
                    .games = IN_GTA3 | IN_VC,
                    .flags = OP_CLEO | OP_DECLARED,
                    .opcode_class = DODO_CLASS_OUTSIDE,
                    .operands = it->operands,
                    .kinds = it->kinds,
                    .does = &nothing};
  if (parse(it, error)) return &it->table;
  error->status = DODO_MISUSE;
  error_prepend(error, "the signature \"%.120s\" is wrong: ", signature);
  free(it);
  return NULL;
}

void opcodes_undeclare(const dodo_opcode_table *table, const dodo_opcode_table *down_to) {
  while (table && table != down_to && table->below) {
    const dodo_opcode_table *below = table->below;
    free((void *)table);
    table = below;
  }
}

void dodo_free_opcodes(const dodo_opcode_table *table) {
  opcodes_undeclare(table, NULL);
}
