/* What an opcode's declaration looks like, and how to find one. The declarations are in opcodes/.
 */
#ifndef DODO_SCM_OPCODE_H
#define DODO_SCM_OPCODE_H

#include "runtime/base/buffer.h"
#include "runtime/base/edition.h"
#include "runtime/scm/primitive.h"

enum { MAX_OPERANDS = 18, NOT_BIT = 0x8000 };

/* An opcode's `kinds` has one of these letters for each operand. */
enum {
  KIND_INT = 'i',
  KIND_FLOAT = 'f',
  KIND_INT_OUT = 'I',
  KIND_FLOAT_OUT = 'F',
  KIND_INT_IN_OUT = 'j',
  KIND_FLOAT_IN_OUT = 'g',
  KIND_KEPT = 'k',  /* a global that the opcode keeps: its value here is the offset */
  KIND_FIELD = 'w', /* an integer that people write as the name of a weapon's field */
  KIND_LABEL = 'p',
  KIND_TEXT = 't',
  KIND_REST = '*' /* any number of inputs, then a zero byte */
};

static inline bool kind_is_read(char kind) {
  return kind != KIND_INT_OUT && kind != KIND_FLOAT_OUT;
}

static inline bool kind_is_written(char kind) {
  return !kind_is_read(kind) || kind == KIND_INT_IN_OUT || kind == KIND_FLOAT_IN_OUT;
}

bool kind_is_float(char kind);
const char *kind_description(char kind); /* "an integer", "a variable for a float result" */

enum {
  OP_CONDITION = 1 << 0,
  OP_LANGUAGE = 1 << 1,   /* needs no world, and cannot be redefined */
  OP_FLOW = 1 << 2,       /* means something only in a bytecode thread */
  OP_EXTENSION = 1 << 3,  /* dodo's own: no game has it */
  OP_CLEO = 1 << 4,       /* the game has it only with the CLEO add-on */
  OP_NOT_ON_PC = 1 << 5,  /* compilers know it, but the PC game does not */
  OP_DECIMAL = 1 << 6,    /* its float results are a file's numbers: see number_widen */
  OP_ON_MISSION = 1 << 7, /* names the on-mission global */
};

typedef struct opcode opcode;

/* One run of an opcode, from bytecode, Lua or C. */
typedef struct opcode_call {
  const opcode *op;
  bool negated;
  bool result; /* of a condition: before NOT in a handler, after it for everyone else */
  int count;
  dodo_value values[MAX_OPERANDS];       /* one for each operand */
  struct script_thread *thread;          /* NULL outside a thread */
  const struct instruction *instruction; /* NULL unless it comes from bytecode */
} opcode_call;

typedef bool opcode_handler(dodo_game *game, opcode_call *call, dodo_error *error);

/* Opcodes that differ only in where their operands live share one explanation. */
typedef struct {
  const char *operands; /* their names, separated by spaces */
  const char *summary;
  const char *traps;   /* or NULL */
  const char *related; /* opcode names, separated by spaces; or NULL */
  const char *lua;     /* an example that uses `game`; NULL for a flow opcode */
  const char *sasm;    /* an example that is a whole program */
} opcode_doc;

struct opcode {
  uint16_t id;
  const char *name;
  uint8_t games;     /* IN_GTA3 | IN_VC | IN_SA */
  const char *kinds; /* NULL if nobody knows them */
  uint8_t flags;
  opcode_handler *handler;
  const opcode_doc *doc;
  primitive primitive; /* in place of a handler */
  const char *places;  /* where the name says each operand lives: g, l, or - for a literal */
};

typedef struct {
  const char *name;
  const opcode *opcodes;
  size_t count;
} opcode_family;

struct dodo_opcode_table {
  const opcode_family *const *families; /* those with a handler or primitive; the last is NULL */
  const opcode_family *catalogue;       /* signatures alone, in order of id */
  uint16_t swapped[2];                  /* the two numbers that wiki_coordinates exchanges */
};

/* The opcodes of one game. Set the first three fields, and leave the rest zero. */
typedef struct {
  const dodo_opcode_table *table;
  dodo_edition edition;
  bool swap;
  const opcode **memo;
} opcode_set;

/* Optional: makes opcodes_by_id quick, for those who decode whole files. Undo with _free. */
bool opcodes_memoise(opcode_set *set, dodo_error *error);
void opcodes_change_edition(opcode_set *set, dodo_edition edition);
void opcodes_free(opcode_set *set);

/* On failure the message has the nearest name, or the game that does have the opcode. */
const opcode *opcodes_by_id(const opcode_set *set, unsigned id,
                            dodo_error *error); /* NOT ignored */
const opcode *opcodes_by_name(const opcode_set *set, const char *name, dodo_error *error);
unsigned opcodes_number(const opcode_set *set, const opcode *op); /* its id, after any swap */
/* Adds the other game that has this opcode, if any, to a message. */
void opcodes_say_who_has(const opcode_set *set, const opcode *op, dodo_error *error);

/* Every row of every family, then the catalogue; NULL past the last. */
const opcode *opcode_table_row(const dodo_opcode_table *table, size_t index);

bool opcode_is_implemented(const opcode *op);
/* Adds the name of an operand: its documented one, or a, b, c. */
void opcode_operand_name(buffer *out, const opcode *op, int index);
/* Adds "a, b" for the wanted operands, after `before` other names. Returns how many in all. */
int opcode_operand_names(buffer *out, const opcode *op, bool (*wanted)(char kind), int before);
void opcode_lua_name(buffer *out, const opcode *op);

#endif
