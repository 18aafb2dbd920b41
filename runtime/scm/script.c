#include "runtime/scm/script.h"

/* Where the tables start in their segments. */
enum { MODEL_TABLE = SEGMENT_HEADER + 4, MISSION_TABLE = SEGMENT_HEADER + 12 };

/* ---- Reading ---- */

static bool opens_segment(const script *file, uint32_t at) {
  return file->size >= SEGMENT_HEADER && at <= file->size - SEGMENT_HEADER &&
         !memcmp(file->bytes + at, "\2\0\1", 3);
}

static uint32_t find_code_end(const script *file) {
  if (file->size < TRAILER_END_SIZE) return file->size;
  const uint8_t *trailer = file->bytes + file->size - TRAILER_END_SIZE;
  bool marked = !memcmp(trailer + 4, TRAILER_MARK, sizeof TRAILER_MARK);
  return marked && read_u32(trailer) <= file->size - TRAILER_END_SIZE ? read_u32(trailer)
                                                                      : file->size;
}

#define FAIL_IN(file, at, ...) \
  (error_set(error, DODO_BAD_DATA, __VA_ARGS__), error_at_offset(error, (file)->name, at, 0), false)

static bool past_the_end(const script *file, uint32_t at, const char *what, uint32_t offset,
                         dodo_error *error) {
  return FAIL_IN(file, at, "%s at 0x%X, but the code ends at 0x%X: the file is cut off or damaged",
                 what, (unsigned)offset, (unsigned)file->code_end);
}

/* Follows the jump that opens a segment, which must leave at least `least` bytes for it. */
static bool read_segment(const script *file, uint32_t at, uint32_t least, uint32_t *next,
                         dodo_error *error) {
  if (file->code_end - at < SEGMENT_HEADER)
    return past_the_end(file, at, "a header segment opens", at, error);
  if (!opens_segment(file, at))
    return FAIL_IN(file, at,
                   "not a GTA III or Vice City script: a header segment must open here with "
                   "the bytes 02 00 01%s",
                   at ? "" : " (a CLEO script needs the extension .cs)");
  *next = read_u32(file->bytes + at + 3);
  if (*next > file->code_end) return past_the_end(file, at, "this segment ends", *next, error);
  if (*next < at + least)
    return FAIL_IN(file, at, "this header segment ends too soon, at 0x%X", (unsigned)*next);
  return true;
}

static uint32_t mission_start(const script *file, uint32_t number) {
  if (number == file->mission_count) return file->code_end;
  return read_u32(file->bytes + file->missions_at + MISSION_TABLE + (size_t)4 * number);
}

/* The main part runs up to the first mission. The size that the header states for it is used only
 * to notice a file that is cut off. */
static bool read_missions(script *file, dodo_error *error) {
  uint32_t at = file->missions_at + SEGMENT_HEADER, stated_end = read_u32(file->bytes + at);
  file->exclusive_count = read_u16(file->bytes + at + 10);
  if (file->mission_count > (file->code_at - file->missions_at - MISSION_TABLE) / 4)
    return FAIL_IN(file, at + 8, "the header has no room for its %u missions",
                   (unsigned)file->mission_count);
  if (stated_end > file->code_end)
    return past_the_end(file, at, "the main part ends", stated_end, error);
  file->main_end = mission_start(file, 0);
  for (uint32_t i = 0, earliest = file->code_at; i < file->mission_count; i++) {
    uint32_t start = mission_start(file, i), entry = file->missions_at + MISSION_TABLE + 4 * i;
    if (start > file->code_end) return past_the_end(file, entry, "a mission starts", start, error);
    if (start < earliest)
      return FAIL_IN(file, entry, "mission %u starts at 0x%X, inside earlier code", (unsigned)i,
                     (unsigned)start);
    earliest = start;
  }
  return true;
}

bool script_read(const dodo_file *bytes, bool cleo, script *file, dodo_error *error) {
  if (!bytes->size) return FAIL_AT(error, bytes->name, 0, DODO_BAD_DATA, "the file is empty");
  if (bytes->size > MAX_FILE_SIZE)
    return FAIL_AT(error, bytes->name, 0, DODO_BAD_DATA, "a script may have at most %d bytes",
                   MAX_FILE_SIZE);
  *file = (script){bytes->bytes, (uint32_t)bytes->size, cleo, .name = bytes->name};
  file->main_end = file->code_end = find_code_end(file);
  if (cleo) return true;
  if (!read_segment(file, 0, SEGMENT_HEADER, &file->models_at, error) ||
      !read_segment(file, file->models_at, MODEL_TABLE, &file->missions_at, error) ||
      !read_segment(file, file->missions_at, MISSION_TABLE, &file->code_at, error))
    return false;
  /* San Andreas has one more number before its table of missions, and three more segments. */
  file->mission_count = read_u16(file->bytes + file->missions_at + SEGMENT_HEADER + 8);
  if (file->code_at - file->missions_at == MISSION_TABLE + 4 + 4 * file->mission_count &&
      opens_segment(file, file->code_at)) {
    (void)FAIL_IN(file, file->code_at, "a fourth header segment opens here, so " FROM_SAN_ANDREAS);
    error_set_rule(error, "san-andreas");
    return false;
  }
  uint32_t at = file->models_at + SEGMENT_HEADER;
  file->model_count = read_u32(file->bytes + at);
  if (file->model_count > (file->missions_at - at - 4) / MODEL_NAME_SIZE)
    return FAIL_IN(file, at, "the header has no room for its %u model names",
                   (unsigned)file->model_count);
  return read_missions(file, error);
}

bool is_cleo_file(const dodo_file *file) {
  const uint8_t *bytes = file->bytes;
  bool jumps_ahead = file->size >= 3 && !memcmp(bytes, "\2\0\1", 3) &&
                     (file->size < 7 || bytes[6] < 0x80); /* a CLEO label is negative */
  return has_cleo_extension(file->name) || (!name_ends_with(file->name, ".scm") && !jumps_ahead);
}

bool check_mission(const script *layout, int32_t mission, dodo_error *error) {
  if (!layout || !layout->mission_count)
    return FAIL(error, DODO_MISUSE, "there is no mission %d: %s", (int)mission,
                layout ? "the script has no missions" : "no main script is loaded");
  if (mission < 0 || (uint32_t)mission >= layout->mission_count)
    return FAIL(error, DODO_MISUSE, "there is no mission %d: the script has missions 0 to %u",
                (int)mission, (unsigned)layout->mission_count - 1);
  return true;
}

code_part script_part(const script *file, int mission) {
  if (mission < 0) return (code_part){file->code_at, file->main_end, file->cleo, -1};
  uint32_t number = (uint32_t)mission;
  return (code_part){mission_start(file, number), mission_start(file, number + 1), true, mission};
}

code_part script_part_at(const script *file, uint32_t offset) {
  int low = -1, high = (int)file->mission_count;
  while (high - low > 1) {
    int middle = low + (high - low) / 2;
    if (mission_start(file, (uint32_t)middle) <= offset)
      low = middle;
    else
      high = middle;
  }
  return script_part(file, low);
}

int64_t script_label(const script *file, code_part from, int32_t label) {
  if (label >= 0) return file->cleo ? -1 : label;
  return from.relative ? (int64_t)from.start - label : -1;
}

int64_t script_label_in_code(const script *file, code_part from, int32_t label) {
  int64_t offset = script_label(file, from, label);
  code_part to = label < 0 ? from : script_part(file, -1);
  return offset >= to.start && offset <= to.end ? offset : -1;
}

const char *script_model(const script *file, uint32_t number) {
  return (const char *)file->bytes + file->models_at + MODEL_TABLE +
         (size_t)number * MODEL_NAME_SIZE;
}

bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]) {
  if (number == 0 || number >= file->model_count) return false;
  memcpy(name, script_model(file, number), MODEL_NAME_SIZE);
  name[MODEL_NAME_SIZE] = 0;
  return true;
}

/* ---- Writing ---- */

bool header_add_model(script_header *it, const char *name, size_t size, dodo_error *error) {
  if (size > MODEL_NAME_SIZE)
    return FAIL(error, DODO_BAD_DATA, "a model's name may have at most %d characters",
                MODEL_NAME_SIZE);
  uint32_t number = (uint32_t)(it->models.size / MODEL_NAME_SIZE);
  char entry[MODEL_NAME_SIZE + 1] = "";
  buffer_add(&it->models, memcpy(entry, name, size), MODEL_NAME_SIZE);
  return buffer_ok(&it->models, error) && (!number || name_map_find(&it->model_numbers, entry) ||
                                           name_map_set(&it->model_numbers, entry, number, error));
}

/* A segment opens with a jump over its `size` bytes, and one byte that the game ignores. */
static void open_segment(buffer *out, uint32_t size, char mark) {
  uint32_t end = (uint32_t)out->size + size;
  buffer_add(out, "\2\0\1", 3);
  write_little(out, end, 4);
  buffer_char(out, mark);
}

void header_write(buffer *out, const script_header *it, dodo_edition edition, uint32_t code_end) {
  open_segment(out, SEGMENT_HEADER + it->globals_size, edition_of(edition)->header_mark);
  for (uint32_t i = 0; i < it->globals_size; i++) buffer_char(out, 0);

  open_segment(out, MODEL_TABLE + (uint32_t)it->models.size, 0);
  write_little(out, (uint32_t)(it->models.size / MODEL_NAME_SIZE), 4);
  buffer_add(out, it->models.bytes, it->models.size);

  const uint32_t *starts = it->missions.items;
  uint32_t count = (uint32_t)it->missions.count, size = MISSION_TABLE + 4 * count;
  uint32_t base = it->is_placed ? 0 : (uint32_t)out->size + size, end = code_end, largest = 0;
  for (uint32_t i = count; i--; end = starts[i])
    if (end - starts[i] > largest) largest = end - starts[i];
  open_segment(out, size, 0);
  write_little(out, base + end, 4); /* by now that is the end of the main code */
  write_little(out, largest, 4);
  write_little(out, count, 2);
  write_little(out, 0, 2); /* exclusive missions */
  for (uint32_t i = 0; i < count; i++) write_little(out, base + starts[i], 4);
}

void header_free(script_header *it) {
  buffer_free(&it->models);
  name_map_free(&it->model_numbers);
  free(it->missions.items);
}
