/* What a main script's missions are called, and finding one by its name. */
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/scm/script_file.h"

#include <stdio.h>
#include <string.h>

static bool gives_name(const opcode *op) {
  return op->effect == DODO_DOES_NAME;
}

dodo_name dodo_mission_name(const dodo_script *it, int mission) {
  dodo_name out = {""};
  instruction in;
  if (it && mission >= -1 && mission < (int)it->layout.mission_count &&
      script_scan(it, mission, gives_name, &in) == SCAN_FOUND)
    memcpy(out.text, in.bytes + in.operands->at, TEXT_SIZE);
  return out;
}

const char *dodo_mission_file(const dodo_script *it, int mission) {
  uint32_t start = 0, end = 0;
  if (!dodo_script_part(it, mission, &start, &end)) return NULL;
  const dodo_line *first = symbols_line(&it->code.names, start);
  return first && first->source ? it->code.names.sources[first->source].name : NULL;
}

/* How well a name fits a mission: 2 if it is its SCRIPT_NAME or its file's name, 1 if it is that
 * file's name without the ending, and else 0. */
static int fit(const dodo_script *it, int mission, const char *name) {
  if (*name && name_equal(dodo_mission_name(it, mission).text, name)) return 2;
  const char *file = dodo_mission_file(it, mission);
  if (!file) return 0;
  char whole[256];
  snprintf(whole, sizeof whole, "%s.sc", name);
  return dodo_find_source(it, name) == dodo_find_source(it, file)
             ? 2
             : dodo_find_source(it, whole) == dodo_find_source(it, file);
}

static void refuse_name(const dodo_script *it, const char *name, dodo_error *error) {
  suggestion nearest = {name};
  dodo_name best;
  for (int i = 0; i < (int)it->layout.mission_count; i++) {
    dodo_name own = dodo_mission_name(it, i);
    if (*own.text) suggestion_offer(&nearest, own.text);
    if (nearest.best == own.text) {
      best = own;
      nearest.best = best.text;
    }
    const char *file = dodo_mission_file(it, i);
    if (file) suggestion_offer(&nearest, file_base_name(file));
  }
  error_set(error, DODO_MISUSE, "no mission has the SCRIPT_NAME or the source file '%.80s'", name);
  suggestion_append(&nearest, error);
}

bool dodo_find_mission(const dodo_script *it, const char *name, int *mission, dodo_error *error) {
  CHECK_GIVEN(error, it && name && mission);
  uint32_t number = 0;
  if (parse_digits(name, strlen(name), 10, &number) && number <= INT32_MAX) {
    *mission = (int)number;
    return true;
  }
  int best = 0, first = -1, second = -1;
  for (int i = 0; i < (int)it->layout.mission_count; i++) {
    int score = fit(it, i, name);
    if (score > best) {
      best = score;
      first = i;
      second = -1;
    } else if (score && score == best && second < 0) {
      second = i;
    }
  }
  if (second >= 0)
    return FAIL(error, DODO_MISUSE, "missions %d and %d are both called '%.80s'; give the number",
                first, second, name);
  if (first < 0)
    refuse_name(it, name, error);
  else
    *mission = first;
  return first >= 0;
}
