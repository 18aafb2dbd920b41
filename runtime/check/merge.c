/* Merges what several mods change in one weapon.dat. */
#include "runtime/base/edition.h"
#include "runtime/check/check.h"
#include "runtime/data/weapon_table.h"

#include <stdlib.h>
#include <string.h>

/* ---- The files ---- */

/* The base, or one mod. */
typedef struct {
  found_file given, mended;
  const dodo_file *file; /* the one of those two that was read */
  dodo_edition detected; /* DODO_AUTO if its rows do not tell */
  weapon_table *table;
  name_map rows; /* from a row's key to the place in the table of the last row that has it */
} version;

static const weapon *find_row(const version *in, const char *key) {
  const name_entry *entry = name_map_find(&in->rows, key);
  return entry ? &in->table->rows.items[entry->value] : NULL;
}

/* A key is like "PISTOL/2", "KATANA" or "%python". A weapon that San Andreas does not know has its
 * skill in the key, as another file may give it several. */
static bool index_rows(version *it, dodo_error *error) {
  buffer key = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < it->table->rows.count; i++) {
    const weapon *row = &it->table->rows.items[i];
    bool is_aim = row->format == &aim_format;
    bool is_added = row->type == NO_TYPE && it->table->edition == DODO_SA && !is_aim;
    buffer_clear(&key);
    buffer_printf(&key, "%s%s", is_aim ? "%" : "", weapon_key(row));
    if (row->has_skills || is_added) buffer_printf(&key, "/%d", row->skill);
    ok = buffer_ok(&key, error) && name_map_set(&it->rows, key.bytes, (uint32_t)i, error);
    if (ok) row->written->key = name_map_find(&it->rows, key.bytes)->name;
  }
  buffer_free(&key);
  return ok;
}

static bool find_weapons(const char *path, const dodo_options *options, found_file *file,
                         dodo_error *error) {
  if (strcmp(path, DODO_SAMPLE) != 0 && platform_kind(path) != ENTRY_FOLDER)
    return search_named(options, path, file, error);
  return search_file(&(dodo_options){options->game, &path, 1}, WEAPON_DAT, file, error);
}

/* Files of two games are refused before any is read, as no choice of game would suit them all. */
static bool find_versions(version *versions, const char *const *paths, size_t count,
                          const dodo_options *options, dodo_error *error) {
  const version *first = NULL;
  for (version *it = versions; it < versions + count; it++) {
    it->file = &it->given.file;
    if (!find_weapons(paths[it - versions], options, &it->given, error) ||
        !weapons_detect(it->file, &it->detected, error))
      return false;
    if (it->detected == DODO_AUTO) continue;
    if (!first) first = it;
    if (it->detected != first->detected)
      return FAIL_AT(error, it->file->name, 0, DODO_BAD_DATA,
                     "this is a weapon.dat of %s, but %s is one of %s; files of different games "
                     "cannot be merged",
                     edition_title(it->detected), first->file->name,
                     edition_title(first->detected));
  }
  return true;
}

/* A mod is mended first, so that its words can be copied as they are. So is a base in UTF-16, of
 * which the game could read nothing. */
static bool read_version(version *it, bool is_base, dodo_edition edition, diagnostics *found,
                         dodo_error *error) {
  const char *name = it->file->name;
  text_reader in;
  text_open(&in, it->file, &(reading){0}, error);
  if (!text_close(&in)) return false;
  if (is_base && in.saved == SAVED_AS_UTF16)
    diagnose(found, name, 1, false, "utf-16",
             "the game cannot read UTF-16, so the result is made from a mended copy of this file");
  if (!is_base || in.saved == SAVED_AS_UTF16) {
    found_file given = {{WEAPON_DAT, it->file->bytes, it->file->size}, FROM_OPTION};
    if (!fix_file(&given, &(check_setting){{edition}}, &it->mended, error)) return false;
    it->mended.file.name = name;
    it->file = &it->mended.file;
  }
  diagnostics all = {0};
  reading how = {edition, is_base ? NULL : &all, .keeps_words = true};
  it->table = weapons_read(it->file, &how, it->detected, &(name_map){0}, &(model_list){0}, error);
  for (size_t i = 0; i < all.count; i++)
    if (!strcmp(all.items[i].rule, "row-after-end"))
      diagnose(found, name, all.items[i].line, false, all.items[i].rule, "not merged: %s",
               all.items[i].message);
  diagnostics_free(&all);
  return it->table && index_rows(it, error);
}

static const char *file_of(const weapon *it) {
  return weapon_text(it->table, it->table->file);
}

/* A limit adjuster's list is not merged, yet the rows that a mod adds may depend on it. */
static bool warn_of_adjusters(const version *versions, size_t count, diagnostics *found,
                              dodo_error *error) {
  found_file base = {0}, mod = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    ok = search_below(&(dodo_options){0}, neighbour_of(&versions[i].given), ADJUSTER_DAT,
                      i ? &mod : &base, error);
    if (mod.file.size && !has_same_bytes(&mod.file, &base.file))
      diagnose(found, mod.file.name, 0, false, "adjuster-not-merged",
               "only weapon.dat is merged; put this file's changes into a " ADJUSTER_DAT
               " beside the result");
    found_file_free(&mod);
  }
  found_file_free(&base);
  return ok;
}

/* ---- Gathering the changes ---- */

/* What the mods do to one row. */
typedef struct {
  const weapon *base;                 /* NULL if it has none */
  const weapon *whole;                /* a mod's row that is added, or takes the base's place */
  const weapon *columns[MAX_COLUMNS]; /* the mod's row that changes each column */
  const weapon *first_change;         /* the first mod's row that changes anything */
  const version *remover;             /* the first mod that lacks the row */
} row_change;

typedef struct {
  version *base;
  name_map keys; /* from a row's key to its place in `changes` */
  row_change *changes;
  size_t capacity, conflicts;
  size_t taken; /* fields changed, and rows added or removed, by the mod in hand */
  diagnostics *found;
} merger;

static row_change *change_of(merger *job, const char *key, dodo_error *error) {
  const name_entry *entry = name_map_find(&job->keys, key);
  if (entry) return &job->changes[entry->value];
  size_t place = job->keys.count;
  if (!ARRAY_GROW(job->changes, job->capacity, place) ||
      !name_map_set(&job->keys, key, (uint32_t)place, error))
    return AS_NULL(FAIL_MEMORY(error));
  job->changes[place] = (row_change){find_row(job->base, key)};
  return &job->changes[place];
}

static bool same_cell(const weapon *a, const weapon *b, size_t column) {
  weapon_cell first = a->cells[column], second = b->cells[column];
  char type = a->format->columns[column].type;
  if (type == 's')
    return name_equal(weapon_text(a->table, first.word), weapon_text(b->table, second.word));
  return type == 'f' ? first.real == second.real : first.bits == second.bits;
}

/* An optional column that is missing is 0. */
static word cell_text(const weapon *it, size_t column) {
  if (it->format->columns[column].type == 's')
    return word_of(weapon_text(it->table, it->cells[column].word));
  return column < it->written->count ? it->written->words[column] : word_of("0.0");
}

#define CONFLICT(job, at, ...) \
  ((job)->conflicts++ < MAX_FINDINGS \
       ? diagnose((job)->found, file_of(at), (at)->line, true, "merge-conflict", __VA_ARGS__) \
       : (void)0)

static bool is_comparable(const weapon *a, const weapon *b) {
  return a && !a->broken_rule && a->format == b->format;
}

static bool is_unchanged(const weapon *base, const weapon *it) {
  if (!base || !base->broken_rule != !it->broken_rule || base->format != it->format) return false;
  const written_row *old = base->written, *new = it->written;
  if (it->broken_rule && old->count != new->count) return false;
  for (size_t i = 1; i < (it->broken_rule ? new->count : it->format->count); i++)
    if (it->broken_rule ? !words_equal(old->words[i], new->words[i]) : !same_cell(base, it, i))
      return false;
  return true;
}

static void take_row(merger *job, row_change *change, const weapon *it) {
  const char *key = it->written->key;
  if (!change->first_change) change->first_change = it;
  const weapon *first = change->first_change;
  if (!is_comparable(first, it)) {
    CONFLICT(job, it, "%.40s is a %s here, but a %s in %s:%d", key, it->format->title,
             first->format->title, file_of(first), first->line);
    return;
  }
  bool is_whole = !is_comparable(change->base, it);
  if (is_whole) change->whole = first;
  job->taken += is_whole;
  for (size_t i = 1; i < it->format->count; i++) {
    if (!is_whole && same_cell(change->base, it, i)) continue;
    job->taken += !is_whole;
    if (!change->columns[i]) change->columns[i] = it;
    const weapon *other = change->columns[i];
    if (!same_cell(other, it, i))
      CONFLICT(job, it, "%.40s: %s is %.*s here, but %.*s in %s:%d", key,
               weapon_field_names[it->format->columns[i].field], SHOW(cell_text(it, i)),
               SHOW(cell_text(other, i)), file_of(other), other->line);
  }
}

/* To pass over a broken row would silently drop what its author changed. */
static bool take_rows(merger *job, const version *mod, dodo_error *error) {
  for (size_t i = 0; i < mod->rows.count; i++) {
    const weapon *it = &mod->table->rows.items[mod->rows.entries[i].value];
    if (is_unchanged(find_row(job->base, it->written->key), it)) continue;
    if (it->broken_rule)
      return FAIL_AT(error, file_of(it), it->line, DODO_BAD_DATA, "cannot merge this row: %s",
                     weapon_text(it->table, it->fault));
    row_change *change = change_of(job, it->written->key, error);
    if (!change) return false;
    take_row(job, change, it);
  }
  return true;
}

/* Many mods are handed out as just the rows that they change. Only one that has most of the base's
 * rows is a whole file, which removes the others. */
static bool take_removals(merger *job, const version *mod, dodo_error *error) {
  const name_map *keys = &job->base->rows;
  size_t shared = 0;
  for (size_t i = 0; i < keys->count; i++) shared += find_row(mod, keys->entries[i].name) != NULL;
  for (size_t i = 0; shared * 2 > keys->count && i < keys->count; i++) {
    if (find_row(mod, keys->entries[i].name)) continue;
    row_change *change = change_of(job, keys->entries[i].name, error);
    if (!change) return false;
    if (!change->remover) change->remover = mod;
    job->taken++;
  }
  return true;
}

static bool take_mod(merger *job, const version *mod, dodo_error *error) {
  job->taken = 0;
  if (!take_rows(job, mod, error) || !take_removals(job, mod, error)) return false;
  diagnose(job->found, mod->file->name, 0, false, "merged", "%zu change%s to the base, %s",
           job->taken, job->taken == 1 ? "" : "s", job->base->file->name);
  return true;
}

static void report_removals(merger *job) {
  for (size_t i = 0, listed = 0; i < job->keys.count; i++) {
    const row_change *change = &job->changes[i];
    const char *key = job->keys.entries[i].name;
    if (change->remover && change->first_change)
      CONFLICT(job, change->first_change, "%.40s is changed here, but %s removes it from %s:%d",
               key, change->remover->file->name, file_of(change->base), change->base->line);
    else if (change->remover && listed++ < MAX_FINDINGS)
      diagnose(job->found, file_of(change->base), change->base->line, false, "row-removed",
               "%s has no row for %.40s, so the merge makes this one a comment",
               change->remover->file->name, key);
  }
}

/* ---- Writing: the base's bytes, with the changed words put in ---- */

static void splice(text_reader *text, word old, word new) {
  text_mend(text, old, "");
  buffer_add(text->how.mended, new.text, new.size);
}

static word end_of(word it) {
  return (word){it.text + it.size, 0};
}

/* A decimal comma could not be read beside the point of another value. */
static void splice_value(text_reader *text, word old, word new) {
  text_mend(text, old, "");
  for (size_t i = 0; i < new.size; i++)
    buffer_char(text->how.mended, new.text[i] == ',' ? '.' : new.text[i]);
}

static void write_edits(text_reader *text, const row_change *change) {
  const written_row *base = change->base->written;
  size_t count = change->base->format->count;
  while (count > base->count && !change->columns[count - 1]) count--;
  for (size_t i = 1; i < base->count; i++)
    splice_value(text, base->words[i],
                 change->columns[i] ? cell_text(change->columns[i], i) : base->words[i]);
  word last = base->words[base->count - 1], gap = end_of(base->words[base->count - 2]);
  gap.size = (size_t)(last.text - gap.text);
  for (size_t i = base->count; i < count; i++) {
    splice(text, end_of(last), gap);
    splice_value(text, end_of(last),
                 cell_text(change->columns[i] ? change->columns[i] : change->base, i));
  }
}

static bool write_merged(const merger *job, buffer *out, dodo_error *error) {
  const weapon *rows = job->base->table->rows.items, *end = rows + job->base->table->rows.count;
  text_reader text;
  text_open(&text, job->base->file, &(reading){.mended = out}, error);
  for (const weapon *it = rows; it < end; it++) {
    const name_entry *entry = name_map_find(&job->keys, it->written->key);
    const row_change *change = entry ? &job->changes[entry->value] : NULL;
    if (change && (change->remover || change->whole))
      text_mend_insert(&text, it->written->line.text, "# ");
    else if (change && change->base == it)
      write_edits(&text, change);
  }
  word after_rows = end_of(end[-1].written->line);
  for (size_t i = 0; i < job->keys.count; i++) {
    if (!job->changes[i].whole) continue;
    text_mend(&text, after_rows, text_newline(job->base->file));
    splice(&text, after_rows, job->changes[i].whole->written->line);
  }
  return text_close(&text);
}

bool merge_weapons(const char *const *paths, size_t count, const dodo_options *options, buffer *out,
                   diagnostics *found, dodo_error *error) {
  version *versions = calloc(count, sizeof *versions);
  if (!versions) return FAIL_MEMORY(error);
  merger job = {versions, .found = found};
  bool ok = find_versions(versions, paths, count, options, error);
  dodo_edition edition = options->game == DODO_AUTO ? versions->detected : options->game;
  for (size_t i = 0; ok && i < count; i++)
    ok = read_version(&versions[i], i == 0, edition ? edition : DODO_GTA3, found, error) &&
         (i == 0 || take_mod(&job, &versions[i], error));
  if (ok) report_removals(&job);
  if (ok && job.conflicts)
    ok = FAIL_RULE(error, "merge-conflict", DODO_BAD_DATA,
                   "%zu conflict%s; make the mods agree, or give one of them the base's value",
                   job.conflicts, job.conflicts == 1 ? "" : "s");
  ok = ok && write_merged(&job, out, error) && warn_of_adjusters(versions, count, found, error);
  for (size_t i = 0; i < count; i++) {
    dodo_free_weapons(versions[i].table);
    name_map_free(&versions[i].rows);
    found_file_free(&versions[i].given);
    found_file_free(&versions[i].mended);
  }
  name_map_free(&job.keys);
  free(job.changes);
  free(versions);
  return ok;
}
