#include "runtime/scm/script_file.h"

/* ---- Filling ---- */

/* One block holds the pointers to the lines, then their text, and then the file's name. */
static dodo_source split_lines(const char *name, const char *text, size_t size) {
  size_t count = 1, name_size = strlen(name) + 1;
  size -= size && text[size - 1] == '\n';
  for (const char *at = text; (at = memchr(at, '\n', size - (size_t)(at - text))); at++) count++;
  const char **lines = malloc(count * sizeof *lines + size + 1 + name_size);
  if (!lines) return (dodo_source){0};
  char *copy = memcpy((void *)(lines + count), text, size), *end = copy + size;
  *end = '\n';
  for (size_t i = 0; i < count; i++) {
    lines[i] = copy;
    copy = memchr(copy, '\n', (size_t)(end + 1 - copy));
    *copy++ = 0;
  }
  return (dodo_source){memcpy(copy, name, name_size), lines, (int)count};
}

bool symbols_add_source(symbols *names, const dodo_file *file, dodo_error *error) {
  buffer text = {0};
  bool ok = text_decode(file, &text, error);
  dodo_source it = ok ? split_lines(file->name, buffer_string(&text), text.size) : (dodo_source){0};
  buffer_free(&text);
  if (it.lines && APPEND(names->sources, it)) return true;
  free((void *)it.lines);
  return ok && FAIL_MEMORY(error);
}

bool symbols_add_variable(symbols *names, dodo_variable variable, dodo_error *error) {
  names->local_names.keeps_case = true;
  name_map *map = variable.is_local ? &names->local_names : &names->globals;
  if (!variable.is_local && name_map_find(map, variable.name)) return true;
  if (!name_map_set(map, variable.name, variable.number, error)) return false;
  variable.name = name_map_find(map, variable.name)->name;
  return APPEND(names->variables, variable) || FAIL_MEMORY(error);
}

bool symbols_equal(const symbols *a, const symbols *b) {
  bool same = a->sources.count == b->sources.count;
  for (size_t i = 0; same && i < a->sources.count; i++) {
    const dodo_source *first = &a->sources.items[i], *second = &b->sources.items[i];
    same = first->line_count == second->line_count;
    for (int line = 0; same && line < first->line_count; line++)
      same = !strcmp(first->lines[line], second->lines[line]);
  }
  return same;
}

/* ---- Files and lines ---- */

const dodo_source *dodo_script_source(const dodo_script *it, size_t index) {
  return it && index < it->names.sources.count ? &it->names.sources.items[index] : NULL;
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

/* The line of the instruction that starts at an offset, or NULL. */
static const dodo_line *symbols_line(const symbols *names, uint32_t offset) {
  if (!names->lines.count) return NULL;
  return bsearch(&offset, names->lines.items, names->lines.count, sizeof(dodo_line), by_offset);
}

dodo_origin dodo_script_origin(const dodo_script *it, uint32_t offset) {
  const dodo_line *found = it ? symbols_line(&it->names, offset) : NULL;
  if (!found) return (dodo_origin){0};
  const dodo_source *source = &it->names.sources.items[found->source];
  const char *text = found->line <= source->line_count ? source->lines[found->line - 1] : "";
  bool goes_on = found > it->names.lines.items && found[-1].line == found->line &&
                 found[-1].source == found->source;
  return (dodo_origin){source->name, found->line, text + strspn(text, " \t"), !goes_on};
}

int dodo_script_line(const dodo_script *it, uint32_t offset) {
  return dodo_script_origin(it, offset).line;
}

const dodo_line *dodo_find_line(const dodo_script *it, int source, int line) {
  const dodo_line *best = NULL;
  for (size_t i = 0; it && i < it->names.lines.count; i++) {
    const dodo_line *each = &it->names.lines.items[i];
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
  return it ? name_at(&it->names.labels, index, offset) : NULL;
}

const char *dodo_script_label(const dodo_script *it, uint32_t offset) {
  return it ? name_map_name(&it->names.labels, offset) : NULL;
}

const char *dodo_script_global_at(const dodo_script *it, size_t index, uint32_t *offset) {
  return it ? name_at(&it->names.globals, index, offset) : NULL;
}

static bool is_visible(const dodo_variable *variable, uint32_t offset) {
  return !variable->is_local || (offset >= variable->start && offset < variable->end);
}

const dodo_variable *dodo_script_variable(const dodo_script *it, uint32_t offset, bool is_local,
                                          uint32_t number) {
  for (size_t i = 0; it && i < it->names.variables.count; i++) {
    const dodo_variable *each = &it->names.variables.items[i];
    if (each->number == number && each->is_local == is_local && is_visible(each, offset))
      return each;
  }
  return NULL;
}

const dodo_variable *dodo_find_variable(const dodo_script *it, uint32_t offset, const char *name) {
  const dodo_variable *found = NULL;
  for (size_t i = 0; it && name && i < it->names.variables.count; i++) {
    const dodo_variable *each = &it->names.variables.items[i];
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
    snprintf(out.text, sizeof out.text, "%s%s", is_local || it->names.bare_globals ? "" : "$",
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

/* ---- Missions ---- */

static bool gives_name(const opcode *op) {
  return op->effect == DODO_DOES_NAME;
}

dodo_name dodo_mission_name(const dodo_script *it, int mission) {
  dodo_name out = {""};
  instruction in;
  if (it && mission >= -1 && mission < (int)it->layout.mission_count &&
      script_scan(it, mission, gives_name, &in) == SCAN_FOUND)
    memcpy(out.text, in.bytes + in.operands->at, TEXT_SIZE);
  return out;
}

const char *dodo_mission_file(const dodo_script *it, int mission) {
  uint32_t start = 0, end = 0;
  if (!dodo_script_part(it, mission, &start, &end)) return NULL;
  const dodo_line *first = symbols_line(&it->names, start);
  return first && first->source ? it->names.sources.items[first->source].name : NULL;
}

/* The first mission from this one on that has the name as its SCRIPT_NAME or its file's; or -1. */
static int find_from(const dodo_script *it, int mission, const char *name) {
  for (; *name && mission < (int)it->layout.mission_count; mission++) {
    const char *file = dodo_mission_file(it, mission);
    if (name_equal(dodo_mission_name(it, mission).text, name) || (file && names_file(name, file)))
      return mission;
  }
  return -1;
}

static bool refuse_name(const dodo_script *it, const char *name, dodo_error *error) {
  suggestion nearest = {name};
  dodo_name best;
  for (int i = 0; i < (int)it->layout.mission_count; i++) {
    dodo_name own = dodo_mission_name(it, i);
    if (*own.text) suggestion_offer(&nearest, own.text);
    if (nearest.best == own.text) {
      best = own;
      nearest.best = best.text;
    }
    const char *file = dodo_mission_file(it, i);
    if (file) suggestion_offer(&nearest, file_base_name(file));
  }
  error_set(error, DODO_MISUSE, "no mission has the SCRIPT_NAME or the source file '%.80s'", name);
  suggestion_append(&nearest, error);
  return false;
}

bool dodo_find_mission(const dodo_script *it, const char *name, int *mission, dodo_error *error) {
  CHECK_GIVEN(error, it && name && mission);
  uint32_t number = 0;
  if (parse_digits(name, strlen(name), 10, &number) && number <= INT32_MAX) {
    *mission = (int)number;
    return true;
  }
  phrase with_ending = phrase_of("%s.sc", name);
  const char *whole = find_from(it, 0, name) >= 0 ? name : with_ending.text;
  int first = find_from(it, 0, whole);
  if (first < 0) return refuse_name(it, name, error);
  int second = find_from(it, first + 1, whole);
  if (second >= 0)
    return FAIL(error, DODO_MISUSE, "missions %d and %d are both called '%.80s'; give the number",
                first, second, name);
  *mission = first;
  return true;
}
