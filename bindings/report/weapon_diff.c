/* What one weapon.dat changes from another, row by row and field by field. */
#include "bindings/report/weapon_view.h"
#include "runtime/base/names.h"

typedef struct {
  buffer *out;
  view_format format;
  buffer key; /* of the row in hand */
  size_t changes;
} differ;

static const char *set_key(differ *diff, const weapon *row) {
  buffer_clear(&diff->key);
  view_key(&diff->key, row);
  return buffer_string(&diff->key);
}

static void begin_change(differ *diff, const char *change) {
  static const char *const joints[] = {
      [VIEW_TEXT] = ": ", [VIEW_JSON] = ", \"change\": ", [VIEW_CSV] = ","};
  if (diff->format == VIEW_JSON)
    buffer_printf(diff->out, "%s\n  {\"row\": ", diff->changes ? "," : "");
  view_word(diff->out, buffer_string(&diff->key), diff->format);
  buffer_text(diff->out, joints[diff->format]);
  view_word(diff->out, change, diff->format);
  diff->changes++;
}

static void add_whole_row(differ *diff, const char *change) {
  static const char *const ends[] = {[VIEW_TEXT] = "\n", [VIEW_JSON] = "}", [VIEW_CSV] = ",,\n"};
  begin_change(diff, change);
  buffer_text(diff->out, ends[diff->format]);
}

/* Adds " +NAME" or " -NAME" for each flag that only `row` has. */
static void add_own_flags(buffer *out, const weapon *row, const weapon *other, char sign) {
  const char *own[32], *others[33] = {0};
  size_t count = weapon_flag_names(row, own);
  weapon_flag_names(other, others);
  for (size_t i = 0; i < count; i++)
    if (name_index(others, own[i]) < 0) buffer_printf(out, " %c%s", sign, own[i]);
}

static void add_field(differ *diff, const weapon *from, const weapon *to, weapon_field field) {
  static const struct {
    const char *before, *between, *after, *absent;
  } marks[] = {[VIEW_TEXT] = {" ", " -> ", "\n", "none"},
               [VIEW_JSON] = {", \"from\": ", ", \"to\": ", "}", "null"},
               [VIEW_CSV] = {",", ",", "\n", ""}};
  view_format format = diff->format;
  buffer *out = diff->out;
  begin_change(diff, weapon_field_names[field]);
  buffer_text(out, marks[format].before);
  if (!view_value(out, from, field, format)) buffer_text(out, marks[format].absent);
  buffer_text(out, marks[format].between);
  if (!view_value(out, to, field, format)) buffer_text(out, marks[format].absent);
  if (field == FIELD_FLAGS && format == VIEW_TEXT) {
    add_own_flags(out, to, from, '+');
    add_own_flags(out, from, to, '-');
  }
  buffer_text(out, marks[format].after);
}

static bool differs(const weapon *from, const weapon *to, weapon_field field) {
  weapon_value old, new;
  bool had = weapon_get(from, field, &old), has = weapon_get(to, field, &new);
  if (!had || !has) return had != has;
  return old.word ? !name_equal(old.word, new.word) : old.number != new.number;
}

/* A model's name is not the weapon.dat's own, and a slot's follows from its number. */
static void compare_rows(differ *diff, const weapon *from, const weapon *to) {
  for (weapon_field field = 0; field < FIELD_COUNT; field++)
    if (field != FIELD_MODEL_NAME && field != FIELD_SLOT_NAME && differs(from, to, field))
      add_field(diff, from, to, field);
}

void view_diff(buffer *out, const weapon_list *from, const weapon_list *to, view_format format) {
  const uint32_t matched = UINT32_MAX;
  differ diff = {out, format};
  name_map places = {0};
  dodo_error error;
  for (size_t i = 0; i < to->count; i++)
    out->failed |= !name_map_set(&places, set_key(&diff, to->rows[i]), (uint32_t)i, &error);
  if (format != VIEW_TEXT) buffer_text(out, format == VIEW_JSON ? "[" : "row,change,from,to\n");
  for (size_t i = 0; i < from->count; i++) {
    name_entry *place = name_map_find(&places, set_key(&diff, from->rows[i]));
    if (place && place->value != matched)
      compare_rows(&diff, from->rows[i], to->rows[place->value]);
    if (place) place->value = matched;
    if (!place) add_whole_row(&diff, "removed");
  }
  for (size_t i = 0; i < places.count; i++) {
    if (places.entries[i].value == matched) continue;
    set_key(&diff, to->rows[places.entries[i].value]);
    add_whole_row(&diff, "added");
  }
  if (format == VIEW_JSON) buffer_text(out, diff.changes ? "\n]\n" : "]\n");
  if (format == VIEW_TEXT && !diff.changes) buffer_text(out, "no differences\n");
  out->failed |= diff.key.failed;
  buffer_free(&diff.key);
  name_map_free(&places);
}
