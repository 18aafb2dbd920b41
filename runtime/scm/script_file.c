#include "runtime/scm/script_file.h"

#include "runtime/scm/detect.h"
#include "runtime/scm/trailer.h"

#include <stdlib.h>

static bool read_source(dodo_script *it, const dodo_file *file, dodo_error *error) {
  assembly *code = &it->code;
  if (!assemble(&it->set, file, code, error)) return false;
  it->set.edition = code->edition;
  dodo_file bytes = {it->name, code->bytes.bytes, code->bytes.size};
  return script_read_as(&bytes, code->cleo, &it->layout, error);
}

static bool read_compiled(dodo_script *it, const dodo_file *file, bool as_asked,
                          dodo_error *error) {
  if (it->set.edition == DODO_SA) return FAIL_AT(error, it->name, 0, DODO_MISUSE, NO_SAN_ANDREAS);
  buffer *bytes = &it->code.bytes;
  buffer_add(bytes, file->bytes, file->size);
  opcode_set asked = it->set;
  return buffer_ok(bytes, error) &&
         script_read(&(dodo_file){it->name, buffer_string(bytes), bytes->size}, &it->layout,
                     error) &&
         ((as_asked && asked.edition) || detect_game(&it->layout, &asked, &it->set.edition, error));
}

dodo_script *dodo_read_script(const dodo_opcode_set *opcodes, const dodo_file *file, unsigned flags,
                              dodo_error *error) {
  CHECK_GIVEN(error, file && file->name && (file->bytes || !file->size));
  opcode_set set = opcodes ? *opcodes : (opcode_set){0};
  if (!set.table) set.table = dodo_opcodes();
  if ((unsigned)set.edition > DODO_SA) {
    error_set(error, DODO_MISUSE, "there is no game number %d", (int)set.edition);
    return NULL;
  }
  dodo_script *it = calloc(1, sizeof *it);
  if (it) it->name = copy_text(file->name);
  bool read = (it && it->name) || FAIL_MEMORY(error);
  if (read) {
    it->set = set;
    it->is_sasm = (flags & DODO_READ_SOURCE) || name_ends_with(file->name, ".sasm");
    it->code.cleo = flags & DODO_READ_CLEO;
    read = it->is_sasm ? read_source(it, file, error)
                       : read_compiled(it, file, flags & DODO_READ_AS_ASKED, error);
  }
  if (read && trailer_names(&it->layout, &it->code.names, error)) return it;
  dodo_free_script(it);
  return NULL;
}

void dodo_free_script(dodo_script *file) {
  if (!file) return;
  free(file->name);
  free(file->marks);
  free((void *)file->instructions.first);
  assembly_free(&file->code);
  free(file);
}

dodo_layout dodo_script_layout(const dodo_script *it) {
  if (!it) return (dodo_layout){0};
  const script *layout = &it->layout;
  return (dodo_layout){{it->name, layout->bytes, layout->size},
                       it->set,
                       layout->cleo,
                       it->code.names.source_count > 0,
                       layout->models_at,
                       layout->code_at,
                       layout->code_end,
                       (int)layout->mission_count,
                       it->code.names.lines,
                       it->code.names.line_count};
}

bool dodo_script_part(const dodo_script *it, int mission, uint32_t *start, uint32_t *end) {
  if (!it || !start || !end || mission < -1 || mission >= (int)it->layout.mission_count)
    return false;
  code_part part = script_part(&it->layout, mission);
  *start = part.start;
  *end = part.end;
  return true;
}
