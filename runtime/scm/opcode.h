/* The table of opcodes, and how to find one in it. The table is made from opcodes/. */
#ifndef DODO_SCM_OPCODE_H
#define DODO_SCM_OPCODE_H

#include "runtime/base/buffer.h"
#include "runtime/base/edition.h"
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
  OP_HANDLES = 1 << 8,    /* one of its inputs is a handle */
};

typedef dodo_opcode opcode;
typedef dodo_opcode_call opcode_call;

typedef bool opcode_handler(dodo_game *game, opcode_call *call, dodo_error *error);

typedef enum {
  DODO_OPERAND_INT,
  DODO_OPERAND_FLOAT,
  DODO_OPERAND_LABEL,
  DODO_OPERAND_TEXT,   /* up to 7 characters */
  DODO_OPERAND_STRING, /* CLEO's: a text of any length, or its address */
  DODO_OPERAND_BUFFER, /* CLEO's: an address to write to */
  DODO_OPERAND_GLOBAL, /* a variable that the opcode keeps; its value is the byte offset */
  DODO_OPERAND_FIELD,  /* the number of a weapon's field */
  DODO_OPERAND_REST,   /* any number of further operands */
  DODO_OPERAND_MODEL,
  DODO_OPERAND_WEAPON,
  DODO_OPERAND_PLAYER, /* this and those below are handles */
  DODO_OPERAND_CHAR,
  DODO_OPERAND_CAR,
  DODO_OPERAND_OBJECT,
  DODO_OPERAND_PICKUP,
  DODO_OPERAND_BLIP,
  DODO_OPERAND_SPHERE,
  DODO_OPERAND_FIRE
} dodo_operand_type;

typedef struct {
  const char *name;
  dodo_operand_type type;
  bool is_read, is_written;
  bool crashes_if_stale; /* the game uses this handle without testing it */
  char place;            /* 'g' or 'l' if the opcode's name says that it is a global or a local */
} dodo_operand;

typedef enum {
  DODO_CLASS_NONE, /* the PC game does not have the opcode */
  DODO_CLASS_LANGUAGE,
  DODO_CLASS_SIMULATED,
  DODO_CLASS_SCENERY,
  DODO_CLASS_OUTSIDE,
  DODO_CLASS_MEMORY
} dodo_class;

/* All but the summary may be NULL. */
typedef struct {
  const char *summary;
  const char *traps;
  const char *related; /* opcodes' names, separated by spaces */
  const char *lua;     /* an example that uses `game` */
  const char *sasm;    /* an example that is a whole program */
} dodo_opcode_doc;

/* What a family's file declares: see opcodes/families.h. */
typedef struct {
  opcode_handler *handler;
  int variant;
  dodo_opcode_doc doc;
} opcode_behaviour;

struct dodo_opcode {
  uint16_t id;
  const char *name;
  uint8_t games;      /* IN_GTA3 | IN_VC | IN_SA */
  const char *family; /* like `doc`, NULL if no family gives it a behaviour */
  unsigned flags;
  dodo_class opcode_class;
  const dodo_opcode_doc *doc;
  int operand_count;
  const dodo_operand *operands;
  const char *kinds;            /* a letter for each operand; NULL if nobody knows them */
  const opcode_behaviour *does; /* never NULL */
  primitive primitive;          /* in place of a handler */
  int32_t answer;               /* of an outside opcode, until another is assumed */
};

typedef struct {
  const char *name; /* in lower case */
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
};

/* The two numbers that wiki_coordinates exchanges. */
enum { WIKI_FIRST = 0x035A, WIKI_SECOND = 0x03A6 };

/* The opcodes of one game. */
typedef struct {
  const dodo_opcode_table *table;
  dodo_edition edition;
  bool swap;
} opcode_set;

/* The NOT bit is ignored. NULL if this game has no such opcode. */
const opcode *opcodes_find(const opcode_set *set, unsigned id);

/* On failure the message has the nearest name, or the game that does have the opcode. */
const opcode *opcodes_by_id(const opcode_set *set, unsigned id,
                            dodo_error *error); /* NOT ignored */
const opcode *opcodes_by_name(const opcode_set *set, const char *name, dodo_error *error);
unsigned opcodes_number(const opcode_set *set, const opcode *op); /* its id, after any swap */
/* Adds the other game that has this opcode, if any, to a message. */
void opcodes_say_who_has(const opcode_set *set, const opcode *op, dodo_error *error);

/* In the order of `listing`; NULL past the last. */
const opcode *opcode_table_row(const dodo_opcode_table *table, size_t index);

bool opcode_is_implemented(const opcode *op);
void opcode_operand_name(buffer *out, const opcode *op, int index);
/* Adds "a, b" for the wanted operands, after `before` other names. Returns how many in all. */
int opcode_operand_names(buffer *out, const opcode *op, bool (*wanted)(char kind), int before);
void opcode_lua_name(buffer *out, const opcode *op);

#endif
