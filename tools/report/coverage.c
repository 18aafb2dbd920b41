/* Each game counts by offset on its own. When it closes, its counts are added to one table, which
 * has a row for each instruction of each script that has run. */
#include "tools/report/coverage.h"
#include "bindings/text/escape.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/dodo_tools.h"
#include "tools/report/output.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { OPCODE_IDS = 0x8000, MOST_NAMES_SHOWN = 24 };

/* What one game has run of one script. An instruction has at least two bytes, so counts[offset] is
 * how often it ran, and for a branch, counts[offset + 1] is how often the flag was true. */
typedef struct {
  const dodo_script *script;
  int64_t *counts;
} script_counts;

typedef struct recorder {
  struct recorder *next;
  dodo_game *game;
  script_counts *scripts;
  size_t count, capacity;
  uint8_t has_run[OPCODE_IDS / 8]; /* a bit for each opcode, from bytecode or from Lua */
} recorder;

typedef struct {
  const char *file; /* a name in `files` */
  int line;
  uint32_t script, offset; /* a script is known by the index of its first row */
  bool is_branch;
  int64_t runs, runs_if_true;
} row;

struct coverage {
  output_file to;
  pthread_mutex_t lock; /* guards all below */
  recorder *recorders;
  name_map scripts; /* from a script's identity to its first row */
  name_map files;   /* their full paths */
  name_map opcodes; /* those in the scripts or called from Lua; the value is 1 if it has run */
  row *rows;
  size_t row_count, row_capacity;
  dodo_error error; /* the first failure, which coverage_finish reports */
};

/* ---- Counting ---- */

static int64_t *counts_of(recorder *self, const dodo_script *script) {
  for (size_t i = self->count; i--;)
    if (self->scripts[i].script == script) return self->scripts[i].counts;
  if (!ARRAY_GROW(self->scripts, self->capacity, self->count)) return NULL;
  int64_t *counts = calloc(dodo_script_layout(script).file.size, sizeof *counts);
  if (counts) self->scripts[self->count++] = (script_counts){script, counts};
  return counts;
}

/* It hears an opcode before it runs, so a line that crashes counts too. */
static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  recorder *self = user;
  const dodo_opcode_call *call = happened->call;
  dodo_place place = dodo_call_place(call);
  self->has_run[call->op->id / 8] |= 1U << call->op->id % 8;
  if (!place.script) return true;
  int64_t *counts = counts_of(self, place.script);
  if (!counts) return FAIL_MEMORY(error);
  counts[place.offset]++;
  dodo_thread thread;
  if (call->op->flow == DODO_FLOW_BRANCH &&
      dodo_get_thread(self->game, call->thread_id, &thread, NULL))
    counts[place.offset + 1] += thread.flag;
  return true;
}

bool coverage_open(coverage **all, output_file to, dodo_error *error) {
  *all = NULL;
  if (!to.path) return true;
  if (!output_may_replace(&to, NULL, error)) return false;
  if (!(*all = malloc(sizeof **all))) return FAIL_MEMORY(error);
  **all = (coverage){to, PTHREAD_MUTEX_INITIALIZER, .scripts.keeps_case = true,
                     .files.keeps_case = true};
  return true;
}

bool coverage_attach(coverage *all, dodo_game *game, dodo_error *error) {
  if (!all) return true;
  recorder *self = calloc(1, sizeof *self);
  if (!self || !dodo_listen(game, DODO_HEAR(DODO_EVENT_BEFORE), hear, self, error)) {
    free(self);
    return FAIL_MEMORY(error);
  }
  self->game = game;
  pthread_mutex_lock(&all->lock);
  self->next = all->recorders;
  all->recorders = self;
  pthread_mutex_unlock(&all->lock);
  return true;
}

/* ---- The table ---- */

/* The one copy of a file's full path; or NULL if that fails. */
static const char *keep_path(coverage *all, const char *name) {
  char *path = platform_full_path(name);
  if (!path) return platform_fail(name, "find it", &all->error), NULL;
  bool ok = name_map_set(&all->files, path, 0, &all->error);
  const char *kept = ok ? name_map_find(&all->files, path)->name : NULL;
  free(path);
  return kept;
}

static bool add_rows(coverage *all, const dodo_script *script) {
  dodo_layout layout = dodo_script_layout(script);
  if (!dodo_script_code(script, &all->error)) return false;
  uint32_t first = (uint32_t)all->row_count;
  const char *file = NULL;
  for (const dodo_line *it = layout.lines; it < layout.lines + layout.line_count; it++) {
    if (!file || it->source != it[-1].source)
      file = keep_path(all, dodo_script_source(script, (size_t)it->source)->name);
    if (!file) return false;
    const dodo_instruction *in = dodo_instruction_at(script, it->offset, NULL);
    if (!in) continue; /* a line of raw bytes */
    if (!ARRAY_GROW(all->rows, all->row_capacity, all->row_count)) return FAIL_MEMORY(&all->error);
    all->rows[all->row_count++] =
        (row){file, it->line, first, it->offset, in->op->flow == DODO_FLOW_BRANCH};
    if (!name_map_find(&all->opcodes, in->op->name) &&
        !name_map_set(&all->opcodes, in->op->name, 0, &all->error))
      return false;
  }
  return true;
}

/* lcov's readers need a file of text. A script that has none on disk is disassembled into a folder
 * beside the report, and the lines are those of that listing. */
static bool add_listing(coverage *all, const dodo_script *script, uint32_t hash) {
  dodo_layout layout = dodo_script_layout(script);
  buffer path = {0};
  buffer_printf(&path, "%s.listings/", is_stdout(all->to.path) ? "coverage" : all->to.path);
  for (const char *c = file_base_name(layout.file.name); *c; c++)
    buffer_char(&path, (uint8_t)*c < ' ' || strchr("<>:\"\\|?*", *c) ? '_' : *c);
  buffer_printf(&path, ".%08" PRIx32 ".sasm", hash);
  dodo_file *text =
      buffer_ok(&path, &all->error) ? dodo_disassemble(script, -1, &all->error) : NULL;
  dodo_script *listing = NULL;
  if (text &&
      output_save(&(output_file){path.bytes, OUTPUT_SASM, all->to.force}, text, &all->error))
    listing = dodo_read_script(&layout.opcodes, &(dodo_file){path.bytes, text->bytes, text->size},
                               0, &all->error);
  bool ok = listing && add_rows(all, listing);
  dodo_free_script(listing);
  dodo_free_file(text);
  buffer_free(&path);
  return ok;
}

/* Two games have run the same script if its bytes and its source file are the same. */
static bool add_counts(coverage *all, const script_counts *from) {
  dodo_layout layout = dodo_script_layout(from->script);
  uint32_t hash = 0;
  for (size_t i = 0; i < layout.file.size; i++)
    hash = (hash ^ ((const uint8_t *)layout.file.bytes)[i]) * 16777619 + 1;
  bool is_on_disk = layout.line_count && platform_kind(layout.file.name) == ENTRY_FILE;
  const char *path =
      is_on_disk ? keep_path(all, layout.file.name) : file_base_name(layout.file.name);
  if (!path) return false;
  char identity[FILENAME_MAX];
  snprintf(identity, sizeof identity, "%08" PRIx32 " %s", hash, path);
  if (!name_map_find(&all->scripts, identity)) {
    size_t first = all->row_count;
    if (!(is_on_disk ? add_rows(all, from->script) : add_listing(all, from->script, hash)))
      return false;
    if (first == all->row_count) return true;
    if (!name_map_set(&all->scripts, identity, (uint32_t)first, &all->error)) return false;
  }
  uint32_t first = name_map_find(&all->scripts, identity)->value;
  for (row *it = all->rows + first; it < all->rows + all->row_count && it->script == first; it++) {
    it->runs += from->counts[it->offset];
    it->runs_if_true += from->counts[it->offset + 1];
  }
  return true;
}

void coverage_detach(coverage *all, dodo_game *game) {
  if (!all) return;
  pthread_mutex_lock(&all->lock);
  recorder **link = &all->recorders;
  while (*link && (*link)->game != game) link = &(*link)->next;
  recorder *self = *link;
  if (self) {
    dodo_error ignored;
    *link = self->next;
    dodo_listen(game, 0, hear, self, &ignored);
    for (size_t i = 0; i < self->count; i++) {
      if (!all->error.status) add_counts(all, &self->scripts[i]);
      free(self->scripts[i].counts);
    }
    const dodo_opcode_set *set = dodo_game_opcodes(game);
    for (unsigned id = 0; id < OPCODE_IDS; id++) {
      const dodo_opcode *op =
          self->has_run[id / 8] >> id % 8 & 1
              ? dodo_opcode_by_id(&(dodo_opcode_set){set->table, set->edition}, id, &ignored)
              : NULL;
      if (op) name_map_set(&all->opcodes, op->name, 1, &all->error);
    }
    free(self->scripts);
    free(self);
  }
  pthread_mutex_unlock(&all->lock);
}

/* ---- Writing ---- */

typedef struct {
  size_t lines, lines_run, branches, branches_taken;
} totals;

static int by_place(const void *left, const void *right) {
  const row *a = left, *b = right;
  if (a->file != b->file) return strcmp(a->file, b->file);
  if (a->line != b->line) return a->line < b->line ? -1 : 1;
  if (a->script != b->script) return a->script < b->script ? -1 : 1;
  return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Each branch is a block, with the way for a true flag first. "-" says that it was never reached.
 */
static void write_branch(buffer *out, const row *it, int block, totals *sum) {
  const int64_t ways[] = {it->runs_if_true, it->runs - it->runs_if_true};
  for (int way = 0; way < 2; way++) {
    buffer_printf(out, "BRDA:%d,%d,%d,", it->line, block, way);
    buffer_printf(out, it->runs ? "%" PRId64 "\n" : "-\n", ways[way]);
    sum->branches++;
    sum->branches_taken += ways[way] > 0;
  }
}

/* Within one script, a line has run as often as its busiest instruction. Returns the next line. */
static const row *write_line(buffer *out, const row *first, const row *end, totals *sum) {
  int64_t runs = 0, most = 0;
  int blocks = 0;
  const row *it = first;
  for (; it < end && it->file == first->file && it->line == first->line; it++) {
    if (it > first && it->script != it[-1].script) most = 0;
    if (it->runs > most) {
      runs += it->runs - most;
      most = it->runs;
    }
    if (it->is_branch) write_branch(out, it, blocks++, sum);
  }
  buffer_printf(out, "DA:%d,%" PRId64 "\n", first->line, runs);
  sum->lines++;
  sum->lines_run += runs > 0;
  return it;
}

static void add_share(buffer *out, size_t part, size_t whole, const char *what) {
  buffer_printf(out, "%zu of %zu %s", part, whole, what);
  if (whole) buffer_printf(out, " (%zu%%)", part * 100 / whole);
}

static void add_totals(buffer *out, const char *title, totals sum) {
  buffer_printf(out, "  %s: ", title);
  add_share(out, sum.lines_run, sum.lines, "lines");
  buffer_text(out, ", ");
  add_share(out, sum.branches_taken, sum.branches, "branches");
  buffer_char(out, '\n');
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const name_entry *)a)->name, ((const name_entry *)b)->name);
}

static void add_opcodes(buffer *out, const name_map *opcodes, uint32_t has_run, const char *title) {
  size_t count = 0, shown = 0;
  for (size_t i = 0; i < opcodes->count; i++) count += opcodes->entries[i].value == has_run;
  if (!count) return;
  buffer_printf(out, "  %zu opcode%s %s: ", count, count == 1 ? "" : "s", title);
  for (size_t i = 0; i < opcodes->count && shown < MOST_NAMES_SHOWN; i++)
    if (opcodes->entries[i].value == has_run)
      buffer_printf(out, "%s%s", shown++ ? ", " : "", opcodes->entries[i].name);
  buffer_printf(out, count > shown ? ", and %zu more\n" : "\n", count - shown);
}

static void write_all(coverage *all, buffer *out, buffer *summary) {
  totals whole = {0};
  if (all->row_count) qsort(all->rows, all->row_count, sizeof *all->rows, by_place);
  buffer_text(summary, all->row_count ? "Coverage:\n" : "Coverage: no bytecode ran\n");
  for (size_t next = 0; next < all->row_count;) {
    const row *it = all->rows + next, *end = all->rows + all->row_count;
    const char *file = it->file;
    totals sum = {0};
    buffer_text(out, "TN:\nSF:");
    escape_line(out, file, strlen(file));
    buffer_char(out, '\n');
    while (it < end && it->file == file) it = write_line(out, it, end, &sum);
    next = (size_t)(it - all->rows);
    buffer_printf(out, "BRF:%zu\nBRH:%zu\nLF:%zu\nLH:%zu\nend_of_record\n", sum.branches,
                  sum.branches_taken, sum.lines, sum.lines_run);
    add_totals(summary, file_base_name(file), sum);
    whole = (totals){whole.lines + sum.lines, whole.lines_run + sum.lines_run,
                     whole.branches + sum.branches, whole.branches_taken + sum.branches_taken};
  }
  if (all->files.count > 1) add_totals(summary, "in all", whole);
  /* This spoils the map for searches, which it has no more need of. */
  if (all->opcodes.count)
    qsort(all->opcodes.entries, all->opcodes.count, sizeof(name_entry), by_name);
  add_opcodes(summary, &all->opcodes, 1, "ran");
  add_opcodes(summary, &all->opcodes, 0, "in the scripts never ran");
}

int coverage_finish(coverage *all, int status) {
  if (!all) return status;
  buffer out = {0}, summary = {0};
  if (!all->error.status) write_all(all, &out, &summary);
  int written = all->error.status ? report_error(&all->error) : output_write_buffer(&all->to, &out);
  fflush(stdout);
  print_text(stderr, buffer_string(&summary), summary.size);
  buffer_free(&summary);
  name_map_free(&all->scripts);
  name_map_free(&all->files);
  name_map_free(&all->opcodes);
  free(all->rows);
  free(all);
  return written ? written : status;
}
