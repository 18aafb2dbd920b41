/* Explores the first mission of any script, as text or as bytecode, on a small budget. */
// seeds: tests/conformance/explore/*/case.sasm tests/conformance/vm/missions.*.scm
#include "tools/explore/explore.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const char *name = size && bytes[0] == 2 ? "fuzz.scm" : "fuzz.sasm";
  dodo_file file = {name, bytes, size};
  dodo_script *script = dodo_read_script(NULL, &file, 0, NULL);
  if (!script) return 0;
  explore_plan plan = {name, script, default_settings(), 100000, name};
  plan.chosen.options.frame_ms = EXPLORE_FRAME_MS;
  plan.chosen.options.max_instructions = 400;
  explore_report report = {0};
  dodo_error error;
  dodo_game *game = dodo_new(dodo_opcodes(), &plan.chosen.options, &error);
  if (game && explore_load(&plan, game, 0, &error)) explore_mission(&plan, game, &report, &error);
  dodo_close(game);
  explore_report_free(&report);
  dodo_free_script(script);
  return 0;
}
