/* Where control can go in a script: the map that the script checker's rules walk. */
#ifndef DODO_CHECK_SCRIPT_FLOW_H
#define DODO_CHECK_SCRIPT_FLOW_H

#include "runtime/scm/decode.h"
#include "runtime/scm/script.h"

#define NOWHERE UINT32_MAX

typedef enum {
  FLOW_NEXT,
  FLOW_WAIT,
  FLOW_START, /* starts a thread at its label, and goes on */
  FLOW_BRANCH,
  FLOW_GOSUB,
  FLOW_CALL, /* CLEO's, which has locals of its own */
  FLOW_MAY_RETURN,
  FLOW_JUMP, /* neither this nor those below go on to the next instruction */
  FLOW_RETURN,
  FLOW_END
} flow_kind;

typedef struct {
  instruction in;
  flow_kind kind;
  uint32_t at;
  uint32_t next, target; /* file offsets, or NOWHERE */
  uint32_t stray;        /* where its label leads, if that is inside an instruction; or NOWHERE */
  const char *bad_label; /* why a label leads nowhere, as in "goes outside the code"; or NULL */
} flow_step;

/* Bits for each byte of the file. */
enum {
  MARK_INSIDE = 1,  /* it is in an instruction, and not its first byte */
  MARK_REACHED = 2, /* control can come here */
  MARK_TARGET = 4,  /* by a label */
  MARK_REPORTED = 8 /* it is in a loop that has been reported */
};

typedef struct {
  opcode_set set;
  script file;
  uint8_t *marks;
} flow_map;

/* Set `set` and `file` first. The caller frees `marks`. */
bool flow_build(flow_map *map, dodo_error *error);
/* False where the bytes are no instruction. */
bool flow_read(const flow_map *map, uint32_t at, flow_step *step);
/* The mission that an offset is in, or -1. Gives the bounds of that mission or of the main code. */
int flow_part(const flow_map *map, uint32_t at, uint32_t *start, uint32_t *end);

#endif
