/* The list of what the script checker's rules find, and the words with which they name things. */
#include "runtime/base/file.h"
#include "runtime/check/check.h"
#include "runtime/check/script_rules.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...) {
  script_findings *list = &job->found;
  size_t before = list->reported[is_error];
  if (before > MAX_FINDINGS) return;
  char message[512];
  va_list values;
  va_start(values, format);
  vsnprintf(message, sizeof message, format, values);
  va_end(values);
  for (size_t i = 0; i < list->count; i++)
    if (list->items[i].at == at && !strcmp(list->items[i].message, message)) return;
  if (list->reported[is_error]++ == MAX_FINDINGS)
    snprintf(message, sizeof message, "there are more than %d %s; the rest are left out",
             MAX_FINDINGS, is_error ? "errors" : "warnings");
  char *copy = ARRAY_GROW(list->items, list->capacity, list->count) ? copy_text(message) : NULL;
  if (!copy) {
    list->out_of_memory = true;
    return;
  }
  list->items[list->count] = (script_finding){at, (uint32_t)list->count, is_error, rule, copy};
  list->count++;
}

bool may_walk(script_checker *job, const dodo_instruction *from, size_t so_far) {
  if (so_far >= MAX_WALK)
    script_report(job, from->offset, false, "not-checked",
                  "this loop or chain of conditions leads through more than %d instructions "
                  "without a WAIT, which is further than dodo follows one",
                  MAX_WALK);
  else if (job->walked++ == MAX_WALK_TOTAL)
    script_report(job, from->offset, false, "not-checked",
                  "the script has too many paths, so dodo has stopped following them here");
  return so_far < MAX_WALK && job->walked <= MAX_WALK_TOTAL;
}

static int by_place(const void *first, const void *second) {
  const script_finding *a = first, *b = second;
  return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (int)a->order - (int)b->order;
}

/* Says which finding it is in words that outlast an edit: its mission, its opcode, and the first
 * text or named variable of its instruction. */
static void identify(dodo_diagnostic *finding, const dodo_instruction *in) {
  finding->opcode = in->op->id;
  if (in->mission >= 0) SET_TEXT(finding->script, dodo_mission_name(in->script, in->mission).text);
  for (const dodo_argument *it = in->arguments;
       it < in->arguments + in->count && !*finding->subject; it++)
    if (it->form == DODO_FORM_TEXT)
      snprintf(finding->subject, sizeof finding->subject, "%.*s", (int)it->text_size, it->text);
    else if (it->variable >= 0 &&
             dodo_script_variable(in->script, in->offset, it->form == DODO_FORM_LOCAL,
                                  (uint32_t)it->value.i))
      SET_TEXT(finding->subject, script_variable(in, it).text);
}

void script_findings_send(script_checker *job, const dodo_reporter *to) {
  script_findings *list = &job->found;
  if (!list->count || !to || !to->hear) return;
  qsort(list->items, list->count, sizeof *list->items, by_place);
  for (const script_finding *it = list->items; it < list->items + list->count; it++) {
    dodo_diagnostic finding;
    error_set(&finding, DODO_OK, "%s", it->message);
    dodo_origin origin = dodo_script_origin(job->source, it->at);
    SET_TEXT(finding.file, origin.line ? origin.file : job->source->name);
    SET_TEXT(finding.source, origin.line ? origin.text : "");
    SET_TEXT(finding.rule, it->rule);
    finding.line = origin.line;
    finding.offset = (int)it->at;
    finding.is_error = it->is_error;
    const dodo_instruction *in = dodo_instruction_at(job->source, it->at, NULL);
    if (in) identify(&finding, in);
    to->hear(to->user, &finding);
  }
}

void script_findings_free(script_findings *list) {
  for (size_t i = 0; i < list->count; i++) free(list->items[i].message);
  free(list->items);
}

dodo_name script_place(const script_checker *job, uint32_t at) {
  dodo_name out;
  dodo_origin origin = dodo_script_origin(job->source, at);
  if (!origin.line)
    snprintf(out.text, sizeof out.text, "+0x%X", (unsigned)at);
  else if (job->source->is_sasm)
    snprintf(out.text, sizeof out.text, "line %d", origin.line);
  else
    snprintf(out.text, sizeof out.text, "%.50s:%d", file_base_name(origin.file), origin.line);
  return out;
}

dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it) {
  return dodo_variable_name(in->script, in->offset, it->form == DODO_FORM_LOCAL,
                            (uint32_t)it->value.i);
}
