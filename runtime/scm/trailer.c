/* A trailer is a run of sections, each a name and then its content. None states its length, so the
 * reading ends at the first name that is unknown or content that is cut off. */
#include "runtime/scm/trailer.h"

#include "runtime/scm/sasm_spell.h"

#include <string.h>

typedef struct {
  const uint8_t *at, *end;
} reader;

static const char *read_name(reader *in) {
  const uint8_t *name = in->at, *zero = memchr(name, 0, (size_t)(in->end - name));
  in->at = zero ? zero + 1 : in->end;
  return zero ? (const char *)name : NULL;
}

static bool read_number(reader *in, uint32_t *number) {
  if (in->end - in->at < 4) return false;
  *number = read_u32(in->at);
  in->at += 4;
  return true;
}

/* One entry of the section VAR. A cell is four bytes of the main script. */
static const char *read_global(reader *in, uint32_t *cell_number) {
  const char *name = read_name(in);
  return name && read_number(in, cell_number) ? name : NULL;
}

/* Stops after the section's first number, which is a count or the flags. */
static bool find_section(const script *file, const char *wanted, reader *in, uint32_t *number) {
  if (file->code_end == file->size) return false;
  *in = (reader){file->bytes + file->code_end, file->bytes + file->size - TRAILER_END_SIZE};
  for (const char *name; (name = read_name(in));) {
    if (!strcmp(name, "E")) continue;
    if (!read_number(in, number)) return false;
    if (!strcmp(name, wanted)) return true;
    bool blocks = !strcmp(name, "HEX");
    if (!blocks && strcmp(name, "VAR") != 0) return false;
    for (uint32_t left = *number, ignored; left; left--)
      if (!(blocks ? read_number(in, &ignored) : read_name(in) != NULL) ||
          !read_number(in, &ignored))
        return false;
  }
  return false;
}

static uint32_t on_mission_cell(const script *file) {
  reader in;
  uint32_t left = 0, number = 0;
  if (!find_section(file, "VAR", &in, &left)) return 0;
  for (const char *name; left-- && (name = read_global(&in, &number));)
    if (name_equal(name, "ONMISSION")) return number;
  return 0;
}

dodo_edition trailer_game(const script *file) {
  reader in;
  uint32_t flags = 0;
  bool flagged = find_section(file, "FLAG", &in, &flags);
  uint32_t on_mission = flagged ? 0 : on_mission_cell(file);
  for (dodo_edition game = DODO_GTA3; game <= DODO_SA; game++)
    if (flagged ? flags & edition_of(game)->trailer_flag
                : on_mission == edition_of(game)->on_mission / sizeof(cell))
      return game;
  return DODO_AUTO;
}

bool trailer_names(const script *file, symbols *names, dodo_error *error) {
  reader in;
  uint32_t left = 0, number = 0;
  if (!find_section(file, "VAR", &in, &left)) return true;
  uint32_t end = file->cleo || file->models_at > GLOBALS_LIMIT ? GLOBALS_LIMIT : file->models_at;
  for (const char *name; left-- && (name = read_global(&in, &number));) {
    bool inside = number >= SEGMENT_HEADER / sizeof(cell) && number < end / sizeof(cell);
    if (!inside || !is_global_name(name)) continue;
    dodo_variable global = {name, .number = number * sizeof(cell)};
    if (!symbols_add_variable(names, global, error)) return false;
  }
  return true;
}
