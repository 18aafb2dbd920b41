/* Findings as SARIF 2.1.0, which code scanning services read. */
#ifndef DODO_REPORT_SARIF_H
#define DODO_REPORT_SARIF_H

#include "bindings/text/json.h"

/* Call these in turn: the first once, the second for each finding, and the last once. */
void sarif_begin(json_writer *json, bool is_complete);
/* `fingerprint` is the same for this finding after an edit. `state` is "new" or "unchanged"; or
 * NULL if there is no baseline. */
void sarif_add(json_writer *json, const dodo_diagnostic *finding, const char *fingerprint,
               const char *state);
void sarif_end(json_writer *json);

#endif
