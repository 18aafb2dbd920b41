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

/* Decodes the instruction that the marks have at an offset. False if none starts there. */
bool script_marked(const dodo_script *file, uint32_t offset, instruction *out);

/* How well a script reads as one game's code, from worst to best. */
typedef enum {
  FITS_NOT,
  FITS_IN_SEQUENCE,  /* every byte decodes in turn, but a jump or the end of the code is wrong */
  FITS_WITH_PLUG_IN, /* it uses opcodes that the PC game lacks, and a plug-in may restore */
  FITS
} code_fit;

typedef struct {
  const script *file;
  opcode_set set;
  code_fit fit;
  uint32_t reached; /* instructions */
  uint32_t stop;    /* the offset at which the first path led to no instruction */
  bool stock;       /* it uses the player or the on-mission flag of this game's main script */
  bool tagged_text; /* San Andreas puts the tag 09 or 0E before a text */
} code_trial;

/* Follows the paths through the trial's file as its set reads them, and fills in the other fields.
 * Unless `whole`, it looks only at the start of the main code. */
bool code_try(code_trial *trial, bool whole, dodo_error *error);

#endif
