#include "runtime/scm/symbols.h"

#include "runtime/scm/script_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Filling ---- */

/* One block holds the pointers to the lines, then their text, and then the file's name. */
bool symbols_add_source(symbols *names, const dodo_file *text, dodo_error *error) {
  const char *from = text->size ? text->bytes : "";
  size_t size = text->size - (text->size && from[text->size - 1] == '\n');
  size_t count = 1, name_size = strlen(text->name) + 1;
  for (const char *at = from; (at = memchr(at, '\n', size - (size_t)(at - from))); at++) count++;
  if (!ARRAY_GROW(names->sources, names->source_capacity, names->source_count))
    return FAIL_MEMORY(error);
  const char **lines = malloc(count * sizeof *lines + size + 1 + name_size);
  if (!lines) return FAIL_MEMORY(error);
  char *copy = memcpy((void *)(lines + count), from, size), *end = copy + size;
  *end = '\n';
  for (size_t i = 0; i < count; i++) {
    lines[i] = copy;
    copy = memchr(copy, '\n', (size_t)(end + 1 - copy));
    *copy++ = 0;
  }
  const char *name = memcpy(copy, text->name, name_size);
  names->sources[names->source_count++] = (dodo_source){name, lines, (int)count};
  return true;
}

bool symbols_add_line(symbols *names, dodo_line line, dodo_error *error) {
  if (!ARRAY_GROW(names->lines, names->line_capacity, names->line_count)) return FAIL_MEMORY(error);
  names->lines[names->line_count++] = line;
  return true;
}

bool symbols_add_variable(symbols *names, dodo_variable variable, dodo_error *error) {
  names->local_names.keeps_case = true;
  name_map *map = variable.is_local ? &names->local_names : &names->globals;
  if (!variable.is_local && name_map_find(map, variable.name)) return true;
  if (!ARRAY_GROW(names->variables, names->variable_capacity, names->variable_count))
    return FAIL_MEMORY(error);
  if (!name_map_set(map, variable.name, variable.number, error)) return false;
  variable.name = name_map_find(map, variable.name)->name;
  names->variables[names->variable_count++] = variable;
  return true;
}

bool symbols_equal(const symbols *a, const symbols *b) {
  bool same = a->source_count == b->source_count;
  for (size_t i = 0; same && i < a->source_count; i++) {
    same = a->sources[i].line_count == b->sources[i].line_count;
    for (int line = 0; same && line < a->sources[i].line_count; line++)
      same = !strcmp(a->sources[i].lines[line], b->sources[i].lines[line]);
  }
  return same;
}

void symbols_free(symbols *names) {
  for (size_t i = 0; i < names->source_count; i++) free((void *)names->sources[i].lines);
  free(names->sources);
  free(names->lines);
  free(names->variables);
  name_map_free(&names->labels);
  name_map_free(&names->globals);
  name_map_free(&names->local_names);
  *names = (symbols){0};
}

/* ---- Files and lines ---- */

const dodo_source *dodo_script_source(const dodo_script *it, size_t index) {
  return it && index < it->code.names.source_count ? &it->code.names.sources[index] : NULL;
}

/* Whether `typed` is the end of a path, from the start of a folder's or the file's name. */
static bool names_file(const char *typed, const char *path) {
  if (!name_ends_with(path, typed)) return false;
  size_t before = strlen(path) - strlen(typed);
  return !before || path[before - 1] == '/' || path[before - 1] == '\\';
}

int dodo_find_source(const dodo_script *it, const char *name) {
  for (size_t i = 0; name && dodo_script_source(it, i); i++)
    if (names_file(name, dodo_script_source(it, i)->name)) return (int)i;
  return -1;
}

static int by_offset(const void *offset, const void *line) {
  uint32_t a = *(const uint32_t *)offset, b = ((const dodo_line *)line)->offset;
  return (a > b) - (a < b);
}

const dodo_line *symbols_line(const symbols *names, uint32_t offset) {
  if (!names->line_count) return NULL;
  return bsearch(&offset, names->lines, names->line_count, sizeof *names->lines, by_offset);
}

dodo_origin dodo_script_origin(const dodo_script *it, uint32_t offset) {
  const dodo_line *found = it ? symbols_line(&it->code.names, offset) : NULL;
  if (!found) return (dodo_origin){0};
  const dodo_source *source = &it->code.names.sources[found->source];
  const char *text = found->line <= source->line_count ? source->lines[found->line - 1] : "";
  bool goes_on = found > it->code.names.lines && found[-1].line == found->line &&
                 found[-1].source == found->source;
  return (dodo_origin){source->name, found->line, text + strspn(text, " \t"), !goes_on};
}

int dodo_script_line(const dodo_script *it, uint32_t offset) {
  return dodo_script_origin(it, offset).line;
}

const dodo_line *dodo_find_line(const dodo_script *it, int source, int line) {
  const dodo_line *best = NULL;
  for (size_t i = 0; it && i < it->code.names.line_count; i++) {
    const dodo_line *each = &it->code.names.lines[i];
    if (each->source == source && each->line >= line && (!best || each->line < best->line))
      best = each;
  }
  return best;
}

/* ---- Labels and variables ---- */

static const char *name_at(const name_map *names, size_t index, uint32_t *offset) {
  if (index >= names->count) return NULL;
  if (offset) *offset = names->entries[index].value;
  return names->entries[index].name;
}

const char *dodo_script_label_at(const dodo_script *it, size_t index, uint32_t *offset) {
  return it ? name_at(&it->code.names.labels, index, offset) : NULL;
}

const char *dodo_script_label(const dodo_script *it, uint32_t offset) {
  return it ? name_map_name(&it->code.names.labels, offset) : NULL;
}

const char *dodo_script_global_at(const dodo_script *it, size_t index, uint32_t *offset) {
  return it ? name_at(&it->code.names.globals, index, offset) : NULL;
}

static bool is_visible(const dodo_variable *variable, uint32_t offset) {
  return !variable->is_local || (offset >= variable->start && offset < variable->end);
}

const dodo_variable *dodo_script_variable(const dodo_script *it, uint32_t offset, bool is_local,
                                          uint32_t number) {
  for (size_t i = 0; it && i < it->code.names.variable_count; i++) {
    const dodo_variable *each = &it->code.names.variables[i];
    if (each->number == number && each->is_local == is_local && is_visible(each, offset))
      return each;
  }
  return NULL;
}

const dodo_variable *dodo_find_variable(const dodo_script *it, uint32_t offset, const char *name) {
  const dodo_variable *found = NULL;
  for (size_t i = 0; it && name && i < it->code.names.variable_count; i++) {
    const dodo_variable *each = &it->code.names.variables[i];
    if (name_equal(each->name, name + (*name == '$')) && is_visible(each, offset) &&
        (!found || each->is_local))
      found = each;
  }
  return found;
}

dodo_name dodo_variable_name(const dodo_script *it, uint32_t offset, bool is_local,
                             uint32_t number) {
  dodo_name out;
  const dodo_variable *named = dodo_script_variable(it, offset, is_local, number);
  if (named)
    snprintf(out.text, sizeof out.text, "%s%s", is_local || it->code.names.bare_globals ? "" : "$",
             named->name);
  else if (is_local)
    snprintf(out.text, sizeof out.text, "%u@", (unsigned)number);
  else if (number % sizeof(cell))
    snprintf(out.text, sizeof out.text, "&%u", (unsigned)number);
  else
    snprintf(out.text, sizeof out.text, "$%u", (unsigned)(number / sizeof(cell)));
  return out;
}

dodo_name argument_name(const dodo_script *file, uint32_t offset, dodo_argument it) {
  bool is_local = it.form == DODO_FORM_LOCAL;
  if (it.variable < 0 || !dodo_script_variable(file, offset, is_local, (uint32_t)it.value.i))
    return (dodo_name){""};
  return dodo_variable_name(file, offset, is_local, (uint32_t)it.value.i);
}
