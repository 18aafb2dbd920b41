/* The stages, one after another. */
#include "runtime/compile/compiler.h"

#include <stdlib.h>

/* A main script may start with MISSION_START too, but a CLEO mission has no globals, and starts no
 * other file. */
static script_target target_of_source(const compiler *c) {
  if (c->first_statement == KW_SCRIPT_START) return CLEO_SCRIPT;
  bool is_cleo = c->first_statement == KW_MISSION_START && !c->globals_size && !c->lacks_names;
  for (size_t i = 1; i < c->files.count; i++) is_cleo &= c->files.items[i].role == REQUIRED_FILE;
  return is_cleo ? CLEO_MISSION : MAIN_SCRIPT;
}

static void run_stages(compiler *c) {
  learn_keywords(c);
  read_model_lists(c);
  add_file(c, c->request->file, MAIN_FILE);
  if (c->has_stopped) return;
  declare_all(c);
  c->target = c->request->target ? c->request->target : target_of_source(c);
  for (size_t i = 0; i < c->order.count && !c->has_stopped; i++) parse_file(c, c->order.items[i]);
  if (has_memory(c, !c->code.failed) && !c->has_stopped && !c->error_count) link_script(c);
}

static void compiler_free(compiler *c) {
  name_map *maps[] = {&c->unknown,       &c->meanings,  &c->folder,         &c->file_numbers,
                      &c->names,         &c->progress,  &c->default_models, &c->known_level_models,
                      &c->label_numbers, &c->used_once, &c->level_models};
  void *lists[] = {(void *)c->paths.items, c->files.items,  c->order.items, c->declarations.items,
                   c->scopes.items,        c->labels.items, c->marks.items};
  for (size_t i = 0; i < c->paths.count; i++) free(c->paths.items[i]);
  for (size_t i = 0; i < c->scopes.count; i++) name_map_free(&c->scopes.items[i].locals);
  for (size_t i = 0; i < COUNT(maps); i++) name_map_free(maps[i]);
  for (size_t i = 0; i < COUNT(lists); i++) free(lists[i]);
  buffer_free(&c->code);
  free(c);
}

bool compile(const compile_request *request, assembly *out, dodo_error *error) {
  compiler *c = calloc(1, sizeof *c);
  if (!c) return FAIL_MEMORY(error);
  c->request = request;
  c->set = request->set;
  if (c->set.edition == DODO_AUTO) c->set.edition = DODO_GTA3;
  c->constants = constants_of(&c->set);
  c->out = out;
  c->error = error;
  run_stages(c);
  out->edition = c->set.edition;
  out->cleo = c->target != MAIN_SCRIPT;
  if (c->has_unshown_errors && !c->has_broken_off)
    error_append(error, "\nThere are more errors, which dodo check lists.");
  bool ok = !c->error_count && !c->has_broken_off;
  compiler_free(c);
  return ok;
}
