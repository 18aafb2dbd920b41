/* Whether asm undoes disasm, for the tests and the fuzzer. */
#ifndef DODO_TESTS_ROUND_TRIP_H
#define DODO_TESTS_ROUND_TRIP_H

#include "runtime/scm/script_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { TRIP_REFUSED, TRIP_SAME, TRIP_BROKEN } trip_result; /* refused: it is no script */

/* Leaves the disassembly in `text`, and the reason for anything but TRIP_SAME in `error`. */
static inline trip_result round_trip(const opcode_set *set, const dodo_file *file, buffer *text,
                                     dodo_error *error) {
  dodo_script *read = dodo_read_script(set, file, DODO_READ_AS_ASKED, error);
  if (!read) return TRIP_REFUSED;
  dodo_file *listing = dodo_disassemble(read, -1, error);
  dodo_free_script(read);
  if (!listing) return TRIP_BROKEN;
  buffer_add(text, listing->bytes, listing->size);
  dodo_free_file(listing);
  dodo_script *code =
      dodo_read_script(set, &(dodo_file){"listing.sasm", text->bytes, text->size}, 0, error);
  bool same =
      code &&
      ((code->bytes.size == file->size && !memcmp(code->bytes.bytes, file->bytes, file->size)) ||
       FAIL(error, DODO_BAD_DATA, "%s comes back with other bytes", file->name));
  dodo_free_script(code);
  return same ? TRIP_SAME : TRIP_BROKEN;
}

/* For a fuzz target, which reports by dying. */
static inline void require_round_trip(const opcode_set *set, const dodo_file *file) {
  buffer text = {0};
  dodo_error error;
  if (round_trip(set, file, &text, &error) == TRIP_BROKEN) {
    fprintf(stderr, "%s\n%s\n", buffer_string(&text), error.message);
    abort();
  }
  buffer_free(&text);
}

#endif
