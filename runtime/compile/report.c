/* Errors and warnings. */
#include "runtime/compile/compiler.h"

/* The error is the first mistake. The others follow in its message, while there is room. */
static void keep(compiler *c, dodo_diagnostic *it) {
  enum { ROOM = sizeof it->message - 100 };
  dodo_error *error = c->error;
  if (++c->error_count == 1) {
    diagnostics_clean(&(diagnostics){it, 1}, 0, error);
  } else if (strlen(error->message) + strlen(it->file) + strlen(it->message) < ROOM) {
    error_append(error, "\n%s:%d:%d: error: %s", it->file, it->line, it->column, it->message);
  } else {
    c->has_unshown_errors = true;
  }
}

void complain(compiler *c, location at, const char *rule, const char *format, ...) {
  bool is_error = !rule;
  bool has_had_error = at.file == c->last_error.file && at.line == c->last_error.line;
  if (c->is_scanning || c->has_stopped || has_had_error) return;
  if (is_error) c->last_error = at;
  const dodo_source *source = &c->out->names.sources.items[at.file];
  const dodo_reporter *reporter = c->request->reporter;
  dodo_diagnostic it;
  va_list values;
  va_start(values, format);
  finding_set(&it, source->name, at.line, is_error, rule ? rule : "bad-source", format, values);
  va_end(values);
  it.column = at.column;
  SET_TEXT(it.source, source->lines[at.line - 1]);
  if (is_error && !c->error_count && !c->has_variables &&
      looks_like_sanny_builder(c->request->file)) {
    SET_TEXT(it.rule, "sanny-builder");
    SET_TEXT(it.message, SANNY_BUILDER_TEXT);
    c->has_stopped = true;
  }
  if (is_error && c->error_count + 1 == MAX_ERRORS) {
    error_append(&it, " (dodo stops after %d errors)", MAX_ERRORS);
    c->has_stopped = true;
  }
  if (reporter && reporter->hear) reporter->hear(reporter->user, &it);
  if (is_error) keep(c, &it);
}

bool succeeded(compiler *c, bool ok) {
  if (ok) return true;
  if (!c->has_broken_off) *c->error = c->cause;
  c->has_stopped = c->has_broken_off = true;
  return false;
}

bool has_memory(compiler *c, bool ok) {
  return succeeded(c, ok || FAIL_MEMORY(&c->cause));
}

bool remember(compiler *c, name_map *map, const char *name, size_t number) {
  return succeeded(c, name_map_set(map, name, (uint32_t)number, &c->cause));
}

bool is_news(compiler *c, const char *name) {
  return !c->is_scanning && !c->lacks_names && !name_map_find(&c->unknown, name) &&
         remember(c, &c->unknown, name, 0);
}

/* ---- Parts of messages ---- */

/* A mission that is compiled without its main file lacks all the names that stand there. */
phrase advice_for(const compiler *c, const suggestion *nearest) {
  if (nearest->best) return phrase_of("; did you mean '%s'?", nearest->best);
  bool is_alone = c->framing == CLEO_MISSION && c->file_count == 1 && !c->request->target;
  return is_alone ? (phrase){"; if this mission is part of a script, name its main file"}
                  : (phrase){""};
}

phrase line_of(const compiler *c, location at) {
  if (at.file == c->in.at.file) return phrase_of("line %d", at.line);
  const char *file = c->out->names.sources.items[at.file].name;
  return phrase_of("line %d of %s", at.line, file_base_name(file));
}
