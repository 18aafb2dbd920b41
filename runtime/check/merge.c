/* Merges what several mods change in one weapon.dat. */
#include "runtime/check/check.h"
#include "runtime/data/weapon_table.h"

/* ---- The files ---- */

/* The base, or one mod. */
typedef struct {
  found_file given, mended;
  found_file adjuster;   /* the limit adjuster's list beside it, if there is one */
  const dodo_file *file; /* the one that was read: as it was given, or mended */
  dodo_edition detected; /* DODO_AUTO if its rows do not tell */
  weapon_table *table;
} version;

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
        !search_below(&(dodo_options){0}, neighbour_of(&it->given), ADJUSTER_DAT, &it->adjuster,
                      error) ||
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
  it->table = weapons_read(it->file, &how, it->detected, &(model_list){0}, error);
  for (size_t i = 0; i < all.count; i++)
    if (!strcmp(all.items[i].rule, "row-after-end"))
      diagnose(found, name, all.items[i].line, false, all.items[i].rule, "not merged: %s",
               all.items[i].message);
  diagnostics_free(&all);
  return it->table;
}

static const char *file_of(const weapon *it) {
  return weapon_text(it->table, it->table->file);
}

/* ---- Gathering the changes ---- */

/* What the mods do to one row. */
typedef struct {
  const weapon *base;                 /* NULL if it has none */
  const weapon *latest;               /* in the last file so far that has it */
  const weapon *whole;                /* a mod's row that is added, or takes the base's place */
  const weapon *columns[MAX_COLUMNS]; /* the mod's row that changes each column */
  const weapon *first_change;         /* the first mod's row that changes anything */
  const version *remover;             /* the first mod that lacks the row */
} row_change;

typedef struct {
  const version *base;
  diagnostics found;
  name_map keys;            /* from a row's key to its place, which is that of the entry too */
  LIST(row_change) changes; /* one for each key, the base's first */
  size_t conflicts;
} merger;

/* A key is like "PISTOL/2", "KATANA" or "%python". A weapon that San Andreas does not know has its
 * skill in the key, as another file may give it several. */
static bool place_rows(merger *job, const version *file, dodo_error *error) {
  buffer key = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < file->table->rows.count; i++) {
    const weapon *row = &file->table->rows.items[i];
    bool is_aim = row->format == &aim_format;
    bool is_added = row->type == NO_TYPE && file->table->edition == DODO_SA && !is_aim;
    buffer_clear(&key);
    buffer_printf(&key, "%s%s", is_aim ? "%" : "", weapon_key(row));
    if (row->has_skills || is_added) buffer_printf(&key, "/%d", row->skill);
    const name_entry *known = name_map_find(&job->keys, buffer_string(&key));
    size_t place = row->written->place = known ? known->value : job->keys.count;
    ok = !key.failed && name_map_set(&job->keys, key.bytes, (uint32_t)place, error) &&
         (place < job->changes.count || APPEND(job->changes, (row_change){0}));
    if (ok) job->changes.items[place].latest = row;
    if (ok && file == job->base) job->changes.items[place].base = row;
  }
  buffer_free(&key);
  return ok || FAIL_MEMORY(error);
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
       ? diagnose(&(job)->found, file_of(at), (at)->line, true, "merge-conflict", __VA_ARGS__) \
       : (void)0)

static bool is_unchanged(const weapon *base, const weapon *it) {
  if (!base || !base->broken_rule != !it->broken_rule || base->format != it->format) return false;
  const written_row *old = base->written, *new = it->written;
  if (it->broken_rule && old->count != new->count) return false;
  for (size_t i = 1; i < (it->broken_rule ? new->count : it->format->count); i++)
    if (it->broken_rule ? !words_equal(old->words[i], new->words[i]) : !same_cell(base, it, i))
      return false;
  return true;
}

/* Returns how many fields the mod changes, or 1 for a whole row. */
static size_t take_row(merger *job, row_change *change, const weapon *it) {
  const char *key = job->keys.entries[it->written->place].name;
  if (!change->first_change) change->first_change = it;
  const weapon *first = change->first_change;
  if (first->format != it->format) {
    CONFLICT(job, it, "%.40s is a %s here, but a %s in %s:%d", key, it->format->title,
             first->format->title, file_of(first), first->line);
    return 0;
  }
  if (!change->base || change->base->broken_rule || change->base->format != it->format)
    change->whole = first;
  size_t changed = 0;
  for (size_t i = 1; i < it->format->count; i++) {
    if (!change->whole && same_cell(change->base, it, i)) continue;
    changed++;
    if (!change->columns[i]) change->columns[i] = it;
    const weapon *other = change->columns[i];
    if (!same_cell(other, it, i))
      CONFLICT(job, it, "%.40s: %s is %.*s here, but %.*s in %s:%d", key,
               weapon_field_names[it->format->columns[i].field], SHOW(cell_text(it, i)),
               SHOW(cell_text(other, i)), file_of(other), other->line);
  }
  return change->whole ? 1 : changed;
}

/* Many mods are handed out as just the rows that they change. Only one that has most of the base's
 * rows is a whole file, which removes the others. */
static bool take_mod(merger *job, const version *mod, dodo_error *error) {
  row_change *changes = job->changes.items, *end = changes + job->changes.count;
  size_t base_rows = 0, shared = 0, taken = 0;
  for (; changes + base_rows < end && changes[base_rows].base; base_rows++)
    shared += changes[base_rows].latest->table == mod->table;
  for (row_change *change = changes; change < end; change++) {
    const weapon *it = change->latest;
    if (it->table == mod->table && !is_unchanged(change->base, it)) {
      if (it->broken_rule) /* To pass over it would silently drop what its author changed. */
        return FAIL_AT(error, file_of(it), it->line, DODO_BAD_DATA, "cannot merge this row: %s",
                       weapon_text(it->table, it->fault));
      taken += take_row(job, change, it);
    } else if (it->table != mod->table && change->base && shared * 2 > base_rows) {
      if (!change->remover) change->remover = mod;
      taken++;
    }
  }
  diagnose(&job->found, mod->file->name, 0, false, "merged", "%zu change%s to the base, %s", taken,
           taken == 1 ? "" : "s", job->base->file->name);
  /* The rows that a mod adds may depend on its adjuster's list. */
  if (mod->adjuster.file.size && !has_same_bytes(&mod->adjuster.file, &job->base->adjuster.file))
    diagnose(&job->found, mod->adjuster.file.name, 0, false, "adjuster-not-merged",
             "only weapon.dat is merged; put this file's changes into a " ADJUSTER_DAT
             " beside the result");
  return true;
}

static bool check_conflicts(merger *job, dodo_error *error) {
  for (size_t i = 0, listed = 0; i < job->changes.count; i++) {
    const row_change *change = &job->changes.items[i];
    const char *key = job->keys.entries[i].name;
    if (change->remover && change->first_change)
      CONFLICT(job, change->first_change, "%.40s is changed here, but %s removes it from %s:%d",
               key, change->remover->file->name, file_of(change->base), change->base->line);
    else if (change->remover && listed++ < MAX_FINDINGS)
      diagnose(&job->found, file_of(change->base), change->base->line, false, "row-removed",
               "%s has no row for %.40s, so the merge makes this one a comment",
               change->remover->file->name, key);
  }
  return !job->conflicts ||
         FAIL_RULE(error, "merge-conflict", DODO_BAD_DATA,
                   "%zu conflict%s; make the mods agree, or give one of them the base's value",
                   job->conflicts, job->conflicts == 1 ? "" : "s");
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

static dodo_file *write_merged(const merger *job, dodo_error *error) {
  const weapon *rows = job->base->table->rows.items, *end = rows + job->base->table->rows.count;
  buffer out = {0};
  text_reader text;
  text_open(&text, job->base->file, &(reading){.mended = &out}, error);
  for (const weapon *it = rows; it < end; it++) {
    const row_change *change = &job->changes.items[it->written->place];
    if (change->remover || change->whole)
      text_mend_insert(&text, it->written->line.text, "# ");
    else if (change->first_change && change->base == it)
      write_edits(&text, change);
  }
  word after_rows = end_of(end[-1].written->line);
  for (size_t i = 0; i < job->changes.count; i++) {
    if (!job->changes.items[i].whole) continue;
    text_mend(&text, after_rows, text_newline(job->base->file));
    splice(&text, after_rows, job->changes.items[i].whole->written->line);
  }
  dodo_file *result = text_close(&text) ? file_copy(WEAPON_DAT, out.bytes, out.size, error) : NULL;
  buffer_free(&out);
  return result;
}

dodo_file *dodo_merge(const char *const *paths, size_t count, const dodo_options *options,
                      const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, count && are_all_given(paths, count));
  version *versions = calloc(count, sizeof *versions);
  if (!versions) return AS_NULL(FAIL_MEMORY(error));
  merger job = {versions};
  dodo_options where;
  bool ok = search_take_options(options, &where, error) &&
            find_versions(versions, paths, count, &where, error);
  dodo_edition edition = where.game == DODO_AUTO ? versions->detected : where.game;
  for (size_t i = 0; ok && i < count; i++)
    ok = read_version(&versions[i], i == 0, edition ? edition : DODO_GTA3, &job.found, error) &&
         place_rows(&job, &versions[i], error) && (i == 0 || take_mod(&job, &versions[i], error));
  ok = ok && check_conflicts(&job, error);
  ok = diagnostics_report(&job.found, reporter, error) && ok;
  dodo_file *result = ok ? write_merged(&job, error) : NULL;
  for (size_t i = 0; i < count; i++) {
    dodo_free_weapons(versions[i].table);
    found_file_free(&versions[i].adjuster);
    found_file_free(&versions[i].given);
    found_file_free(&versions[i].mended);
  }
  name_map_free(&job.keys);
  free(job.changes.items);
  diagnostics_free(&job.found);
  free(versions);
  return result;
}
