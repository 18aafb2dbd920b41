/* Merges what several mods change in one weapon.dat. */
#include "runtime/base/edition.h"
#include "runtime/check/check.h"
#include "runtime/data/weapon_table.h"

#include <stdlib.h>
#include <string.h>

/* ---- The files ---- */

/* The base, or one mod. */
typedef struct {
  dodo_file file;
  dodo_edition detected; /* DODO_AUTO if its rows do not tell */
  buffer mended;
  weapon_table *table;
  name_map rows; /* from a row's key to the place in `table->written` of the one that counts */
} version;

/* "PISTOL/2", or "%python". Any weapon without skill levels has skill 1. */
static const char *key_of(buffer *key, const written_row *it) {
  buffer_clear(key);
  buffer_printf(key, "%s%s", it->row.format == &aim_format ? "%" : "", weapon_key(&it->row));
  if (it->row.has_skills) buffer_printf(key, "/%d", it->row.skill);
  return buffer_string(key);
}

static written_row *find_row(const version *in, const char *key) {
  const name_entry *entry = name_map_find(&in->rows, key);
  return entry ? &in->table->written[entry->value] : NULL;
}

static bool index_rows(version *it, dodo_error *error) {
  buffer key = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < it->table->written_count; i++) {
    written_row *row = &it->table->written[i];
    const written_row *earlier = find_row(it, key_of(&key, row));
    if (earlier && !earlier->is_broken && !row->is_broken)
      weapon_inherit_animation(&row->row, &earlier->row);
    ok = buffer_ok(&key, error) && name_map_set(&it->rows, key.bytes, (uint32_t)i, error);
  }
  buffer_free(&key);
  return ok;
}

/* Files of two games are refused before any is read, as no choice of game would suit them all. */
static bool detect_games(version *versions, const dodo_file *files, size_t count,
                         dodo_error *error) {
  const version *first = NULL;
  for (version *it = versions; it < versions + count; it++) {
    it->file = files[it - versions];
    if (!weapons_detect(&it->file, &it->detected, error)) return false;
    if (it->detected == DODO_AUTO) continue;
    if (!first) first = it;
    if (it->detected != first->detected)
      return FAIL_AT(error, it->file.name, 0, DODO_BAD_DATA,
                     "this is a weapon.dat of %s, but %s is one of %s; files of different games "
                     "cannot be merged",
                     edition_title(it->detected), first->file.name, edition_title(first->detected));
  }
  return true;
}

/* A mod is mended first, so that its words can be copied as they are. So is a base in UTF-16, of
 * which the game could read nothing. */
static bool read_version(version *it, const dodo_file *file, bool is_base, dodo_edition *edition,
                         diagnostics *found, dodo_error *error) {
  saved_as saved;
  if (!text_unwrap(file, &it->file, &saved, &it->mended, error)) return false;
  if (*edition == DODO_AUTO) *edition = it->detected == DODO_AUTO ? DODO_GTA3 : it->detected;
  it->file = *file;
  buffer_clear(&it->mended);
  if (is_base && saved == SAVED_AS_UTF16)
    diagnose(found, file->name, 1, false, "utf-16",
             "the game cannot read UTF-16, so the result is made from a mended copy of this file");
  if (!is_base || saved == SAVED_AS_UTF16) {
    found_file given = {{WEAPON_DAT, file->bytes, file->size}, FROM_OPTION};
    if (!fix_file(&given, &(check_setting){{*edition}}, &it->mended, error)) return false;
    it->file = (dodo_file){file->name, buffer_string(&it->mended), it->mended.size};
  }
  diagnostics all = {0};
  reading how = {*edition, is_base ? NULL : &all, .keeps_words = true};
  it->table = weapons_read(&it->file, &how, it->detected, &(adjuster){0}, &(model_list){0}, error);
  for (size_t i = 0; i < all.count; i++)
    if (!strcmp(all.items[i].rule, "row-after-end"))
      diagnose(found, file->name, all.items[i].line, false, all.items[i].rule, "not merged: %s",
               all.items[i].message);
  diagnostics_free(&all);
  return it->table && index_rows(it, error);
}

static const char *file_of(const written_row *it) {
  return it->row.table->words.bytes + it->row.table->file;
}

/* ---- Gathering the changes ---- */

/* What the mods do to one row. */
typedef struct {
  const written_row *base;  /* NULL if it has none */
  const written_row *whole; /* a mod's row that is added, or takes the base's place */
  const written_row *columns[MAX_COLUMNS]; /* the mod's row that changes each column */
  const written_row *first_change;         /* the first mod's row that changes anything */
  const version *remover;                  /* the first mod that lacks the row */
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

static bool same_cell(const written_row *a, const written_row *b, size_t column) {
  const weapon_column *spec = &a->row.format->columns[column];
  weapon_field field = (weapon_field)spec->field;
  if (spec->type == 's')
    return name_equal(weapon_word(&a->row, field), weapon_word(&b->row, field));
  return weapon_number(&a->row, field) == weapon_number(&b->row, field);
}

/* An optional column that is missing is 0. */
static word cell_text(const written_row *it, size_t column) {
  const weapon_column *spec = &it->row.format->columns[column];
  if (spec->type == 's') return word_of(weapon_word(&it->row, (weapon_field)spec->field));
  return column < it->count ? it->words[column] : word_of("0.0");
}

#define CONFLICT(job, at, ...) \
  ((job)->conflicts++ < MAX_FINDINGS \
       ? diagnose((job)->found, file_of(at), (at)->row.line, true, "merge-conflict", __VA_ARGS__) \
       : (void)0)

static void compare_cells(merger *job, const char *key, const written_row *first,
                          const written_row *second, size_t column) {
  if (same_cell(first, second, column)) return;
  CONFLICT(job, second, "%.40s: %s is %.*s here, but %.*s in %s:%d", key,
           weapon_field_names[second->row.format->columns[column].field],
           SHOW(cell_text(second, column)), SHOW(cell_text(first, column)), file_of(first),
           first->row.line);
}

static bool is_comparable(const written_row *a, const written_row *b) {
  return a && !a->is_broken && a->row.format == b->row.format;
}

static bool is_unchanged(const written_row *base, const written_row *it) {
  if (!base || base->is_broken != it->is_broken || base->row.format != it->row.format) return false;
  if (it->is_broken && base->count != it->count) return false;
  for (size_t i = 1; i < (it->is_broken ? it->count : it->row.format->count); i++)
    if (it->is_broken ? !words_equal(base->words[i], it->words[i]) : !same_cell(base, it, i))
      return false;
  return true;
}

static void take_row(merger *job, const char *key, row_change *change, const written_row *it) {
  if (!change->first_change) change->first_change = it;
  const written_row *first = change->first_change;
  if (!is_comparable(first, it)) {
    CONFLICT(job, it, "%.40s is a %s here, but a %s in %s:%d", key, it->row.format->title,
             first->row.format->title, file_of(first), first->row.line);
    return;
  }
  bool is_whole = !is_comparable(change->base, it);
  if (is_whole) change->whole = first;
  job->taken += is_whole;
  for (size_t i = 1; i < it->row.format->count; i++) {
    if (!is_whole && same_cell(change->base, it, i)) continue;
    job->taken += !is_whole;
    if (!change->columns[i]) change->columns[i] = it;
    compare_cells(job, key, change->columns[i], it, i);
  }
}

/* To pass over a broken row would silently drop what its author changed. */
static bool refuse_broken(const written_row *it, dodo_error *error) {
  const weapon_table *table = it->row.table;
  const char *reason = "the aim row cannot be read";
  for (size_t i = 0; i < table->omission_count; i++)
    if (table->omissions[i].line == it->row.line)
      reason = table->words.bytes + table->omissions[i].reason;
  return FAIL_AT(error, file_of(it), it->row.line, DODO_BAD_DATA, "cannot merge this row: %s",
                 reason);
}

static bool take_rows(merger *job, const version *mod, dodo_error *error) {
  for (const name_entry *key = mod->rows.entries; key < mod->rows.entries + mod->rows.count;
       key++) {
    const written_row *it = &mod->table->written[key->value];
    if (is_unchanged(find_row(job->base, key->name), it)) continue;
    if (it->is_broken) return refuse_broken(it, error);
    row_change *change = change_of(job, key->name, error);
    if (!change) return false;
    take_row(job, key->name, change, it);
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
  diagnose(job->found, mod->file.name, 0, false, "merged", "%zu change%s to the base, %s",
           job->taken, job->taken == 1 ? "" : "s", job->base->file.name);
  return true;
}

static void report_removals(merger *job) {
  for (size_t i = 0, listed = 0; i < job->keys.count; i++) {
    const row_change *change = &job->changes[i];
    const char *key = job->keys.entries[i].name;
    if (change->remover && change->first_change)
      CONFLICT(job, change->first_change, "%.40s is changed here, but %s removes it from %s:%d",
               key, change->remover->file.name, file_of(change->base), change->base->row.line);
    else if (change->remover && listed++ < MAX_FINDINGS)
      diagnose(job->found, file_of(change->base), change->base->row.line, false, "row-removed",
               "%s has no row for %.40s, so the merge makes this one a comment",
               change->remover->file.name, key);
  }
}

/* ---- Writing: the base's bytes, with the changed words put in ---- */

typedef struct {
  buffer *out;
  const char *copied;
} splicer;

static void splice(splicer *text, word old, word new) {
  buffer_add(text->out, text->copied, (size_t)(old.text - text->copied));
  buffer_add(text->out, new.text, new.size);
  text->copied = old.text + old.size;
}

static word end_of(word it) {
  return (word){it.text + it.size, 0};
}

/* A decimal comma could not be read beside the point of another value. */
static void splice_value(splicer *text, word old, word new) {
  const char *comma = memchr(new.text, ',', new.size);
  size_t size = comma ? (size_t)(comma - new.text) : new.size;
  splice(text, old, (word){new.text, size});
  if (!comma) return;
  buffer_char(text->out, '.');
  buffer_add(text->out, comma + 1, new.size - size - 1);
}

static void write_edits(splicer *text, const row_change *change) {
  const written_row *base = change->base;
  size_t count = base->row.format->count;
  while (count > base->count && !change->columns[count - 1]) count--;
  word last = base->words[base->count - 1];
  for (size_t i = 1; i < base->count; i++)
    splice_value(text, base->words[i],
                 change->columns[i] ? cell_text(change->columns[i], i) : base->words[i]);
  word gap = end_of(base->words[base->count - 2]);
  gap.size = (size_t)(last.text - gap.text);
  for (size_t i = base->count; i < count; i++) {
    splice(text, end_of(last), gap);
    splice_value(text, end_of(last), cell_text(change->columns[i] ? change->columns[i] : base, i));
  }
}

static bool write_merged(const merger *job, buffer *out, dodo_error *error) {
  const dodo_file *file = &job->base->file;
  const weapon_table *table = job->base->table;
  splicer text = {out, file->bytes};
  buffer key = {0};
  for (const written_row *it = table->written; it < table->written + table->written_count; it++) {
    const name_entry *entry = name_map_find(&job->keys, key_of(&key, it));
    const row_change *change = entry ? &job->changes[entry->value] : NULL;
    if (change && (change->remover || change->whole))
      splice(&text, (word){it->line.text, 0}, word_of("# "));
    else if (change && change->base == it)
      write_edits(&text, change);
  }
  word after_rows = end_of(table->written[table->written_count - 1].line);
  for (size_t i = 0; i < job->keys.count; i++) {
    if (!job->changes[i].whole) continue;
    splice(&text, after_rows, word_of(text_newline(file)));
    splice(&text, after_rows, job->changes[i].whole->line);
  }
  splice(&text, end_of((word){file->bytes, file->size}), word_of(""));
  bool ok = buffer_ok(&key, error) && buffer_ok(out, error);
  buffer_free(&key);
  return ok;
}

bool merge_weapons(const dodo_file *files, size_t count, dodo_edition edition, buffer *out,
                   diagnostics *found, dodo_error *error) {
  version *versions = calloc(count, sizeof *versions);
  if (!versions) return FAIL_MEMORY(error);
  merger job = {versions, .found = found};
  bool ok = detect_games(versions, files, count, error) &&
            read_version(versions, files, true, &edition, found, error);
  for (size_t i = 1; ok && i < count; i++)
    ok = read_version(&versions[i], &files[i], false, &edition, found, error) &&
         take_mod(&job, &versions[i], error);
  if (ok) report_removals(&job);
  if (ok && job.conflicts)
    ok = FAIL_RULE(error, "merge-conflict", DODO_BAD_DATA,
                   "%zu conflict%s; make the mods agree, or give one of them the base's value",
                   job.conflicts, job.conflicts == 1 ? "" : "s");
  ok = ok && write_merged(&job, out, error);
  for (size_t i = 0; i < count; i++) {
    dodo_free_weapons(versions[i].table);
    name_map_free(&versions[i].rows);
    buffer_free(&versions[i].mended);
  }
  name_map_free(&job.keys);
  free(job.changes);
  free(versions);
  return ok;
}
