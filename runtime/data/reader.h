/* Reads a data file line by line.
 *
 * A reader takes what the author meant from each line, reports where the game would take
 * something else, and, if asked, writes a copy that the game reads as meant. */
#ifndef DODO_DATA_READER_H
#define DODO_DATA_READER_H

#include "runtime/base/words.h"

typedef struct {
  dodo_edition edition; /* may be DODO_AUTO */
  diagnostics *found;   /* NULL to keep no findings */
  bool thorough;        /* also report what matters only to a file that is going into the game */
  bool keeps_words;     /* a weapon.dat's table notes where each row stands in the text */
  buffer *mended;       /* if set, gets the mended copy */
} reading;

enum {
  MAX_FINDINGS = 5000,    /* errors in one file, and as many warnings */
  GAME_FILE_SIZE = 55000, /* GTA III and Vice City read whole files into a buffer this large... */
  GAME_LINE_SIZE = 255,   /* ...and each line into one of this size and a zero */
  SA_LINE_SIZE = 511
};

/* How a file writes its numbers, by which an ambiguous one is judged. */
typedef struct {
  bool is_known;
  bool decimal_commas;  /* some comma cannot group thousands */
  bool decimal_points;  /* some point cannot */
  bool grouping_points; /* some line has a number such as 1.250 */
  uint64_t padded;      /* a bit for each word that has a decimal point in every long row */
} number_habits;

typedef struct {
  reading how;
  dodo_file text;
  saved_as saved;
  text_line line;
  const char *subject; /* if set, what findings are about, in place of the line's row */
  word bom;            /* before the line, where files were joined; empty if there is none */
  int number;          /* of the line, from 1 */
  const char *next;    /* the start of the line after it */
  const char *copied;  /* how much of the text is in the mended copy */
  buffer storage;
  size_t findings[2]; /* warnings and errors so far */
  bool saw_cr, refused;
  bool has_digit_comma; /* without one in the file, only semicolons can put a number in doubt */
  double too_large; /* no value of the file is this large, so such a number groups no thousands */
  number_habits habits;
  dodo_error *error;
} text_reader;

/* text_close must follow, whatever this returns. */
bool text_open(text_reader *in, const dodo_file *file, const reading *how, dodo_error *error);
bool text_next(text_reader *in); /* moves to the next line, blank or not */
/* False, with the first reason in the error, if the file was refused. */
bool text_close(text_reader *in);

/* A reader that goes on from the same place and reports nothing. It needs no closing. */
text_reader text_ahead(const text_reader *in);
/* The same, but from the first line. Its line numbers mean nothing. */
text_reader text_from_start(const text_reader *in);

/* A warning is harmless or may be meant. With an error, the game misreads the file or crashes.
 * A refusal is an error that leaves dodo, too, unable to tell what was meant. */
typedef enum { WARNING, MISREAD, REFUSAL } severity;

PRINTF(5)
void text_report(text_reader *in, int line, severity level, const char *rule, const char *format,
                 ...);
#define REPORT(in, ...) text_report(in, (in)->number, __VA_ARGS__)
bool text_out_of_memory(text_reader *in); /* refuses the file, and returns false */
/* Under the option `strict`, fails with the first error among a file's findings. */
bool strict_allows(const dodo_options *options, const diagnostics *found, dodo_error *error);

/* Replaces part of the text in the mended copy. A mend that lies before an earlier one is
 * dropped, so mend a file again and again until it stays the same. */
void text_mend(text_reader *in, word old, const char *replacement);
void text_mend_insert(text_reader *in, const char *at, const char *addition);
const char *text_newline(const dodo_file *text); /* the line end that the file uses */

/* Faults that files of several kinds can have. Each reports and mends. */
void text_check_bom(text_reader *in, const char *effect);
void text_check_file_size(text_reader *in);
void text_check_line_size(text_reader *in);
/* Looks at what parts the line's first `count` words, and at their decimal commas. */
void text_check_separators(text_reader *in, size_t count, bool game_takes_commas);
/* `what` stands before the word in the message, and may be empty. */
void text_check_word_size(text_reader *in, word it, const char *what, size_t most);
/* For a line with no words, which to the games must be blank or start with #. */
void text_check_comment(text_reader *in, const char *taken_for);
void text_check_case(text_reader *in, word found, const char *right, severity level,
                     const char *effect);

/* A number with a mark that can mean two things. There is no mend, as the meaning is not certain.
 * Its message is the number in quotes, and then `why`. */
typedef struct {
  word number; /* empty if there is no doubt */
  const char *rule, *why;
} doubt;

/* As in "1 250", in "2,5" that may be two values, in "1,250" and in "1.250". */
typedef enum { GROUPING_SPACE, PARTING_COMMA, GROUPING_COMMA, GROUPING_POINT } doubtful_mark;
doubt doubt_of(doubtful_mark mark, word number);
/* The line's first number such as 1,250 or 1.250, unless the rest of the file shows its meaning. */
doubt text_doubt(text_reader *in);
/* Whether this word of the line is in a column that has a decimal point in every long row, as when
 * a spreadsheet pads it with zeros. */
bool text_is_padded(text_reader *in, word it);

/* For text that is no row: the mend makes it a # comment. */
void text_comment_out(text_reader *in);

#endif
