#include "runtime/scm/script.h"

#include "runtime/base/file.h"
#include "runtime/base/names.h"

#include <string.h>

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
  file->mission_count = read_u16(file->bytes + at + 8);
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

/* Its table of missions has one more number, and three more segments follow. */
static bool has_san_andreas_header(const script *file) {
  uint32_t missions = read_u16(file->bytes + file->missions_at + SEGMENT_HEADER + 8);
  return file->code_at - file->missions_at == MISSION_TABLE + 4 + 4 * missions &&
         opens_segment(file, file->code_at);
}

static bool read_header(script *file, dodo_error *error) {
  if (!file->size) return FAIL_AT(error, file->name, 0, DODO_BAD_DATA, "the file is empty");
  if (file->cleo) return true;
  if (!read_segment(file, 0, SEGMENT_HEADER, &file->models_at, error) ||
      !read_segment(file, file->models_at, MODEL_TABLE, &file->missions_at, error) ||
      !read_segment(file, file->missions_at, MISSION_TABLE, &file->code_at, error))
    return false;
  if (has_san_andreas_header(file)) {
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

bool script_read_as(const dodo_file *file, bool cleo, script *out, dodo_error *error) {
  if (file->size > MAX_FILE_SIZE)
    return FAIL_AT(error, file->name, 0, DODO_BAD_DATA, "a script may have at most %d bytes",
                   MAX_FILE_SIZE);
  *out = (script){file->bytes, (uint32_t)file->size, cleo, .name = file->name};
  out->main_end = out->code_end = find_code_end(out);
  return read_header(out, error);
}

bool script_read(const dodo_file *file, script *out, dodo_error *error) {
  const uint8_t *bytes = file->bytes;
  bool jumps_ahead = file->size >= 3 && !memcmp(bytes, "\2\0\1", 3) &&
                     (file->size < 7 || bytes[6] < 0x80); /* a CLEO label is negative */
  bool cleo =
      has_cleo_extension(file->name) || (!name_ends_with(file->name, ".scm") && !jumps_ahead);
  return script_read_as(file, cleo, out, error);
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

bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]) {
  if (number == 0 || number >= file->model_count) return false;
  memcpy(name, file->bytes + file->models_at + MODEL_TABLE + (size_t)number * MODEL_NAME_SIZE,
         MODEL_NAME_SIZE);
  name[MODEL_NAME_SIZE] = 0;
  return true;
}

/* ---- Writing ---- */

uint32_t header_size(const header_plan *plan) {
  return SEGMENT_HEADER + plan->globals_size + MODEL_TABLE + plan->model_count * MODEL_NAME_SIZE +
         MISSION_TABLE + 4 * plan->mission_count;
}

/* A segment opens with a jump over its `size` bytes, and one byte that the game ignores. */
static void open_segment(buffer *out, uint32_t size, char mark) {
  uint32_t end = (uint32_t)out->size + size;
  buffer_add(out, "\2\0\1", 3);
  write_little(out, end, 4);
  buffer_char(out, mark);
}

void header_write(buffer *out, const header_plan *plan) {
  open_segment(out, SEGMENT_HEADER + plan->globals_size, edition_of(plan->edition)->header_mark);
  for (uint32_t i = 0; i < plan->globals_size; i++) buffer_char(out, 0);

  open_segment(out, MODEL_TABLE + plan->model_count * MODEL_NAME_SIZE, 0);
  write_little(out, plan->model_count, 4);
  buffer_add(out, plan->models, (size_t)plan->model_count * MODEL_NAME_SIZE);

  uint32_t code_at = header_size(plan), end = plan->code_size, largest = 0;
  for (uint32_t i = plan->mission_count; i--; end = plan->missions[i])
    if (end - plan->missions[i] > largest) largest = end - plan->missions[i];
  open_segment(out, MISSION_TABLE + 4 * plan->mission_count, 0);
  write_little(out, code_at + end, 4); /* by now that is the end of the main code */
  write_little(out, largest, 4);
  write_little(out, plan->mission_count, 2);
  write_little(out, 0, 2); /* exclusive missions */
  for (uint32_t i = 0; i < plan->mission_count; i++)
    write_little(out, code_at + plan->missions[i], 4);
}
