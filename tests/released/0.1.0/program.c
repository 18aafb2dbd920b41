/* Calls every function of the dodo.h beside it, and fills or reads every struct. */
#include "dodo.h"

#include <stdio.h>
#include <string.h>

/* An error with bytes after it, which the library must leave alone. */
static struct {
  dodo_error error;
  char guard[64];
} box;

static bool hill(void *user, double x, double y, double *z, dodo_error *error) {
  (void)x, (void)y, (void)error;
  *z = *(double *)user;
  return true;
}

static void show(const char *what, bool ok) {
  printf("%s: %d\n", what, ok ? 0 : (int)box.error.status);
}

int main(void) {
  static const char path[] = "3\n0 0 50\n400 0 50\n\n900 300 20\n";
  const char *data[] = {"@sample"};
  dodo_file file = {"flight3.dat", path, sizeof path - 1};
  dodo_error *error = &box.error;
  double height = 12, range = 0;
  dodo_options options = dodo_defaults();
  options.data = data;
  options.data_count = options.file_count = 1;
  options.files = &file;
  options.frame_ms = 20;
  options.ground_at = hill;
  options.user = &height;
  options.seed = 7;
  memset(box.guard, 'g', sizeof box.guard);
  dodo_game *game = dodo_new(dodo_opcodes(), &options, error);
  dodo_pose pose = {0};
  dodo_value values[3] = {{0}};
  bool down = false;
  show("absent", dodo_aircraft(game, DODO_DRUG_RUN, 1, &pose, error));
  show("start", dodo_start_flight(game, DODO_DRUG_RUN, error) && dodo_step(game, 900, error));
  show("ask", dodo_call(game, 0x03A6, values, 3, NULL, error));
  printf("%.2f %.2f %.2f\n", values[0].f, values[1].f, values[2].f);
  show("airtrain", dodo_aircraft(game, DODO_AIRTRAIN, 2, &pose, error));
  printf("%d %d %.2f %.2f %d\n", (int)pose.kind, pose.index, pose.position.z, pose.forward.x,
         pose.hit);
  show("fire", dodo_aircraft(game, DODO_DRUG_RUN, 1, &pose, error) &&
                   dodo_fire_rocket(game, pose.position, pose.forward, error) &&
                   dodo_step(game, 70, error) && dodo_call(game, 0x033C, NULL, 0, &down, error));
  printf("%d %d at %d, %d\n", down, (int)dodo_flight(game, DODO_DRUG_RUN), (int)dodo_frame(game),
         (int)dodo_time(game));
  show("weapon", dodo_weapon(game, 8, 1, "range", &range, error));
  show("flying", dodo_set_player_flying(game, true, error));
  show("no file", dodo_load(game, "missing.scm", -1, error));
  show("load", dodo_load(game, "4-conditions.sasm", -1, error) && dodo_step(game, 5, error));
  show("global", dodo_set_global(game, 8, values[0], error));
  show("random", dodo_call(game, 0x0099, values, 1, NULL, error));
  show("outside", dodo_global(game, 90000, &values[1], error));
  printf("%.1f %d\n", range, (int)values[0].i);
  const dodo_diagnostic *found;
  for (size_t i = 0; (found = dodo_diagnostic_at(game, i)); i++)
    printf("%s:%d: %d %s\n", found->file, found->line, found->is_error, found->rule);
  dodo_close(game);
  return box.guard[0] != 'g' || box.guard[sizeof box.guard - 1] != 'g';
}
