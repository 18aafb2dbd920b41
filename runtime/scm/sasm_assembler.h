/* What the parts of the assembler share. Others use sasm_assemble.h. */
#ifndef DODO_SCM_SASM_ASSEMBLER_H
#define DODO_SCM_SASM_ASSEMBLER_H

#include "runtime/scm/sasm_assemble.h"
#include "runtime/scm/sasm_header.h"
#include "runtime/scm/sasm_spell.h"

enum { MAX_WORD = 200, MAX_MISSIONS = 0xFFFF };

typedef struct {
  int line, column;
} text_place;

typedef struct {
  char text[MAX_WORD + 1]; /* of a quoted one, the bytes that it stands for */
  size_t size;
  bool quoted, absent; /* absent: the line has no more */
  text_place place;
} token;

/* Parts count from 0 for the main code; mission n is part n + 1. */
typedef struct {
  uint32_t at, part;
  int line; /* 0 while it has only been used */
} label;

/* A use of a label or a named global, filled in once the header's size is known. */
typedef struct {
  uint32_t at, part;
  uint32_t index; /* in the assembly's map */
  uint8_t size;
  bool is_label;
  text_place place;
} fixup;

typedef struct {
  uint32_t at;
  uint8_t byte;
  text_place place;
} patch;

/* Offsets here count from the end of the header. */
typedef struct {
  opcode_set set;
  assembly *out;
  dodo_error *error;
  const char *next, *end; /* the text still to read */
  text_place place;       /* of `next` */
  token word;             /* the one being looked at; a failure is reported at its place */
  buffer code, trailer, models;
  name_map model_numbers;
  bool has_globals, has_models, has_trailer;
  uint32_t globals_size, globals_end; /* as declared; the offset past those used by number */
  char pad;
  uint32_t *missions;
  label *labels; /* in the order of the assembly's map */
  fixup *fixups;
  patch *patches;
  size_t mission_count, fixup_count, patch_count;
  size_t mission_capacity, label_capacity, fixup_capacity, patch_capacity;
} assembler;

#define REFUSE(as, ...) FAIL((as)->error, DODO_BAD_DATA, __VA_ARGS__)

/* sasm_words.c */
bool next_word(assembler *as);
bool next_line(assembler *as);                          /* false at the end of the text */
bool parse_unsigned(const char *text, uint32_t *value); /* decimal, or hex after 0x */

/* sasm_operand.c. Each takes the current word, and leaves it current. */
bool assemble_operand(assembler *as, char kind);
bool add_model(assembler *as, const char *name, size_t size);
label *find_label(assembler *as, const char *name); /* makes it if it is new */

/* sasm_directive.c. Takes the rest of the line. */
bool assemble_directive(assembler *as);

#endif
