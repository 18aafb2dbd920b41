/* A trailer is a run of sections, each a name and then its content. None states its length, so the
 * reading ends at the first name that is unknown or content that is cut off. */
#include "runtime/scm/sasm_spell.h"
#include "runtime/scm/script_file.h"

/* Past the end, it gives empty names and zeros. */
typedef struct {
  const uint8_t *at, *end;
} reader;

static const char *read_name(reader *in) {
  const uint8_t *name = in->at, *zero = memchr(name, 0, (size_t)(in->end - name));
  in->at = zero ? zero + 1 : in->end;
  return zero ? (const char *)name : "";
}

static uint32_t read_number(reader *in) {
  bool fits = in->end - in->at >= 4;
  in->at = fits ? in->at + 4 : in->end;
  return fits ? read_u32(in->at - 4) : 0;
}

/* Each has a name, and the number of its four-byte cell in the main script. */
static bool read_globals(reader *in, dodo_script *file, dodo_error *error) {
  const script *layout = &file->layout;
  uint32_t end =
      layout->cleo || layout->models_at > GLOBALS_LIMIT ? GLOBALS_LIMIT : layout->models_at;
  for (uint32_t left = read_number(in); left && in->at < in->end; left--) {
    const char *name = read_name(in);
    uint32_t number = read_number(in);
    bool inside = number >= SEGMENT_HEADER / sizeof(cell) && number < end / sizeof(cell);
    dodo_variable global = {name, .number = number * sizeof(cell)};
    if (inside && is_global_name(name) && !symbols_add_variable(&file->names, global, error))
      return false;
  }
  return true;
}

bool trailer_read(dodo_script *file, dodo_edition *game, dodo_error *error) {
  const script *layout = &file->layout;
  if (layout->code_end == layout->size) return true;
  reader in = {layout->bytes + layout->code_end, layout->bytes + layout->size - TRAILER_END_SIZE};
  const char *section;
  do {
    section = read_name(&in);
    if (!strcmp(section, "VAR") && !read_globals(&in, file, error)) return false;
    /* Each block of data has an offset and a size. */
    uint64_t numbers = strcmp(section, "HEX") ? 0 : 2 * (uint64_t)read_number(&in);
    while (numbers-- && in.at < in.end) read_number(&in);
  } while (!strcmp(section, "VAR") || !strcmp(section, "HEX") || !strcmp(section, "E"));
  uint32_t flags = strcmp(section, "FLAG") ? 0 : read_number(&in);
  const name_entry *on_mission = name_map_find(&file->names.globals, "ONMISSION");
  for (dodo_edition each = DODO_SA; each >= DODO_GTA3; each--)
    if (flags ? flags & edition_of(each)->trailer_flag
              : on_mission && on_mission->value == edition_of(each)->on_mission)
      *game = each;
  return true;
}
