/* The stages, one after another. */
#include "runtime/compile/compiler.h"
#include "runtime/data/data.h"

/* Goes in the order of the finished file, where each file is followed by those that it requires.
 * The first reading adds files on the way, and those of one role keep the order of their first
 * mention. */
static void each_file(compiler *c, void (*visit)(compiler *c, int file)) {
  for (file_role role = MAIN_FILE; role <= MISSION_FILE; role++)
    for (int owner = 0; owner < c->file_count; owner++) {
      if (c->files[owner].role != role) continue;
      visit(c, owner);
      for (int part = 0; part < c->file_count; part++)
        if (part != owner && c->files[part].owner == owner) visit(c, part);
    }
}

static void place_globals(compiler *c, int file) {
  c->files[file].globals_at = SEGMENT_HEADER + c->header.globals_size;
  c->header.globals_size += c->files[file].globals_size;
}

/* A main script may start with MISSION_START too, but a CLEO mission has no globals, and starts no
 * other file. */
static script_target target_of_source(const compiler *c) {
  bool is_main = c->header.globals_size || c->lacks_names;
  for (int i = 1; i < c->file_count; i++) is_main |= c->files[i].role != REQUIRED_FILE;
  return c->framing == CLEO_MISSION && is_main ? MAIN_SCRIPT : c->framing;
}

static void run_stages(compiler *c) {
  succeeded(c, level_read_models(c->request->options, c->set.edition, &c->default_models,
                                 &c->known_level_models, &c->cause));
  succeeded(c, header_add_model(&c->header, "", 0, &c->cause));
  add_file(c, c->request->file, MAIN_FILE);
  if (!KEEP(c, c->scopes, (scope){0}) || c->has_stopped) return;
  c->is_scanning = true;
  each_file(c, parse_file);
  c->is_scanning = false;
  fragment_free(&c->body);
  each_file(c, place_globals);
  for (size_t i = 0; i < c->symbols.count; i++) {
    symbol *it = &c->symbols.items[i];
    if (it->value.kind == GLOBAL) it->value.number.u += c->files[it->at.file].globals_at;
  }
  c->target = c->request->target ? c->request->target : target_of_source(c);
  each_file(c, parse_file);
  if (has_memory(c, !c->body.bytes.failed) && !c->has_stopped && !c->error_count) link_script(c);
}

static void compiler_free(compiler *c) {
  name_map *maps[] = {&c->unknown,  &c->meanings,  &c->folder,         &c->file_numbers,
                      &c->progress, &c->used_once, &c->default_models, &c->known_level_models};
  for (size_t i = 0; i < COUNT(maps); i++) name_map_free(maps[i]);
  for (size_t i = 0; i < c->scopes.count; i++) name_map_free(&c->scopes.items[i].names);
  free(c->scopes.items);
  free(c->symbols.items);
  buffer_free(&c->paths);
  fragment_free(&c->body);
  header_free(&c->header);
  free(c);
}

bool compile(const compile_request *request, dodo_script *out, dodo_error *error) {
  compiler *c = calloc(1, sizeof *c);
  if (!c) return FAIL_MEMORY(error);
  c->request = request;
  c->set = c->other_game = request->set;
  out->set.edition = c->set.edition = c->set.edition == DODO_VC ? DODO_VC : DODO_GTA3;
  c->other_game.edition = c->set.edition == DODO_VC ? DODO_GTA3 : DODO_VC;
  c->constants = constants_of(&c->set);
  const edition_facts *other = edition_of(c->other_game.edition);
  c->other_game_hint = phrase_of("%s; add --game %s, or in Lua the option game = \"%s\"",
                                 other->title, other->name, other->name);
  c->code = &c->body;
  c->out = out;
  c->error = error;
  run_stages(c);
  out->layout.cleo = c->target != MAIN_SCRIPT;
  if (c->has_unshown_errors && !c->has_broken_off)
    error_append(error, "\nThere are more errors, which dodo check lists.");
  bool ok = !c->error_count && !c->has_broken_off;
  compiler_free(c);
  return ok;
}
