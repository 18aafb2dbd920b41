/* Checks a script without running it. The rules that look at a single instruction are here, and
 * script_rules.h lists the others. */
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/check/check.h"
#include "runtime/check/script_rules.h"

#include <stdlib.h>
#include <string.h>

enum { TERMINATE_THIS_SCRIPT = 0x004E, START_MISSION = 0x0417 };

/* The assembler has noted each float that it had to round. */
static void check_literals(script_checker *job) {
  for (size_t i = 0; i < job->source->code.rounded_count; i++) {
    const rounded_float *it = &job->source->code.rounded[i];
    float cut = truncf(it->written * 16) / 16;
    script_report(
        job, it->offset, false, "float-precision",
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
static bool writes_operand(const flow_step *step, int index) {
  const operand *it = &step->in.operands[index], *arguments = &step->in.operands[1];
  if (kind_is_written(it->kind) || it->kind == KIND_KEPT) return true;
  return step->kind == FLOW_CALL && !is_variable(arguments) && index - 2 >= arguments->value.i;
}

/* `reported` has a flag for each global, so that each is named only once. */
static void check_cleo(script_checker *job, const flow_step *step, bool *reported) {
  const instruction *in = &step->in;
  if (in->op->id == TERMINATE_THIS_SCRIPT)
    script_report(
        job, step->at, false, "cleo-terminate",
        "TERMINATE_THIS_SCRIPT (004E) hands the game a thread that CLEO still owns, which "
        "can corrupt memory later; end with TERMINATE_THIS_CUSTOM_SCRIPT (0A93 or 05DC)");
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    if (it->tag != TAG_GLOBAL || !writes_operand(step, i) ||
        it->value.u == edition_of(job->map.set.edition)->on_mission ||
        reported[it->value.u / sizeof(cell)])
      continue;
    reported[it->value.u / sizeof(cell)] = true;
    script_report(job, step->at, false, "cleo-global",
                  "%s writes %s, which belongs to the main script and goes into saved games, so it "
                  "can break a mission; unless that is meant, use a local or a shared variable",
                  in->op->name, script_variable(job, it).text);
  }
}

static void check_step(script_checker *job, const flow_step *step) {
  const operand *first = step->in.operands;
  const char *name = step->in.op->name;
  if (step->bad_label)
    script_report(job, step->at, true, "bad-jump", "%s %d %s", name, (int)first->value.i,
                  step->bad_label);
  /* With exclusive missions in the file, the game ignores ordinary mission numbers. */
  if (step->in.op->id == START_MISSION && !is_variable(first) &&
      first->value.u >= job->map.file.mission_count && !job->map.file.cleo &&
      !job->map.file.exclusive_count)
    script_report(
        job, step->at, true, "bad-jump",
        "%s starts mission %d, but the file has %u, which count from 0, so the game would "
        "run whatever it loads; give the number of one of them",
        name, (int)first->value.i, (unsigned)job->map.file.mission_count);
  if ((step->kind == FLOW_JUMP || step->kind == FLOW_BRANCH) && step->target <= step->at)
    check_loop(job, step);
  if (step->in.op->primitive == PRIM_ANDOR) check_chain(job, step);
}

static void report_unreadable(script_checker *job, uint32_t at) {
  uint32_t start = 0, end = 0;
  instruction in;
  dodo_error why;
  flow_part(&job->map, at, &start, &end);
  decode(&job->map.set, job->map.file.bytes + at, end - at, &in, &why);
  script_report(job, at, false, "unreadable-code",
                "the game crashes here unless a plug-in gives these bytes a meaning, and what "
                "follows is not checked: %.300s",
                why.message);
}

static bool check_code(script_checker *job, dodo_error *error) {
  const script *file = &job->map.file;
  bool reported_globals[UINT16_MAX / sizeof(cell) + 1] = {0};
  job->visits = calloc((size_t)file->size + 1, sizeof *job->visits);
  if (!job->visits) return FAIL_MEMORY(error);
  if (!flow_build(&job->map, error)) return false;
  check_sizes(job);
  check_literals(job);
  for (uint32_t at = file->code_at; at < file->code_end; at++) {
    flow_step step;
    if (!(job->map.marks[at] & MARK_REACHED)) continue;
    if (!flow_read(&job->map, at, &step)) {
      report_unreadable(job, at);
      continue;
    }
    check_step(job, &step);
    if (file->cleo) check_cleo(job, &step, reported_globals);
  }
  return check_types(job, error) && (!job->found.out_of_memory || FAIL_MEMORY(error));
}

bool dodo_check_script(const dodo_script *file, const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, file);
  script_checker job = {{file->set, file->layout}, file};
  if (!job.map.set.edition) job.map.set.edition = DODO_GTA3;
  bool ok = check_code(&job, error);
  if (ok) script_findings_send(&job, reporter);
  script_findings_free(&job.found);
  free(job.visits);
  free(job.map.marks);
  return ok;
}

bool is_script_name(const char *path) {
  return name_ends_with(path, ".scm") || name_ends_with(path, ".sasm") || has_cleo_extension(path);
}

bool check_script_file(const opcode_set *set, const dodo_file *file, const dodo_reporter *reporter,
                       dodo_error *error) {
  dodo_script *read = dodo_read_script(set, file, 0, error);
  if (read) {
    bool ok = dodo_check_script(read, reporter, error);
    dodo_free_script(read);
    return ok;
  }
  if (error->status != DODO_BAD_DATA) return false;
  /* A CLEO script has no header to be damaged, so one that does not read may just be foreign. */
  bool damaged = strcmp(error->rule, "san-andreas") != 0 &&
                 (name_ends_with(file->name, ".scm") || name_ends_with(file->name, ".sasm"));
  dodo_diagnostic finding =
      finding_of_error(error, file->name, damaged ? "bad-script" : "not-checked");
  finding.is_error = damaged;
  if (reporter && reporter->hear) reporter->hear(reporter->user, &finding);
  return true;
}
