/* A script from a file of any kind: bytecode, .sasm or GTA3script. */
#include "runtime/compile/compile.h"
#include "runtime/data/search.h"

static bool read_any(dodo_script *it, compile_request request, unsigned flags, dodo_error *error) {
  const dodo_file *file = request.file;
  bool is_gta3script = (flags & DODO_READ_GTA3SCRIPT) || name_ends_with(file->name, ".sc");
  it->is_sasm =
      !is_gta3script && ((flags & DODO_READ_SOURCE) || name_ends_with(file->name, ".sasm"));
  if (!it->is_sasm && it->set.edition == DODO_SA)
    return FAIL_AT(error, it->name, 0, DODO_MISUSE, NO_SAN_ANDREAS);
  if (!it->is_sasm && is_sanny_builder_file(file))
    return FAIL_RULE_IN(error, it->name, "sanny-builder", DODO_BAD_DATA, SANNY_BUILDER_TEXT);
  if (flags & DODO_READ_MAIN) request.target = MAIN_SCRIPT;
  if (flags & DODO_READ_CLEO) request.target = CLEO_SCRIPT;
  if (flags & DODO_READ_CLEO_MISSION) request.target = CLEO_MISSION;
  bool is_text = it->is_sasm || is_gta3script;
  it->layout.cleo = is_text ? flags & DODO_READ_CLEO : is_cleo_file(file);
  if (!is_text) buffer_add(&it->bytes, file->bytes, file->size);
  if (it->is_sasm && !assemble(file, it, error)) return false;
  if (is_gta3script && !compile(&request, it, error)) return false;
  dodo_file bytes = {it->name, it->bytes.bytes, it->bytes.size};
  dodo_edition named = DODO_AUTO;
  bool knows_game = is_text || ((flags & DODO_READ_AS_ASKED) && it->set.edition);
  return buffer_ok(&it->bytes, error) && script_read(&bytes, it->layout.cleo, &it->layout, error) &&
         trailer_read(it, &named, error) &&
         (knows_game || detect_game(&it->layout, &it->set, named, error));
}

bool is_sanny_builder_file(const dodo_file *file) {
  return name_ends_with(file->name, ".txt") && looks_like_sanny_builder(file);
}

dodo_script *read_script(compile_request request, unsigned flags, dodo_error *error) {
  dodo_options defaults = {0};
  if (!request.options) request.options = &defaults;
  if (!request.set.table) request.set.table = dodo_opcodes();
  if ((unsigned)request.set.edition > DODO_SA)
    return AS_NULL(
        FAIL(error, DODO_MISUSE, "there is no game number %d", (int)request.set.edition));
  dodo_script *it = calloc(1, sizeof *it);
  if (it) *it = (dodo_script){.name = copy_text(request.file->name), .set = request.set};
  if (((it && it->name) || FAIL_MEMORY(error)) && read_any(it, request, flags, error)) return it;
  dodo_free_script(it);
  return NULL;
}

dodo_script *dodo_read_script(const dodo_opcode_set *opcodes, const dodo_file *file, unsigned flags,
                              dodo_error *error) {
  CHECK_GIVEN(error, file && file->name && (file->bytes || !file->size));
  return read_script((compile_request){opcodes ? *opcodes : (opcode_set){0}, file}, flags, error);
}

dodo_script *dodo_open_script(const dodo_opcode_set *opcodes, const char *path, unsigned flags,
                              const dodo_options *options, const dodo_reporter *reporter,
                              dodo_error *error) {
  CHECK_GIVEN(error, path);
  dodo_options where;
  if (!search_take_options(options, &where, error)) return NULL;
  opcode_set set = opcodes ? *opcodes : (opcode_set){NULL, where.game, where.wiki_coordinates};
  found_file found = {0};
  dodo_script *it = NULL;
  if (search_named(&where, path, &found, error))
    it = read_script(
        (compile_request){set, &found.file, found.origin == FROM_DISK, &where, reporter}, flags,
        error);
  found_file_free(&found);
  return it;
}
