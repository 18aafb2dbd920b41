/* Events as text and as JSON. No line end is added. */
#ifndef DODO_REPORT_TRACE_H
#define DODO_REPORT_TRACE_H

#include "bindings/text/escape.h"

/* ---- What an event holds ---- */

enum { NOT_BIT_OF_ID = 0x8000 };

/* An operand of a call, with the type in which people should see it. */
typedef struct {
  const dodo_operand *declared;
  dodo_form form; /* DODO_FORM_INT, DODO_FORM_FLOAT or DODO_FORM_TEXT */
  dodo_value value;
  const char *text; /* with no zero after it */
  size_t text_size;
} call_operand;

/* All the operands at the end of a call with any number of them share the last declaration. */
static inline const dodo_operand *declared_operand(const dodo_opcode *op, int index) {
  return &op->operands[index < op->operand_count ? index : op->operand_count - 1];
}

/* Where the signature leaves the type open, the bytes decide; a variable is then an integer. */
call_operand operand_of(const dodo_opcode_call *call, int index);
/* The id that the call's opcode goes by in its game, with bit 15 if it is negated. */
unsigned id_of_call(const dodo_opcode_call *call);

bool trace_has_aircraft(const dodo_event *happened);
bool trace_has_place(const dodo_event *happened);
/* Finds the thread of an opcode or of a death check. False if there is none. */
bool trace_has_thread(const dodo_event *happened, dodo_thread *thread);

/* An opcode by which to find constants: a model is its operand 0, or a weapon its operand 1. */
const dodo_opcode *opcode_that_takes(const dodo_game *game, dodo_operand_type type);

/* ---- Lines ---- */

/* What happened, without time or thread: "hit drug_run at ...", "033C HAS_... -> true". */
void trace_describe(buffer *out, const dodo_event *happened);
/* Golden traces must not change when a script gains names or its lines move, so they show none.
 * Those of versions 1 and 2 round floats as people's traces do. Stored files pin both styles. */
typedef enum { TRACE_NAMED, TRACE_ROUNDED, TRACE_EXACT } trace_style;
void trace_in_style(buffer *out, const dodo_event *happened, trace_style style);
/* A whole line of --trace, as text or as JSON. */
void trace_text(buffer *out, const dodo_event *happened);
void trace_json(buffer *out, const dodo_event *happened);

/* Parts of a line, for those who write others in the same style. */
#define TRACE_TIME "%8" PRId64 " ms  " /* the format of the first column */
enum { EXACTLY = -1 };                 /* as a number of decimals: all that a float needs */
phrase point_phrase(dodo_point at, int decimals);  /* "1.00, 2.00, 3.00" */
phrase aircraft_phrase(dodo_kind kind, int index); /* "airtrain 2" or "drug_run" */
/* "char 513, guard, model GANG01, at 1.00, 2.00, 3.00: health 60, in smug_van" */
void trace_entity(buffer *out, const dodo_game *game, const dodo_entity *it);
/* What follows a file's name: ":12" if there is a line, else "+0x8F2", or "" if the offset is
 * negative. */
phrase place_phrase(int line, int64_t offset);
/* "  ; smuggle.sc:87  IF IS_CAR_DEAD smug_van", or nothing for a place with no source. */
void trace_origin(buffer *out, dodo_place place);
void trace_line_or_offset(buffer *out, int line, uint32_t offset); /* "line 12" or "+0x8F2" */

/* Scripts print the same text in frame after frame, and only the first is news; any other event
 * always is. `texts` keeps the latest frame of each, for one game. */
bool trace_is_news(name_map *texts, const dodo_event *happened);

#endif
