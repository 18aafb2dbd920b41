/* All games count into one table, with a row for each instruction of each script that has run. */
#include "tools/report/coverage.h"
#include "bindings/text/escape.h"

#include <pthread.h>
#include <stdatomic.h>

enum { OPCODE_IDS = 0x8000, MOST_NAMES_SHOWN = 24, CACHED = 256 };

/* A script has one for each of its bytes. An instruction has at least two: its first counts how
 * often it ran, and for a branch, its second counts how often the flag was true. */
typedef _Atomic int64_t counter;

typedef struct {
  const char *file; /* a name in `files` */
  int line;
  size_t script; /* its index in `counters` */
  const counter *runs;
  bool is_branch;
} row;

struct coverage {
  output_file to;
  pthread_mutex_t lock; /* guards all below but what is atomic */
  name_map scripts;     /* from a script's identity to its index in `counters` */
  name_map files;       /* their full paths */
  name_map opcodes;     /* those in the scripts or called from Lua; the value is 1 if it has run */
  LIST(counter *) counters;
  LIST(row) rows;
  dodo_error error; /* the first failure, which coverage_finish reports */
  _Atomic(const dodo_opcode *) has_run[OPCODE_IDS];
};

/* The counters of the scripts that this thread's open games have run. */
static _Thread_local struct {
  const dodo_script *script;
  counter *counts;
} cache[CACHED];

/* ---- The table ---- */

/* The one copy of a file's full path; or NULL if that fails. */
static const char *keep_path(coverage *all, const char *name) {
  char *path = platform_full_path(name);
  if (!path) return AS_NULL(platform_fail(name, "find it", &all->error));
  bool ok = name_map_set(&all->files, path, 0, &all->error);
  const char *kept = ok ? name_map_find(&all->files, path)->name : NULL;
  free(path);
  return kept;
}

/* Adds a row for each of the script's instructions, which counts in the newest counters. */
static bool add_rows(coverage *all, const dodo_script *script) {
  size_t index = all->counters.count - 1;
  dodo_layout layout = dodo_script_layout(script);
  if (!dodo_script_code(script, &all->error)) return false;
  const char *file = NULL;
  for (const dodo_line *it = layout.lines; it < layout.lines + layout.line_count; it++) {
    if (!file || it->source != it[-1].source)
      file = keep_path(all, dodo_script_source(script, (size_t)it->source)->name);
    if (!file) return false;
    const dodo_instruction *in = dodo_instruction_at(script, it->offset, NULL);
    if (!in) continue; /* a line of raw bytes */
    row added = {file, it->line, index, all->counters.items[index] + it->offset,
                 in->op->flow == DODO_FLOW_BRANCH};
    if (!APPEND(all->rows, added)) return FAIL_MEMORY(&all->error);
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

/* Two games run the same script if its bytes and its source file are the same. NULL on failure. */
static counter *find_counters(coverage *all, const dodo_script *script) {
  dodo_layout layout = dodo_script_layout(script);
  uint32_t hash = 0;
  for (size_t i = 0; i < layout.file.size; i++)
    hash = (hash ^ ((const uint8_t *)layout.file.bytes)[i]) * 16777619 + 1;
  bool is_on_disk = layout.line_count && platform_kind(layout.file.name) == ENTRY_FILE;
  const char *path =
      is_on_disk ? keep_path(all, layout.file.name) : file_base_name(layout.file.name);
  if (!path) return NULL;
  char identity[FILENAME_MAX];
  snprintf(identity, sizeof identity, "%08" PRIx32 " %s", hash, path);
  const name_entry *known = name_map_find(&all->scripts, identity);
  if (known) return all->counters.items[known->value];
  counter *counts = calloc(layout.file.size + 1, sizeof *counts);
  if (!counts || !APPEND(all->counters, counts)) {
    free((void *)counts);
    return AS_NULL(FAIL_MEMORY(&all->error));
  }
  bool ok = name_map_set(&all->scripts, identity, (uint32_t)all->counters.count - 1, &all->error) &&
            (is_on_disk ? add_rows(all, script) : add_listing(all, script, hash));
  return ok ? counts : NULL;
}

/* ---- Counting ---- */

/* It hears an opcode before it runs, so a line that crashes counts too. A failure here is not the
 * game's, and is kept for the end. */
static bool hear(void *user, const dodo_event *happened, UNUSED dodo_error *error) {
  coverage *all = user;
  const dodo_opcode *op = happened->call->op;
  dodo_place place = dodo_call_place(happened->call);
  size_t slot = 0;
  while (slot + 1 < CACHED && cache[slot].script && cache[slot].script != place.script) slot++;
  bool is_new = place.script && cache[slot].script != place.script;
  if (is_new || all->has_run[op->id] != op) {
    pthread_mutex_lock(&all->lock);
    all->has_run[op->id] = op;
    name_map_set(&all->opcodes, op->name, 1, &all->error);
    if (is_new) cache[slot].script = place.script;
    if (is_new) cache[slot].counts = all->error.status ? NULL : find_counters(all, place.script);
    pthread_mutex_unlock(&all->lock);
  }
  if (!place.script || !cache[slot].counts) return true;
  counter *counts = cache[slot].counts + place.offset;
  counts[0]++;
  dodo_thread thread;
  if (op->flow == DODO_FLOW_BRANCH &&
      dodo_get_thread(happened->game, happened->thread, &thread, NULL))
    counts[1] += thread.flag;
  return true;
}

bool coverage_open(coverage **all, output_file to, dodo_error *error) {
  *all = NULL;
  if (!to.path) return true;
  if (!output_may_replace(&to, NULL, error)) return false;
  if (!(*all = calloc(1, sizeof **all))) return FAIL_MEMORY(error);
  (*all)->to = to;
  (*all)->scripts.keeps_case = (*all)->files.keeps_case = true;
  pthread_mutex_init(&(*all)->lock, NULL);
  return true;
}

bool coverage_attach(coverage *all, dodo_game *game, dodo_error *error) {
  return !all || dodo_listen(game, DODO_HEAR(DODO_EVENT_BEFORE), hear, all, error);
}

void coverage_detach(coverage *all, dodo_game *game) {
  if (!all) return;
  dodo_listen(game, 0, hear, all, NULL);
  memset(cache, 0, sizeof cache); /* a later script may get the address of one of this game's */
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
  return (a->runs > b->runs) - (a->runs < b->runs);
}

/* Each branch is a block, with the count for a true flag first, or "-" if it was not reached. */
static void write_branch(buffer *out, const row *it, int block, totals *sum) {
  const int64_t ways[] = {it->runs[1], it->runs[0] - it->runs[1]};
  for (int way = 0; way < 2; way++) {
    buffer_printf(out, "BRDA:%d,%d,%d,", it->line, block, way);
    buffer_printf(out, *it->runs ? "%" PRId64 "\n" : "-\n", ways[way]);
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
    if (*it->runs > most) {
      runs += *it->runs - most;
      most = *it->runs;
    }
    if (it->is_branch) write_branch(out, it, blocks++, sum);
  }
  buffer_printf(out, "DA:%d,%" PRId64 "\n", first->line, runs);
  sum->lines++;
  sum->lines_run += runs > 0;
  return it;
}

static void add_totals(buffer *out, const char *title, totals sum) {
  buffer_printf(out, "  %s: %zu of %zu lines (%zu%%), %zu of %zu branches", title, sum.lines_run,
                sum.lines, sum.lines ? sum.lines_run * 100 / sum.lines : 0, sum.branches_taken,
                sum.branches);
  buffer_printf(out, sum.branches ? " (%zu%%)\n" : "\n",
                sum.branches ? sum.branches_taken * 100 / sum.branches : 0);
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
  row *first = all->rows.items, *end = first + all->rows.count;
  if (first) qsort(first, all->rows.count, sizeof *first, by_place);
  buffer_text(summary, first ? "Coverage:\n" : "Coverage: no bytecode ran\n");
  for (const row *it = first; it && it < end;) {
    const char *file = it->file;
    totals sum = {0};
    escape_word(out, "TN:\nSF:", file);
    buffer_char(out, '\n');
    while (it < end && it->file == file) it = write_line(out, it, end, &sum);
    buffer_printf(out, "BRF:%zu\nBRH:%zu\nLF:%zu\nLH:%zu\nend_of_record\n", sum.branches,
                  sum.branches_taken, sum.lines, sum.lines_run);
    add_totals(summary, file_base_name(file), sum);
    whole = (totals){whole.lines + sum.lines, whole.lines_run + sum.lines_run,
                     whole.branches + sum.branches, whole.branches_taken + sum.branches_taken};
  }
  if (first && first->file != end[-1].file) add_totals(summary, "in all", whole);
  name_map_sort(&all->opcodes);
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
  for (size_t i = 0; i < all->counters.count; i++) free((void *)all->counters.items[i]);
  free((void *)all->counters.items);
  pthread_mutex_destroy(&all->lock);
  name_map_free(&all->scripts);
  name_map_free(&all->files);
  name_map_free(&all->opcodes);
  free(all->rows.items);
  free(all);
  return written ? written : status;
}
