// seeds: scripts/data/*/paths tests/conformance/checks/*/flight*.dat
#include "runtime/dodo_tools.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A smoothed path fits the game's buffer, and each waypoint has a place on its route. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_options options = dodo_defaults();
  options.game = DODO_GTA3;
  options.files = &(dodo_file){"w", bytes, size};
  options.file_count = 1;
  dodo_path *path = dodo_smooth_path("w", dodo_data_name((int)(size % 4)), &options, NULL);
  if (!path) return 0;
  if (path->file.size >= 55000) abort();
  const dodo_route *route = dodo_path_route(path, NULL, &options, NULL, NULL);
  for (size_t i = 0; route && i < path->waypoint_count; i++)
    if (!isfinite(route->distances[path->waypoints[i]])) abort();
  dodo_free_path(path);
  return 0;
}
