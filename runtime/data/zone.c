#include "runtime/data/zone.h"

/* A row is a name, a type, two corners and an island. */
enum { FIRST_CORNER = 2, ROW_WORDS = 9 };

#define REFUSE_ZONE(in, ...) \
  FAIL_AT((in)->error, (in)->text.name, (in)->number, DODO_BAD_DATA, __VA_ARGS__)

static bool read_zone(text_reader *in, zone_file *zones) {
  const word *words = in->line.words;
  if (in->line.count != ROW_WORDS)
    return REFUSE_ZONE(
        in, "a zone has 9 fields (a name, a type, two corners and an island), but this has %zu",
        in->line.count);
  if (zones->count == MAX_ZONES)
    return REFUSE_ZONE(in, "too many zones: the limit is %d", MAX_ZONES);
  zone it = {0};
  for (size_t i = 0; i < words[0].size && i < ZONE_NAME_SIZE - 1; i++)
    it.name[i] = name_upper(words[0].text[i]);
  for (size_t i = 0; i < COUNT(it.corners); i++) {
    double value;
    if (!word_number(words[FIRST_CORNER + i], &value))
      return REFUSE_ZONE(in, "'%.*s' should be a number, for a corner of the zone",
                         SHOW(words[FIRST_CORNER + i]));
    it.corners[i] = (float)value;
  }
  return APPEND(*zones, it) || FAIL_MEMORY(in->error);
}

/* The rows lie between the lines "zone" and "end". One with no numbers is a heading. */
bool zones_load(const dodo_options *where, const char *name, zone_file *zones, dodo_error *error) {
  found_file source = {0};
  if (!search_file(where, name, &source, error)) {
    if (error->status == DODO_NO_FILE) zones->state = ZONES_MISSING;
    return zones->state == ZONES_MISSING;
  }
  text_reader in;
  const word *first = in.line.words;
  bool ok = text_open(&in, &source.file, &(reading){0}, error), inside = false;
  while (ok && text_next(&in)) {
    if (line_numbers(&in.line))
      ok = !inside || read_zone(&in, zones);
    else if (in.line.count)
      inside = word_is(*first, "zone") || (inside && !word_is(*first, "end"));
    if (inside) zones->state = ZONES_READ;
  }
  ok = ok && (zones->state == ZONES_READ ||
              FAIL_AT(error, source.file.name, 0, DODO_BAD_DATA,
                      "there are no zones: they go between the lines 'zone' and 'end'"));
  text_close(&in);
  found_file_free(&source);
  if (ok) return true;
  free(zones->items);
  *zones = (zone_file){0};
  return false;
}

const zone *zones_find(const zone_file *zones, const char *name) {
  for (size_t i = 0; i < zones->count; i++)
    if (!strcmp(zones->items[i].name, name)) return &zones->items[i];
  return NULL;
}
