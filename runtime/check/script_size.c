/* The rule script-size: a main script must fit the fixed tables and buffers of the game. */
#include "runtime/check/script_rules.h"

enum { MISSION_ROOM = 120 }; /* in both games */

static void warn_of(const dodo_script *file, diagnostics *found, uint32_t used, uint32_t room,
                    const char *unit) {
  if (used > room)
    diagnose(found, file->name, 0, false, "script-size",
             "the script has %u %s, but the unmodified game has room for %u", (unsigned)used, unit,
             (unsigned)room);
}

void warn_of_script_size(const dodo_script *file, dodo_edition edition, diagnostics *found) {
  const edition_facts *game = edition_of(edition);
  const script *layout = &file->layout;
  uint32_t largest = 0;
  for (int i = 0; i < (int)layout->mission_count; i++) {
    code_part part = script_part(layout, i);
    if (part.end - part.start > largest) largest = part.end - part.start;
  }
  warn_of(file, found, layout->main_end, game->main_room, "bytes in its main part");
  warn_of(file, found, largest, game->mission_room, "bytes in its largest mission");
  warn_of(file, found, layout->model_count, game->model_room, "model names");
  warn_of(file, found, layout->mission_count, MISSION_ROOM, "missions");
}

static void check_size(script_checker *job, uint32_t at, const char *part, uint32_t used,
                       uint32_t room, const char *unit, const char *advice) {
  if (used > room)
    script_report(job, at, true, "script-size",
                  "%s has %u %s, but %s has room for %u, and crashes on more unless a limit "
                  "adjuster is installed; %s",
                  part, (unsigned)used, unit, edition_title(job->edition), (unsigned)room, advice);
}

void check_sizes(script_checker *job) {
  const script *file = &job->source->layout;
  const edition_facts *game = edition_of(job->edition);
  if (file->cleo) return;
  check_size(job, file->code_at, "the main part", file->main_end, game->main_room, "bytes",
             "move some of it into a mission");
  check_size(job, file->models_at, "the header", file->model_count, game->model_room, "model names",
             "give some models by number");
  check_size(job, file->missions_at, "the header", file->mission_count, MISSION_ROOM, "missions",
             "join some, or take some out");
  for (int i = 0; i < (int)file->mission_count; i++) {
    code_part part = script_part(file, i);
    check_size(job, part.start, phrase_of("mission %d", i).text, part.end - part.start,
               game->mission_room, "bytes", "split it, or move subroutines into the main part");
  }
}
