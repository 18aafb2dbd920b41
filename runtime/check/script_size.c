/* The rule script-size: a main script must fit the fixed tables and buffers of the game. */
#include "runtime/check/script_rules.h"

#include <stdio.h>

enum { MAIN_BYTES, MISSION_BYTES, MODEL_NAMES, MISSION_COUNT, LIMITS };
enum { MISSION_ROOM = 120 }; /* in both games */

typedef struct {
  uint32_t used, room;
} usage;

/* MISSION_BYTES gets the size of the largest mission. */
static void measure(const script *file, dodo_edition edition, usage usages[LIMITS]) {
  const edition_facts *game = edition_of(edition);
  uint32_t largest = 0;
  for (int i = 0; i < (int)file->mission_count; i++) {
    code_part part = script_part(file, i);
    if (part.end - part.start > largest) largest = part.end - part.start;
  }
  usages[MAIN_BYTES] = (usage){file->main_end, game->main_room};
  usages[MISSION_BYTES] = (usage){largest, game->mission_room};
  usages[MODEL_NAMES] = (usage){file->model_count, game->model_room};
  usages[MISSION_COUNT] = (usage){file->mission_count, MISSION_ROOM};
}

void warn_of_script_size(const dodo_script *file, dodo_edition edition, diagnostics *found) {
  static const char *const units[LIMITS] = {
      "bytes in its main part", "bytes in its largest mission", "model names", "missions"};
  usage usages[LIMITS];
  measure(&file->layout, edition, usages);
  for (int i = 0; i < LIMITS; i++)
    if (usages[i].used > usages[i].room)
      diagnose(found, file->name, 0, false, "script-size",
               "the script has %u %s, but the unmodified game has room for %u",
               (unsigned)usages[i].used, units[i], (unsigned)usages[i].room);
}

static void check_size(script_checker *job, uint32_t at, const char *part, usage size,
                       const char *unit, const char *advice) {
  if (size.used > size.room)
    script_report(job, at, true, "script-size",
                  "%s has %u %s, but %s has room for %u, and crashes on more unless a limit "
                  "adjuster is installed; %s",
                  part, (unsigned)size.used, unit, edition_title(job->edition), (unsigned)size.room,
                  advice);
}

void check_sizes(script_checker *job) {
  const script *file = &job->source->layout;
  if (file->cleo) return;
  usage usages[LIMITS];
  measure(file, job->edition, usages);
  check_size(job, file->code_at, "the main part", usages[MAIN_BYTES], "bytes",
             "move some of it into a mission");
  check_size(job, file->models_at, "the header", usages[MODEL_NAMES], "model names",
             "give some models by number");
  check_size(job, file->missions_at, "the header", usages[MISSION_COUNT], "missions",
             "join some, or take some out");
  for (int i = 0; i < (int)file->mission_count; i++) {
    dodo_name name;
    code_part part = script_part(file, i);
    snprintf(name.text, sizeof name.text, "mission %d", i);
    check_size(job, part.start, name.text,
               (usage){part.end - part.start, usages[MISSION_BYTES].room}, "bytes",
               "split it, or move subroutines into the main part");
  }
}
