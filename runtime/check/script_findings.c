/* The list of what the script checker's rules find, and the words with which they name things. */
#include "runtime/base/file.h"
#include "runtime/check/script_rules.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a baseline knows a finding by: its mission, its opcode, and the first operand that has a
 * name, other than the player. A variable's number will not do, since an edit can change it. */
static void identify(dodo_diagnostic *finding, const dodo_instruction *in) {
  finding->opcode = (int)(in->id & ~(unsigned)NOT_BIT);
  if (in->mission >= 0) SET_TEXT(finding->script, dodo_mission_name(in->script, in->mission).text);
  EACH_ARGUMENT(it, in) {
    if (*finding->subject || it->operand->type == DODO_OPERAND_PLAYER) continue;
    if (it->text)
      snprintf(finding->subject, sizeof finding->subject, "%.*s", (int)it->text_size, it->text);
    else
      SET_TEXT(finding->subject, argument_name(in->script, in->offset, *it).text);
  }
}

void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...) {
  if (job->reported[is_error] > MAX_FINDINGS) return;
  dodo_origin origin = dodo_script_origin(job->source, at);
  dodo_diagnostic new;
  va_list values;
  va_start(values, format);
  finding_set(&new, origin.line ? origin.file : job->source->name, origin.line, is_error, rule,
              format, values);
  va_end(values);
  if (job->reported[is_error]++ == MAX_FINDINGS)
    snprintf(new.message, sizeof new.message, "there are more than %d %s; the rest are left out",
             MAX_FINDINGS, is_error ? "errors" : "warnings");
  new.offset = (int)at;
  if (origin.line) SET_TEXT(new.source, origin.text);
  const dodo_instruction *in = dodo_instruction_at(job->source, at, NULL);
  if (in) identify(&new, in);
  diagnostics_add(&job->found, &new);
}

static int by_place(const void *first, const void *second) {
  const dodo_diagnostic *a = first, *b = second;
  return a->offset != b->offset ? a->offset - b->offset : strcmp(a->message, b->message);
}

void script_sort_findings(diagnostics *list) {
  if (!list->count) return;
  qsort(list->items, list->count, sizeof *list->items, by_place);
  size_t kept = 1;
  for (size_t i = 1; i < list->count; i++)
    if (by_place(&list->items[kept - 1], &list->items[i])) list->items[kept++] = list->items[i];
  list->count = kept;
}

bool may_walk(script_checker *job, const dodo_instruction *from, size_t so_far) {
  if (so_far >= MAX_WALK)
    WARN_AT(job, from, "not-checked",
            "this loop or chain of conditions leads through more than %d instructions "
            "without a WAIT, which is further than dodo follows one",
            MAX_WALK);
  else if (job->walked++ == MAX_WALK_TOTAL)
    WARN_AT(job, from, "not-checked",
            "the script has too many paths, so dodo has stopped following them here");
  return so_far < MAX_WALK && job->walked <= MAX_WALK_TOTAL;
}

dodo_name script_place(const dodo_instruction *in) {
  dodo_name out;
  dodo_origin origin = dodo_script_origin(in->script, in->offset);
  if (!origin.line)
    snprintf(out.text, sizeof out.text, "+0x%X", (unsigned)in->offset);
  else if (in->script->is_sasm)
    snprintf(out.text, sizeof out.text, "line %d", origin.line);
  else
    snprintf(out.text, sizeof out.text, "%.50s:%d", file_base_name(origin.file), origin.line);
  return out;
}

dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it) {
  return dodo_variable_name(in->script, in->offset, it->form == DODO_FORM_LOCAL,
                            (uint32_t)it->value.i);
}
