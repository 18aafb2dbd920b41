/* The one tokeniser for tables of text: from a line to its words, and from a word to its value. */
#ifndef DODO_BASE_WORDS_H
#define DODO_BASE_WORDS_H

#include "runtime/base/base.h"

typedef struct {
  const char *text; /* not ended by a zero */
  size_t size;
} word;

/* The arguments for a "%.*s" in a message. */
#define SHOW(it) (int)((it).size < 40 ? (it).size : 40), (it).text

word word_of(const char *text);
bool word_is(word it, const char *name);           /* in any letter case */
bool word_is_exactly(word it, const char *name);   /* in the same letter case */
bool words_equal(word a, word b);                  /* in any letter case */
int word_index(word it, const char *const *names); /* in any letter case; -1 if it is not there */
/* False unless the whole word is a number, with a point or a comma, that a float can hold. */
bool word_number(word it, double *value);
bool word_integer(word it, int32_t *value); /* "25.0" is one too */
bool word_is_number(word it);
word word_integer_part(word it); /* the sign and digits that the game takes for an integer */

enum { MAX_WORDS = 64 }; /* twice the longest row; the rest of a line is dropped */

/* Semicolons part a line's values if one comes before the third word. Any other starts a comment,
 * as does " ;" in a line that otherwise has no blank before them. */
typedef enum { NO_SEMICOLONS, TIGHT_SEMICOLONS, SPACED_SEMICOLONS } semicolon_use;

typedef struct {
  word whole;   /* without its line end */
  word comment; /* from its #, ; or // on; empty if there is none */
  word words[MAX_WORDS];
  size_t count;
  bool decimal_commas; /* its numbers are written like 0,5 */
  word doubtful;       /* the first such as 0,5 that was taken for two numbers, but may be one */
  size_t commas;       /* that part two words with no blank */
  semicolon_use semicolons;
  bool has_point;
  bool has_quotes; /* which count as blanks, since spreadsheets put them round cells */
} text_line;

void line_split(text_line *line, word whole);
size_t line_numbers(const text_line *line); /* how many of its words are numbers */
/* Whether a comma or a point in a number may group thousands, as in 1,250 but not 0,250. */
bool word_is_grouped_by(word it, char mark);

/* What a line's numbers show about such a mark. */
typedef struct {
  bool is_decimal; /* in one of them it cannot group thousands, and then the rest is empty */
  word grouped;    /* the first that has it */
  size_t count;
} mark_use;

/* A mark groups no thousands if that would make its number `too_large`. */
mark_use line_use_of_mark(const text_line *line, char mark, double too_large);

/* Two neighbouring words as one, if they look like "1 250"; otherwise empty. */
word words_spaced_thousands(word a, word b);
/* The first number such as "1 250" in a line whose values are parted by something other than that
 * kind of space; empty if there is none. It may be two values, so ask only if there are too many.
 */
word line_spaced_thousands(const text_line *line);
/* Takes the words for cells with one tab, comma or semicolon between them, and returns how many of
 * the cells are empty. `first` gets the index of the first such cell. */
size_t words_empty_cells(const word *words, size_t count, size_t *first);

#endif
