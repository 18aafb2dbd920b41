/* What `dodo explain` prints, for the command and for the debugger. */
#ifndef DODO_REPORT_EXPLANATION_H
#define DODO_REPORT_EXPLANATION_H

#include "runtime/base/base.h"

/* Explains the opcode that the words give by number, by name or by its bytes; or lists those that
 * they describe. With no words it lists all that have a handler. A set for DODO_AUTO means any
 * game. If nothing fits, it prints nothing, and the error says where to look. */
bool explain_words(const dodo_opcode_set *set, const char *const *words, int count,
                   dodo_error *error);
/* Prints what each byte of an instruction means. */
bool explain_bytes_at(const dodo_script *script, uint32_t offset, dodo_error *error);

#endif
