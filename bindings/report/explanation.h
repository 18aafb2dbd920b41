/* All that `dodo explain` prints about one opcode. */
#ifndef DODO_REPORT_EXPLANATION_H
#define DODO_REPORT_EXPLANATION_H

#include "runtime/scm/opcode.h"

/* `set` is of a game that has the opcode. */
bool print_explanation(const opcode_set *set, const opcode *op, bool negated, dodo_error *error);

/* "  033A START_DRUG_RUN", with its games and its mark, on a line. */
void print_opcode_line(const opcode_set *set, const opcode *op);

#endif
