#include "runtime/scm/script.h"

#include "runtime/base/file.h"
#include "runtime/base/names.h"
#include "runtime/scm/decode.h"

#include <string.h>

enum { MISSION_TABLE = SEGMENT_HEADER + 12, MARK_AT = 7, TRAILER_SIZE = 12 };

static bool opens_segment(const script *file, uint32_t at) {
  return file->size >= SEGMENT_HEADER && at <= file->size - SEGMENT_HEADER &&
         !memcmp(file->bytes + at, "\2\0\1", 3);
}

static uint32_t find_code_end(const script *file) {
  if (file->size < TRAILER_SIZE) return file->size;
  const uint8_t *trailer = file->bytes + file->size - TRAILER_SIZE;
  bool marked = !memcmp(trailer + 4, TRAILER_MARK, sizeof TRAILER_MARK);
  return marked && read_u32(trailer) <= file->size - TRAILER_SIZE ? read_u32(trailer) : file->size;
}

/* The errors of the header start with what follows the file's name. */
static bool past_the_end(const script *file, uint32_t at, const char *what, uint32_t offset,
                         dodo_error *error) {
  return FAIL(error, DODO_BAD_DATA,
              "+0x%X: %s at 0x%X, but the code ends at 0x%X: the file is cut off or damaged",
              (unsigned)at, what, (unsigned)offset, (unsigned)file->code_end);
}

/* Follows the jump that opens a segment, which must leave at least `least` bytes for it. */
static bool read_segment(const script *file, uint32_t at, uint32_t least, uint32_t *next,
                         dodo_error *error) {
  if (file->code_end - at < SEGMENT_HEADER)
    return past_the_end(file, at, "a header segment opens", at, error);
  if (!opens_segment(file, at))
    return FAIL(error, DODO_BAD_DATA,
                "+0x%X: not a GTA III or Vice City script: a header segment must open here with "
                "the bytes 02 00 01%s",
                (unsigned)at, at ? "" : " (a CLEO script needs the extension .cs)");
  *next = read_u32(file->bytes + at + 3);
  if (*next > file->code_end) return past_the_end(file, at, "this segment ends", *next, error);
  if (*next < at + least)
    return FAIL(error, DODO_BAD_DATA, "+0x%X: this header segment ends too soon, at 0x%X",
                (unsigned)at, (unsigned)*next);
  return true;
}

static uint32_t mission_start(const script *file, uint32_t number) {
  if (number == file->mission_count) return file->code_end;
  return read_u32(file->bytes + file->missions_at + MISSION_TABLE + (size_t)4 * number);
}

/* The main part runs up to the first mission. Its stated size only gives a cut-off file away. */
static bool read_missions(script *file, dodo_error *error) {
  uint32_t at = file->missions_at + SEGMENT_HEADER, stated_end = read_u32(file->bytes + at);
  file->mission_count = read_u16(file->bytes + at + 8);
  file->exclusive_count = read_u16(file->bytes + at + 10);
  if (file->mission_count > (file->code_at - file->missions_at - MISSION_TABLE) / 4)
    return FAIL(error, DODO_BAD_DATA, "+0x%X: the header has no room for its %u missions",
                (unsigned)at + 8, (unsigned)file->mission_count);
  if (stated_end > file->code_end)
    return past_the_end(file, at, "the main part ends", stated_end, error);
  file->main_end = mission_start(file, 0);
  for (uint32_t i = 0, earliest = file->code_at; i < file->mission_count; i++) {
    uint32_t start = mission_start(file, i), entry = file->missions_at + MISSION_TABLE + 4 * i;
    if (start > file->code_end) return past_the_end(file, entry, "a mission starts", start, error);
    if (start < earliest)
      return FAIL(error, DODO_BAD_DATA, "+0x%X: mission %u starts at 0x%X, inside earlier code",
                  (unsigned)entry, (unsigned)i, (unsigned)start);
    earliest = start;
  }
  return true;
}

static bool read_header(script *file, dodo_error *error) {
  if (!file->size) return FAIL(error, DODO_BAD_DATA, ": the file is empty");
  if (file->cleo) return true;
  bool segmented = opens_segment(file, 0);
  if (!segmented || file->bytes[MARK_AT] != 's') {
    if (!read_segment(file, 0, SEGMENT_HEADER, &file->models_at, error) ||
        !read_segment(file, file->models_at, SEGMENT_HEADER + 4, &file->missions_at, error) ||
        !read_segment(file, file->missions_at, MISSION_TABLE, &file->code_at, error))
      return false;
  }
  /* San Andreas marks its first segment with an s, and numbers a fourth one 2. */
  bool fourth = opens_segment(file, file->code_at) && file->bytes[file->code_at + MARK_AT] == 2 &&
                file->bytes[file->missions_at + MARK_AT] == 1;
  if (!file->code_at || fourth) return FAIL(error, DODO_BAD_DATA, ": " FROM_SAN_ANDREAS);
  uint32_t at = file->models_at + SEGMENT_HEADER;
  file->model_count = read_u32(file->bytes + at);
  if (file->model_count > (file->missions_at - at - 4) / MODEL_NAME_SIZE)
    return FAIL(error, DODO_BAD_DATA, "+0x%X: the header has no room for its %u model names",
                (unsigned)at, (unsigned)file->model_count);
  return read_missions(file, error);
}

bool script_read(const dodo_file *file, script *out, dodo_error *error) {
  if (file->size > MAX_FILE_SIZE)
    return FAIL(error, DODO_BAD_DATA, "%s: a script may have at most %d bytes", file->name,
                MAX_FILE_SIZE);
  *out = (script){file->bytes, (uint32_t)file->size};
  out->main_end = out->code_end = find_code_end(out);
  bool jumps_ahead = out->size >= 3 && !memcmp(out->bytes, "\2\0\1", 3) &&
                     (out->size < 7 || out->bytes[6] < 0x80); /* a CLEO label is negative */
  out->cleo =
      name_ends_with(file->name, ".cs") || (!name_ends_with(file->name, ".scm") && !jumps_ahead);
  if (read_header(out, error)) return true;
  error_prepend(error, "%s", file->name);
  return false;
}

typedef struct {
  uint32_t end;
  bool tagged_text; /* San Andreas puts the tag 09 or 0E before a text */
} reading;

/* How far the code reads as opcodes that this game has. */
static reading read_as(const script *file, const dodo_opcode_table *table, dodo_edition edition) {
  opcode_set set = {table, edition};
  dodo_error ignored;
  reading so_far = {file->code_at};
  instruction in;
  while (decode(&set, file->bytes + so_far.end, file->code_end - so_far.end, &in, &ignored) &&
         !(in.op->flags & OP_NOT_ON_PC)) {
    so_far.tagged_text |=
        *in.op->kinds == KIND_TEXT && (in.bytes[2] == 0x09 || in.bytes[2] == 0x0E);
    so_far.end += in.size;
  }
  return so_far;
}

dodo_edition script_detect(const script *file, const opcode_set *set) {
  if (!file->cleo && file->bytes[MARK_AT] == 'm') return DODO_VC;
  reading gta3 = read_as(file, set->table, DODO_GTA3), vc = read_as(file, set->table, DODO_VC);
  bool fits_gta3 = gta3.end >= file->main_end, fits_vc = vc.end >= file->main_end;
  if (fits_gta3 != fits_vc) return fits_gta3 ? DODO_GTA3 : DODO_VC;
  if (set->edition != DODO_AUTO) return set->edition;
  if (file->cleo && !fits_vc && vc.tagged_text) return DODO_SA;
  /* A GTA III float alone takes the Vice City reading two bytes further. */
  return vc.end > gta3.end + 2 ? DODO_VC : DODO_AUTO;
}

void script_mission(const script *file, uint32_t number, uint32_t *start, uint32_t *end) {
  *start = mission_start(file, number);
  *end = mission_start(file, number + 1);
}

bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]) {
  if (number == 0 || number >= file->model_count) return false;
  memcpy(name,
         file->bytes + file->models_at + SEGMENT_HEADER + 4 + (size_t)number * MODEL_NAME_SIZE,
         MODEL_NAME_SIZE);
  name[MODEL_NAME_SIZE] = 0;
  return true;
}
