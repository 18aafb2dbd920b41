#include "runtime/data/zone.h"

#include "runtime/data/reader.h"
#include "runtime/data/search.h"

#include <stdlib.h>
#include <string.h>

/* A row is a name, a type, two corners and an island. */
enum { FIRST_CORNER = 2, ROW_WORDS = 9 };

static bool read_row(const text_line *line, zone_file *zones, dodo_error *error) {
  if (line->count != ROW_WORDS)
    return FAIL(error, DODO_BAD_DATA,
                "a zone has 9 fields (a name, a type, two corners and an island), but this has %d",
                (int)line->count);
  if (zones->count == MAX_ZONES)
    return FAIL(error, DODO_BAD_DATA, "too many zones: the limit is %d", MAX_ZONES);
  zone it = {0};
  for (size_t i = 0; i < line->words[0].size && i < ZONE_NAME_SIZE - 1; i++) {
    char letter = line->words[0].text[i];
    it.name[i] = (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
  }
  for (size_t i = 0; i < COUNT(it.corners); i++) {
    word field = line->words[FIRST_CORNER + i];
    double value;
    if (!word_number(field, &value))
      return FAIL(error, DODO_BAD_DATA, "'%.*s' should be a number, for a corner of the zone",
                  SHOW(field));
    it.corners[i] = (float)value;
  }
  return APPEND(*zones, it) || FAIL_MEMORY(error);
}

/* The rows lie between the lines "zone" and "end". One with no numbers is a heading. */
static bool read_rows(text_reader *in, zone_file *zones, dodo_error *error) {
  bool inside = false, has_section = false;
  const text_line *line = &in->line;
  while (text_next(in)) {
    if (!line->count) continue;
    if (!line_numbers(line)) {
      inside = word_is(line->words[0], "zone") || (inside && !word_is(line->words[0], "end"));
      has_section |= inside;
    } else if (inside && !read_row(line, zones, error)) {
      if (error->status == DODO_BAD_DATA) error_at_line(error, in->text.name, in->number);
      return false;
    }
  }
  return has_section || FAIL_AT(error, in->text.name, 0, DODO_BAD_DATA,
                                "there are no zones: they go between the lines 'zone' and 'end'");
}

bool zones_read(const dodo_file *file, zone_file *zones, dodo_error *error) {
  text_reader in;
  bool ok = text_open(&in, file, &(reading){0}, error) && read_rows(&in, zones, error);
  text_close(&in);
  zones->state = ZONES_READ;
  if (ok) return true;
  free(zones->items);
  *zones = (zone_file){0};
  return false;
}

bool zones_load(const game_data *data, const char *name, zone_file *zones, dodo_error *error) {
  found_file source = {0};
  bool ok = search_file(data_sources(data), name, &source, error) &&
            zones_read(&source.file, zones, error);
  found_file_free(&source);
  if (ok || error->status != DODO_NO_FILE) return ok;
  zones->state = ZONES_MISSING;
  return true;
}

const zone *zones_find(const zone_file *zones, const char *name) {
  for (size_t i = 0; i < zones->count; i++)
    if (!strcmp(zones->items[i].name, name)) return &zones->items[i];
  return NULL;
}
