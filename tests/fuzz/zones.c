// seeds: tests/fuzz/seeds/zones
#include "runtime/data/zone.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A refused file has no zones, and each zone of another can be found by its name. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  zone_file zones = {0};
  dodo_error error;
  dodo_options where = {.files = &(dodo_file){"gta3.zon", bytes, size}, .file_count = 1};
  if (!zones_load(&where, "gta3.zon", &zones, &error) && zones.count) abort();
  for (size_t i = 0; i < zones.count; i++)
    if (!zones_find(&zones, zones.items[i].name)) abort();
  free(zones.items);
  return 0;
}
