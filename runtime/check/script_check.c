/* Checks a script without running it. Here are the rules that look at one instruction, or at the
 * header; script_paths.c and script_types.c have the others. */
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/check/check.h"
#include "runtime/check/script_rules.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Findings ---- */

typedef struct {
  uint32_t at, order;
  bool is_error;
  const char *rule;
  char *message;
} finding;

struct script_findings {
  finding *items;
  size_t count, capacity, reported[2]; /* warnings, errors */
  bool failed;
};

void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...) {
  struct script_findings *list = job->found;
  size_t before = list->reported[is_error]++;
  if (before > MAX_FINDINGS) return;
  char message[512];
  va_list values;
  va_start(values, format);
  vsnprintf(message, sizeof message, format, values);
  va_end(values);
  if (before == MAX_FINDINGS)
    snprintf(message, sizeof message, "there are more than %d %s; the rest are left out",
             MAX_FINDINGS, is_error ? "errors" : "warnings");
  char *copy = ARRAY_GROW(list->items, list->capacity, list->count) ? copy_text(message) : NULL;
  if (copy) list->items[list->count] = (finding){at, (uint32_t)list->count, is_error, rule, copy};
  list->count += copy != NULL;
  list->failed |= !copy;
}

short_text script_place(const script_checker *job, uint32_t at) {
  short_text out;
  int line = dodo_script_line(job->source, at);
  snprintf(out.text, sizeof out.text, line ? "line %u" : "+0x%X", line ? (unsigned)line : at);
  return out;
}

short_text script_variable(const script_checker *job, const operand *it) {
  short_text out;
  const char *name = name_map_name(&job->source->code.globals, it->value.u);
  if (it->tag == TAG_LOCAL)
    snprintf(out.text, sizeof out.text, "%u@", (unsigned)it->value.u);
  else if (name)
    snprintf(out.text, sizeof out.text, "$%s", name);
  else
    snprintf(out.text, sizeof out.text, "$%u", (unsigned)(it->value.u / sizeof(cell)));
  return out;
}

/* ---- The file as a whole ---- */

enum { MISSION_ROOM = 120 }; /* in both games */

static void check_size(script_checker *job, uint32_t at, const char *what, uint32_t size,
                       uint32_t most, const char *unit, const char *mend) {
  if (size > most)
    script_report(job, at, true, "script-size",
                  "%s has %u %s, but %s has room for %u, and crashes on more unless a limit "
                  "adjuster is installed; %s",
                  what, (unsigned)size, unit, edition_title(job->map.set.edition), (unsigned)most,
                  mend);
}

static void check_sizes(script_checker *job) {
  const script *file = &job->map.file;
  const edition_facts *game = edition_of(job->map.set.edition);
  if (file->cleo) return;
  check_size(job, file->code_at, "the main part", file->main_end, game->main_room, "bytes",
             "move some of it into a mission");
  check_size(job, file->models_at, "the header", file->model_count, game->model_room, "model names",
             "give some models by number");
  check_size(job, file->missions_at, "the header", file->mission_count, MISSION_ROOM, "missions",
             "join some, or take some out");
  for (uint32_t i = 0, start = 0, end = 0; i < file->mission_count; i++) {
    short_text what;
    script_mission(file, i, &start, &end);
    snprintf(what.text, sizeof what.text, "mission %u", (unsigned)i);
    check_size(job, start, what.text, end - start, game->mission_room, "bytes",
               "split it, or move subroutines into the main part");
  }
}

static void check_literals(script_checker *job) {
  for (size_t i = 0; i < job->source->code.rounded_count; i++) {
    const rounded_float *it = &job->source->code.rounded[i];
    float cut = truncf(it->written * 16) / 16;
    script_report(
        job, it->place.offset, false, "float-precision",
        "GTA III's float literals are sixteenths, so dodo stores %s as %s; Sanny Builder "
        "and gta3sc truncate, and would store %s%s; write a sixteenth, or %s:i32 to store "
        "its exact bits",
        number_shortest(it->written).text, number_shortest(it->stored).text,
        number_shortest(cut).text, cut == it->stored ? " too" : "",
        number_shortest(it->written).text);
  }
}

/* ---- One instruction ---- */

static void check_cleo(script_checker *job, const flow_step *step, uint8_t *written) {
  const instruction *in = &step->in;
  if (in->op->id == 0x004E)
    script_report(
        job, step->at, false, "cleo-terminate",
        "TERMINATE_THIS_SCRIPT (004E) hands the game a thread that CLEO still owns, which "
        "can corrupt memory later; end with TERMINATE_THIS_CUSTOM_SCRIPT (0A93 or 05DC)");
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    bool result = step->kind == FLOW_CALL && !is_variable(&in->operands[1]) &&
                  i - 2 >= in->operands[1].value.i;
    if (it->tag != TAG_GLOBAL || !(result || kind_is_written(it->kind) || it->kind == KIND_KEPT) ||
        it->value.u == edition_of(job->map.set.edition)->on_mission ||
        written[it->value.u / sizeof(cell)])
      continue;
    written[it->value.u / sizeof(cell)] = true;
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
  if (step->in.op->id == 0x0417 && !is_variable(first) &&
      first->value.i >= (int32_t)job->map.file.mission_count && !job->map.file.cleo)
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
  uint8_t written[UINT16_MAX / sizeof(cell) + 1] = {0};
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
    if (file->cleo) check_cleo(job, &step, written);
  }
  return check_types(job, error) && (!job->found->failed || FAIL_MEMORY(error));
}

/* ---- The way in ---- */

static int by_place(const void *first, const void *second) {
  const finding *a = first, *b = second;
  return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (int)a->order - (int)b->order;
}

static void tell(const dodo_reporter *to, dodo_diagnostic said, int64_t offset) {
  if (to && to->hear) to->hear(to->user, &said, offset);
}

bool dodo_check_script(const dodo_script *file, const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, file);
  struct script_findings found = {0};
  script_checker job = {{file->set, file->layout}, file, &found};
  if (!job.map.set.edition) job.map.set.edition = DODO_GTA3;
  bool ok = check_code(&job, error);
  if (ok && found.count) qsort(found.items, found.count, sizeof *found.items, by_place);
  for (size_t i = 0; i < found.count; i++) {
    const finding *it = &found.items[i];
    int line = dodo_script_line(file, it->at);
    if (ok)
      tell(reporter, (dodo_diagnostic){file->name, line, it->is_error, it->rule, it->message},
           it->at);
    free(it->message);
  }
  free(found.items);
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
  dodo_error_parts parts = dodo_error_fields(error);
  bool damaged = strcmp(parts.rule, "san-andreas") != 0 &&
                 (name_ends_with(file->name, ".scm") || name_ends_with(file->name, ".sasm"));
  const char *rule = damaged ? "bad-script" : "not-checked";
  tell(reporter, (dodo_diagnostic){file->name, parts.line, damaged, rule, parts.cause},
       parts.offset);
  return true;
}
