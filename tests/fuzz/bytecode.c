/* Loads any bytes as a script and runs them. */
// seeds: tests/fuzz/seeds/scripts
// seeds: tests/conformance/vm/*.scm tests/conformance/flight-scripts/*.scm
#include "runtime/vm/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_options options = dodo_defaults();
  options.max_instructions = 400;
  options.skip_unknown_opcodes = size % 4;
  dodo_error error;
  dodo_game *game = dodo_new(dodo_opcodes(), &options, &error);
  if (game && dodo_load_bytes(game, &(dodo_file){"fuzz", bytes, size}, -1, 0, &error)) {
    if (size % 3 == 0)
      dodo_load_bytes(game, &(dodo_file){"fuzz.cs", bytes + size / 2, size / 2}, -1, 0, &error);
    dodo_step(game, 8, &error);
    dodo_kill_player(game, &error);
    dodo_step(game, 8, &error);
    for (size_t i = 0; dodo_diagnostic_at(game, i);) i++;
  }
  dodo_close(game);
  return 0;
}
