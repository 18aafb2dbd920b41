/* Checks a script without running it. The rules that look at a single instruction are here, and
 * script_rules.h lists the others. */
#include "runtime/check/script_rules.h"
#include "runtime/scm/code_map.h"

/* The assembler has noted each float that it had to round. */
static void check_literals(script_checker *job) {
  for (size_t i = 0; i < job->source->rounded.count; i++) {
    const rounded_float *it = &job->source->rounded.items[i];
    float cut = truncf(it->written * 16) / 16;
    WARN_AT(job, it, "float-precision",
            "GTA III's float literals are sixteenths, so dodo stores %s as %s; Sanny Builder "
            "and gta3sc truncate, and would store %s%s; write a sixteenth, or %s:i32 to store "
            "its exact bits",
            number_shortest(it->written).text, number_shortest(it->stored).text,
            number_shortest(cut).text, cut == it->stored ? " too" : "",
            number_shortest(it->written).text);
  }
}

/* A CLEO call's operands are a label, a count of arguments, the arguments, and then the variables
 * that take its results. */
static bool writes_operand(const dodo_instruction *in, int index) {
  const dodo_argument *it = &in->arguments[index], *arguments = &in->arguments[1];
  if (it->operand->is_written || it->operand->type == DODO_OPERAND_GLOBAL) return true;
  return in->op->flow == DODO_FLOW_CALL && arguments->variable < 0 &&
         index - 2 >= arguments->value.i;
}

static void check_cleo(script_checker *job, const dodo_instruction *in) {
  if (in->op->flow == DODO_FLOW_END && !(in->op->flags & OP_CLEO))
    WARN_AT(job, in, "cleo-terminate",
            "TERMINATE_THIS_SCRIPT (004E) hands the game a thread that CLEO still owns, which "
            "can corrupt memory later; end with TERMINATE_THIS_CUSTOM_SCRIPT (0A93 or 05DC)");
  for (int i = 0; i < in->count; i++) {
    const dodo_argument *it = &in->arguments[i];
    if (it->form != DODO_FORM_GLOBAL || !writes_operand(in, i) ||
        (uint32_t)it->value.i == edition_of(job->edition)->on_mission ||
        job->variables[it->variable].is_reported_as_global)
      continue;
    job->variables[it->variable].is_reported_as_global = true;
    WARN_AT(job, in, "cleo-global",
            "%s writes %s, which belongs to the main script and goes into saved games, so it "
            "can break a mission; unless that is meant, use a local or a shared variable",
            in->op->name, script_variable(in, it).text);
  }
}

static void check_instruction(script_checker *job, const dodo_instruction *in) {
  const dodo_argument *first = in->arguments;
  const script *file = &job->source->layout;
  const char *name = in->op->name;
  if (in->bad_label)
    script_report(job, in->offset, true, "bad-jump", "%s %d %s", name, (int)first->value.i,
                  in->bad_label);
  /* With exclusive missions in the file, the game ignores ordinary mission numbers. */
  if (in->op->flow == DODO_FLOW_LAUNCH && first->variable < 0 &&
      (uint32_t)first->value.i >= file->mission_count && !file->cleo && !file->exclusive_count)
    script_report(
        job, in->offset, true, "bad-jump",
        "%s starts mission %d, but the file has %u, which count from 0, so the game would "
        "run whatever it loads; give the number of one of them",
        name, (int)first->value.i, (unsigned)file->mission_count);
  /* A subroutine may never return, and a .sasm file may simply end. */
  if (runs_off_end(in) && !calls(in) && !job->source->is_sasm)
    WARN_AT(job, in, "past-the-end",
            "the code ends after this %s, but the thread does not, so the game runs whatever lies "
            "there; end it with TERMINATE_THIS_%sSCRIPT",
            name, file->cleo ? "CUSTOM_" : "");
  if ((in->op->flow == DODO_FLOW_JUMP || in->op->flow == DODO_FLOW_BRANCH) && in->target &&
      in->target <= in)
    check_loop(job, in);
  if (in->op->effect == DODO_DOES_CHAIN) check_chain(job, in);
  if (in->op->effect == DODO_DOES_FORMAT) check_format(job, in);
}

static void report_unreadable(script_checker *job, uint32_t at) {
  const script *file = &job->source->layout;
  instruction in;
  dodo_error why;
  if (decode(&job->source->set, file->bytes + at, script_part_at(file, at).end - at, &in, &why))
    error_set(&why, DODO_BAD_DATA, "they overlap another instruction");
  if (is_literal_result(&in, &why))
    script_report(job, at, true, "not-a-variable",
                  "in %s, %.300s, so the game runs the rest of it as code and crashes; "
                  "see whether two operands are swapped",
                  in.op->name, why.message);
  else
    script_report(job, at, false, "unreadable-code",
                  "the game crashes here unless a plug-in gives these bytes a meaning, and what "
                  "follows is not checked: %.300s",
                  why.message);
}

static void check_code(script_checker *job, const game_texts *texts) {
  const script *file = &job->source->layout;
  check_sizes(job);
  check_literals(job);
  for (uint32_t at = file->code_at; at < file->code_end; at++)
    if ((job->source->marks[at] & ~MARK_LABEL) == MARK_REACHED) report_unreadable(job, at);
  EACH_REACHED(in, job->code) {
    check_instruction(job, in);
    if (file->cleo) check_cleo(job, in);
    if (in->op->flow == DODO_FLOW_START && in->target)
      job->found.failed |= !APPEND(job->starts, in);
  }
  check_missions(job);
  check_handles(job);
  check_random(job);
  check_types(job);
  if (texts->store.size) check_text_keys(job, texts);
}

/* Goes in order of offset, and leaves out any finding that two paths have both led to. */
static void tell_findings(diagnostics *list, const dodo_reporter *to) {
  qsort(list->items, list->count, sizeof *list->items, findings_compare);
  for (const dodo_diagnostic *it = list->items; it < list->items + list->count; it++)
    if (it == list->items || findings_compare(it - 1, it)) to->hear(to->user, it);
}

bool check_with_texts(const dodo_script *file, const game_texts *texts,
                      const dodo_reporter *reporter, dodo_error *error) {
  const dodo_code *code = dodo_script_code(file, error);
  if (!code) return false;
  script_checker job = {file, file->set.edition ? file->set.edition : DODO_GTA3, *code};
  job.notes = calloc((size_t)(code->end - code->first) + 1, sizeof *job.notes);
  job.variables = calloc(DODO_VARIABLES, sizeof *job.variables);
  job.found.failed = !job.notes || !job.variables;
  if (!job.found.failed) check_code(&job, texts);
  bool ok = !job.found.failed || FAIL_MEMORY(error);
  if (ok && job.found.count && reporter && reporter->hear) tell_findings(&job.found, reporter);
  diagnostics_free(&job.found);
  free(job.notes);
  free(job.variables);
  free((void *)job.starts.items);
  free(job.pending.items);
  return ok;
}

bool dodo_check_script(const dodo_script *file, const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, file);
  return check_with_texts(file, &(game_texts){0}, reporter, error);
}
