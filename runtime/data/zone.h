/* Zones: the named boxes of gta3.zon, and of Vice City's navig.zon and info.zon. */
#ifndef DODO_DATA_ZONE_H
#define DODO_DATA_ZONE_H

#include "runtime/data/data.h"

enum { MAX_ZONES = 1000, ZONE_NAME_SIZE = 8 };

typedef struct {
  char name[ZONE_NAME_SIZE]; /* in capitals, and cut to the 7 characters that a script can give */
  float corners[6];
} zone;

/* All zero is a file that has not been looked for. Free `items` with free(). */
typedef struct {
  zone *items;
  size_t count, capacity;
  enum { ZONES_UNREAD, ZONES_READ, ZONES_MISSING } state;
} zone_file;

/* Fills an empty `zones` from the file of this name among the data, or notes that there is none.
 * It stays empty if the file is refused. */
bool zones_load(const dodo_options *where, const char *name, zone_file *zones, dodo_error *error);
const zone *zones_find(const zone_file *zones, const char *name); /* the first, or NULL */

#endif
