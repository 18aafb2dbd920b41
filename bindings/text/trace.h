/* Events as text. No line end is added. */
#ifndef DODO_REPORT_TRACE_H
#define DODO_REPORT_TRACE_H

#include "bindings/text/events.h"
#include "runtime/base/buffer.h"
#include "runtime/base/names.h"

#include <inttypes.h>

/* What happened, without time or thread: "hit drug_run at ...", "033C HAS_... -> true". */
void trace_describe(buffer *out, const dodo_event *happened);
/* Golden traces must not change when a script gains names or its lines move, so they show none.
 * Those of versions 1 and 2 round floats as people's traces do. */
typedef enum { TRACE_NAMED, TRACE_ROUNDED, TRACE_EXACT } trace_style;
void trace_in_style(buffer *out, const dodo_event *happened, trace_style style);
/* A whole line of --trace, as text or as JSON. */
void trace_text(buffer *out, const dodo_event *happened);
void trace_json(buffer *out, const dodo_event *happened);

/* Parts of a line, for those who write others in the same style. */
#define TRACE_TIME "%8" PRId64 " ms  " /* the format of the first column */
typedef struct {
  char text[256];
} phrase;              /* returned by value, so that it can be an argument of printf */
enum { EXACTLY = -1 }; /* as a number of decimals: all that a float needs */
phrase point_phrase(dodo_point at, int decimals);  /* "1.00, 2.00, 3.00" */
phrase aircraft_phrase(dodo_kind kind, int index); /* "airtrain 2" or "drug_run" */
/* "char 513, guard, model GANG01, at 1.00, 2.00, 3.00: health 60, in smug_van" */
void trace_entity(buffer *out, const dodo_game *game, const dodo_entity *it);
/* What follows a file's name: ":12" if there is a line, else "+0x8F2", or "" if the offset is
 * negative. */
phrase place_phrase(int line, int64_t offset);
void trace_place(buffer *out, const char *file, int line, int64_t offset); /* the name and that */
/* "  ; smuggle.sc:87  IF IS_CAR_DEAD smug_van", or nothing for a place with no source. */
void trace_origin(buffer *out, dodo_place place);
void trace_line_or_offset(buffer *out, int line, uint32_t offset); /* "line 12" or "+0x8F2" */

/* Scripts print the same text in frame after frame, and only the first is news; any other event
 * always is. `texts` keeps the latest frame of each, for one game. */
bool trace_note_text(name_map *texts, const dodo_event *happened, bool *is_news, dodo_error *error);

bool trace_has_aircraft(const dodo_event *happened);

#endif
