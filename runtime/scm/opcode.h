/* The table of opcodes, and how to find one in it. The table is made from opcodes/. */
#ifndef DODO_SCM_OPCODE_H
#define DODO_SCM_OPCODE_H

#include "runtime/scm/primitive.h"

enum { MAX_OPERANDS = DODO_MAX_OPERANDS, NOT_BIT = 0x8000 };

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
  KIND_STRING = 's',
  KIND_BUFFER = 'b',
  KIND_REST = '*' /* any number of inputs, then a zero byte */
};

static inline bool kind_is_read(char kind) {
  return kind != KIND_INT_OUT && kind != KIND_FLOAT_OUT;
}

static inline bool kind_is_written(char kind) {
  return !kind_is_read(kind) || kind == KIND_INT_IN_OUT || kind == KIND_FLOAT_IN_OUT;
}

char kind_of(const dodo_operand *it); /* 0 if no operand of that type can be written so */
bool kind_is_float(char kind);
const char *kind_description(char kind); /* "an integer", "a variable for a float result" */

/* The flags of dodo.h, and the private ones. */
enum {
  OP_CONDITION = DODO_OP_CONDITION,
  OP_FLOW = DODO_OP_FLOW,
  OP_ENDS = DODO_OP_ENDS,
  OP_CLEO = DODO_OP_CLEO,
  OP_DECLARED = DODO_OP_DECLARED,
  OP_EXTENSION = DODO_OP_EXTENSION,
  OP_DECIMAL = DODO_OP_DECIMAL,
  OP_READS = DODO_OP_READS,
  OP_IF_TRUE = DODO_OP_IF_TRUE,
  OP_IF_FALSE = DODO_OP_IF_FALSE,
  OP_ON_FOOT = DODO_OP_ON_FOOT,
  OP_IN_CAR = DODO_OP_IN_CAR,
  OP_ASSUMABLE = DODO_OP_ASSUMABLE,
  OP_LANGUAGE = 1 << 16,   /* needs no world, and cannot be redefined */
  OP_NOT_ON_PC = 1 << 17,  /* compilers know it, but the PC game does not */
  OP_ON_MISSION = 1 << 18, /* names the on-mission global */
  OP_MAIN_LABEL = 1 << 24, /* its label has to be in the main code */
  OP_LATER = 1 << 25,      /* it only shows something, or acts once the turn is over */
  OP_HANDLES = 1 << 19,    /* one of its inputs is a handle */
};

/* An opcode has these private fields. `kinds` has a letter for each operand, or is NULL if nobody
 * knows them. `does` is never NULL. `primitive` is one of primitive.h, in place of a handler.
 * `answer` is what an outside opcode gives until another is assumed. */
typedef dodo_opcode opcode;
typedef dodo_opcode_call opcode_call;

typedef bool opcode_handler(dodo_game *game, opcode_call *call, dodo_error *error);
/* The handler of an opcode that needs the stage: see runtime/vm/dispatch.h. */
typedef struct stage_call stage_call;
typedef bool stage_handler(stage_call *call);

/* What a family's file declares: see opcodes/families.h. */
typedef struct opcode_behaviour {
  opcode_handler *handler;
  stage_handler *on_stage; /* in place of `handler` */
  int variant;
  dodo_opcode_doc doc;
} opcode_behaviour;

typedef struct {
  char name[62]; /* in lower case. A pointer would have to be adjusted when a program starts. */
  uint16_t row;
} opcode_name;

enum { DIRECT_IDS = 0xE00 }; /* past every opcode of the games and of CLEO */

struct dodo_opcode_table {
  const opcode *rows;      /* in order of id */
  const uint16_t *listing; /* the rows family by family, then those of no family */
  size_t count;
  const uint16_t *first_row; /* for each direct id, the first row whose id is no lower */
  const opcode_name *names;  /* sorted, and of equal names the preferred one first */
  size_t name_count;
  const struct constant_table *constants; /* GTA III's, then Vice City's */
  /* A declared opcode is a table with one row and no indexes, on top of another. */
  const dodo_opcode_table *below;
};

/* The two numbers that wiki_coordinates exchanges. */
enum { WIKI_FIRST = 0x035A, WIKI_SECOND = 0x03A6 };

typedef dodo_opcode_set opcode_set;

/* The NOT bit is ignored. NULL if this game has no such opcode. */
const opcode *opcodes_find(const opcode_set *set, unsigned id);
const opcode *opcodes_named(const opcode_set *set, const char *name); /* or NULL */
/* Adds the other game that has this opcode, if any, to a message. */
void opcodes_say_who_has(const opcode_set *set, const opcode *op, dodo_error *error);
/* For an instruction with the wrong operands. If the game lacks the opcode, this adds to the
 * message that a plug-in's can be declared. */
void opcode_suggest_declaring(const opcode *op, dodo_error *error);

/* Frees the declarations that lie on top of `down_to`. */
void opcodes_undeclare(const dodo_opcode_table *table, const dodo_opcode_table *down_to);

bool opcode_is_implemented(const opcode *op);

#endif
