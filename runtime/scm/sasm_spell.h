/* How .sasm spells opcodes and operands, for all that write it or read it. */
#ifndef DODO_SCM_SASM_SPELL_H
#define DODO_SCM_SASM_SPELL_H

#include "runtime/scm/script.h"

enum { MAX_WORD = MAX_STRING }; /* characters of a name, a number or a text */

const char *width_name(operand_tag tag); /* "i8", "i16", "i32", "f"; or NULL */
number_text float_text(float value);     /* with a point or an exponent, if it is finite */

/* A word processor or a web page puts some characters where plain ones were meant, and .sasm
 * refuses them. Says which of them starts at this byte of a word, or gives NULL. */
const char *pasted_in_word(const char *word, const char *at);

/* Letters, digits and underscores. */
bool is_name(const char *text);
bool is_global_name(const char *text); /* one that can follow a $, and is no number */
bool is_model_name(const char *text);  /* one that can follow a # */

void offer_names(suggestion *nearest, const name_map *names); /* all that the map has */
/* The number of a weapon's numeric field. The error has the nearest name. */
bool field_named(const char *name, uint32_t *field, dodo_error *error);

/* Whether "text" stands for a long string here. The game's own opcodes take one only under CLEO. */
bool spells_long_string(const opcode *op, char kind, bool in_cleo_script);

/* A number with at least so many digits, after some text. */
void spell_digits(buffer *out, const char *before, uint32_t value, unsigned base, int least);
/* In quotes, with escapes. */
void spell_bytes(buffer *out, const void *bytes, size_t size, char quote);

/* What an operand is called, where the caller knows. All zero knows no names. */
typedef struct spelling {
  /* Is given a global or a label. Adds its name with its sign and returns true, or adds nothing. */
  bool (*name)(const struct spelling *how, buffer *out, const operand *it);
  const void *user;
  const dodo_script *file;
  code_part part;       /* the one that the instruction is in */
  const script *models; /* the script whose header names the models */
  /* Show widths and unused bytes, so that the text gives the same bytes. That needs the rest. */
  bool exact;
  const name_map *model_numbers; /* as in script_header */
  char pad;                      /* what the assembler would put after a text's zero */
} spelling;

void spell_operand(buffer *out, const spelling *how, const instruction *in, int index);
void spell_operands(buffer *out, const spelling *how,
                    const instruction *in); /* a space before each */

#endif
