/* The fast interpreter's code. Bytecode is translated once, when first reached, into blocks of
 * steps: each has its operands as pointers, and may stand for several instructions.
 *
 * A block is entered only with the thread's condition chain closed. Whatever is unusual or goes
 * wrong is left to the plain interpreter, at that instruction and with the budget exact, so the
 * two cannot be told apart. */
#ifndef DODO_VM_STEP_H
#define DODO_VM_STEP_H

#include "runtime/vm/thread.h"

enum {
  BLOCK_LIMIT = 96,       /* instructions, and so steps, in one block */
  CACHE_THRIFT = 1 << 17, /* bytes of blocks, past which new ones are kept short */
  CACHE_LIMIT = 2 << 20,  /* and past which all are thrown away */
};

/* A step has the number of the primitive that it runs, or one of these. A comparison's step
 * branches when it is true; plus BRANCH_UNLESS, when it is false. Both conditional jumps are a
 * PRIM_JUMP_IF_TRUE, whose `flag` says when it jumps. */
enum {
  STEP_LEAVE = PRIM_NONE,    /* to the plain interpreter */
  STEP_CALL = PRIM_WAIT + 1, /* one instruction, run by the plain interpreter */
  STEP_CONDITION,            /* a comparison whose chain has other conditions */
  STEP_SHIFT,                /* a division by a power of two */
  STEP_COUNTED,              /* a conditional jump that the host counts */
  STEP_FIRST_UNLESS,
  BRANCH_UNLESS = STEP_FIRST_UNLESS - PRIM_GREATER_INT,
  STEP_KINDS = PRIM_ANDOR + BRANCH_UNLESS
};

typedef struct step {
  const void *label; /* the code for its kind, where the compiler has computed goto */
  uint8_t kind;
  bool flag; /* the condition flag if the branch is taken; its opposite if not */
  /* Instructions not yet charged to the budget, without and with this step's own. */
  uint8_t before, after;
  uint32_t address; /* of its first instruction */
  union {
    uint32_t target;     /* of a branch */
    uint32_t shift;      /* of STEP_SHIFT, whose second literal is the divisor less 1 */
    uint32_t comparison; /* of STEP_CONDITION: a primitive */
  };
  uint32_t next; /* of the instruction that follows it */
  cell literals[2];
  union {
    const void *a;
    const instruction *call; /* of STEP_CALL */
    uint8_t *counts;         /* of STEP_COUNTED */
  };
  const void *b;
  union {
    void *result;
    struct step *to; /* the block at `target`, once the branch has been taken */
  };
} step;

typedef struct {
  struct cached_block **buckets; /* by address */
  size_t bytes;
  bool stale; /* the code has changed or the cache is full: empty it at the next safe moment */
} step_cache;

/* cache.c: the block at an address, translated if need be. NULL if there is no memory.
 * `labels` has one for each kind of step, or is NULL. */
step *cache_block(dodo_game *game, uint32_t address, const void *const *labels);
void cache_clear(dodo_game *game);

/* translate.c */
typedef struct {
  step steps[BLOCK_LIMIT + 1];
  instruction calls[BLOCK_LIMIT];
  int step_count, call_count;
} draft_block;

/* In a draft, an operand that is a literal has a NULL pointer. */
void translate(dodo_game *game, uint32_t address, draft_block *out);

/* flow.c: the host's two counts for the conditional jump at an address, or NULL. */
uint8_t *branch_counts_at(const dodo_game *game, uint32_t address);

/* fast.c: runs a thread's turn if it is due, and leaves to the plain interpreter what it must. */
bool bytecode_turn(dodo_game *game, script_thread *thread, dodo_error *error);

#endif
