/* The first reading: it collects files, variables, constants, scopes, labels and totals. Where a
 * line is wrong it takes what it can, and leaves the error to the second reading. */
#include "runtime/compile/compiler.h"

#include <string.h>

file_role role_named_by(int keyword) {
  return (file_role)(EXTENSION_FILE + keyword - KW_GOSUB_FILE);
}

/* Of two declarations of one name, the first stands. */
static void declare(compiler *c, name_map *map, const token *name, value it) {
  if (name->kind != TOKEN_WORD || name_map_find(map, name->text)) return;
  bool is_also_constant = constants_find(c->constants, &c->constants->all, name->text) ||
                          name_map_find(&c->default_models, name->text);
  if (APPEND(c, c->declarations, (declaration){it, name->at, is_also_constant}))
    remember(c, map, name->text, c->declarations.count - 1);
}

static void declare_variables(compiler *c, int keyword) {
  bool is_local = (keyword == KW_LVAR_INT || keyword == KW_LVAR_FLOAT) && c->scope >= 0;
  name_map *map = is_local ? &c->scopes.items[c->scope].locals : &c->names;
  bool is_float = keyword == KW_VAR_FLOAT || keyword == KW_LVAR_FLOAT;
  for (const token *name = c->token + 1; name->kind != TOKEN_END; name++)
    declare(c, map, name,
            (value){is_local ? LOCAL : GLOBAL, is_float, {.u = (uint32_t)map->count}});
}

static void declare_constant(compiler *c, int keyword) {
  const token *name = c->token + 1;
  if (name->kind == TOKEN_END) return;
  value it = is_number(name + 1) ? literal_value(c, name + 1) : (value){0};
  declare(c, &c->names, name, (value){LITERAL, keyword == KW_CONST_FLOAT, it.number});
}

static void declare_label(compiler *c, const char *name, location at) {
  if (!name_map_find(&c->label_numbers, name) && APPEND(c, c->labels, (label){at, c->scope}))
    remember(c, &c->label_numbers, name, c->labels.count - 1);
}

/* The labels from `first_label` on stand just before the brace, and so belong to the scope. */
static void open_scope(compiler *c, size_t first_label) {
  scope it = {.outer = c->scope, .results = -1, .start = new_label(c)};
  it.end = new_label(c);
  if (!APPEND(c, c->scopes, it)) return;
  c->scope = (int)c->scopes.count - 1;
  for (size_t i = first_label; i < c->labels.count; i++) c->labels.items[i].scope = c->scope;
}

static void note_file(compiler *c, int keyword) {
  int count = count_tokens(c->token);
  if (count < 2 || !may_name_file(c, keyword)) {
    c->lacks_names = true;
    return;
  }
  int number = find_file(c, c->token[count - 1].text, role_named_by(keyword));
  source_file *file = number < 0 ? NULL : &c->files.items[number];
  if (file && file->role == REQUIRED_FILE && file->owner != c->in.file) file->owner = 0;
}

static void count_command(compiler *c, unsigned id) {
  c->passes += id == REGISTER_MISSION_PASSED || id == REGISTER_ODDJOB_MISSION_PASSED;
  c->collectables += id == CREATE_COLLECTABLE1;
  if (id == PLAYER_MADE_PROGRESS) {
    const name_entry *seen = name_map_find(&c->progress, c->token[1].text);
    remember(c, &c->progress, c->token[1].text, seen ? seen->value + 1 : 1);
  }
  if (id == CLEO_RETURN && c->scope >= 0 && c->scopes.items[c->scope].results < 0)
    c->scopes.items[c->scope].results = count_tokens(c->token) - 2;
}

static void scan_statement(compiler *c, size_t first_label) {
  int meaning = meaning_of(c, c->token);
  if (!c->first_statement) c->first_statement = meaning;
  if (meaning >= FIRST_COMMAND)
    count_command(c, (unsigned)(meaning - FIRST_COMMAND));
  else if (meaning == OPEN_BRACE)
    open_scope(c, first_label);
  else if (meaning == CLOSE_BRACE && c->scope >= 0)
    c->scope = c->scopes.items[c->scope].outer;
  else if (meaning >= KW_VAR_INT && meaning <= KW_LVAR_FLOAT)
    declare_variables(c, meaning);
  else if (meaning == KW_CONST_INT || meaning == KW_CONST_FLOAT)
    declare_constant(c, meaning);
  else if (meaning >= KW_GOSUB_FILE && meaning <= KW_REQUIRE)
    note_file(c, meaning);
}

static void scan_file(compiler *c, int file) {
  size_t first_label = c->labels.count;
  c->files.items[file].first_scope = (int)c->scopes.count;
  c->files.items[file].first_declaration = c->declarations.count;
  for (open_file(c, file); next_line(c);) {
    char name[MAX_TOKEN_SIZE + 1];
    while (take_label(c, name)) declare_label(c, name, c->token[-1].at);
    if (c->token->kind == TOKEN_END) continue;
    scan_statement(c, first_label);
    first_label = c->labels.count;
  }
  c->files.items[file].declaration_end = c->declarations.count;
}

/* Globals lie in the order of the finished file, which is known only now. */
static void place_globals(compiler *c) {
  for (size_t i = 0; i < c->order.count; i++) {
    const source_file *file = &c->files.items[c->order.items[i]];
    for (size_t at = file->first_declaration; at < file->declaration_end; at++) {
      value *it = &c->declarations.items[at].value;
      if (it->kind != GLOBAL) continue;
      it->number.u = SEGMENT_HEADER + c->globals_size;
      c->globals_size += sizeof(cell);
    }
  }
}

/* The list of files grows as they are read, and those of one role keep the order of their first
 * mention. */
void declare_all(compiler *c) {
  c->is_scanning = true;
  for (file_role role = MAIN_FILE; role <= MISSION_FILE; role++)
    for (int file = 0; file < (int)c->files.count; file++) {
      if (c->files.items[file].role != role) continue;
      int first_new = (int)c->files.count;
      scan_file(c, file);
      for (int part = first_new; part < (int)c->files.count; part++)
        if (c->files.items[part].role == REQUIRED_FILE) scan_file(c, part);
    }
  c->is_scanning = false;
  order_files(c);
  place_globals(c);
}

/* Only the main file and its GOSUB_FILE files may start others, and a required file requires none.
 */
bool may_name_file(const compiler *c, int keyword) {
  const source_file *file = &c->files.items[c->in.file];
  if (keyword == KW_REQUIRE) return file->role != REQUIRED_FILE;
  return c->files.items[file->owner].role <= EXTENSION_FILE;
}
