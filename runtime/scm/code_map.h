/* Which bytes of a script are instructions, and which of those control can reach. This is the only
 * walk over a script's bytes: the rest of dodo reads its marks, or the instructions made of them.
 */
#ifndef DODO_SCM_CODE_MAP_H
#define DODO_SCM_CODE_MAP_H

#include "runtime/scm/script_file.h"

/* Bits for each byte of the file. A byte with neither of the first two is data. */
enum {
  MARK_START = 1,   /* an instruction starts here */
  MARK_INSIDE = 2,  /* it is one of an instruction's later bytes */
  MARK_REACHED = 4, /* control can come here, even if it finds no instruction */
  MARK_LABEL = 8    /* some instruction's label leads here */
};

/* The script's marks, with one more for the end of the file. The first call works them out. */
const uint8_t *script_marks(const dodo_script *file, dodo_error *error);

/* Where an instruction of this part sends control by its label. */
typedef struct {
  int64_t offset;    /* -1 if it has no such label, or that leads out of this file */
  const char *fault; /* why the game would go wrong, as in "goes outside the code"; or NULL */
} destination;

destination destination_of(const script *file, const uint8_t *marks, code_part part,
                           const instruction *in);

/* A trial of whether a script reads as one game's code. The caller sets the first five fields. */
typedef struct {
  const script *file;
  opcode_set set;
  uint32_t limit;                                    /* on the instructions to follow */
  bool (*accept)(void *user, const instruction *in); /* false if it cannot be an instruction */
  void *user;
  uint32_t reached; /* instructions */
  bool failed;      /* a path has led to something that is no instruction */
  uint32_t stop;    /* the offset at which the first such path ended */
  bool in_sequence; /* after a failure: each part can still be read from front to back */
} code_trial;

/* Follows every path from the start of the main code, and of so many missions. */
bool code_try(code_trial *trial, int missions, dodo_error *error);

#endif
