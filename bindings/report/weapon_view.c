#include "bindings/report/weapon_view.h"

#include "bindings/report/escape.h"
#include "runtime/base/edition.h"
#include "runtime/base/number.h"

#include <inttypes.h>
#include <string.h>

static bool has(const weapon *row, weapon_field field) {
  weapon_value value;
  return weapon_get(row, field, &value);
}

void view_key(buffer *out, const weapon *row) {
  weapon_value name, skill;
  if (!weapon_get(row, FIELD_NAME, &name) && weapon_get(row, FIELD_ANIM_GROUP, &name))
    buffer_char(out, '%');
  buffer_text(out, name.word);
  if (weapon_has_skills(row) && weapon_get(row, FIELD_SKILL, &skill))
    buffer_printf(out, "/%d", (int)skill.number);
}

void view_word(buffer *out, const char *text, view_format format) {
  static void (*const escapes[])(buffer *, const char *, size_t) = {
      [VIEW_TEXT] = escape_line, [VIEW_JSON] = escape_json, [VIEW_CSV] = escape_csv};
  escapes[format](out, text, strlen(text));
}

bool view_value(buffer *out, const weapon *row, weapon_field field, view_format format) {
  weapon_value value;
  if (!weapon_get(row, field, &value)) return false;
  if (value.word)
    view_word(out, value.word, format);
  else if (value.is_integer)
    buffer_printf(out, "%" PRId64, (int64_t)value.number);
  else
    buffer_text(out, number_shortest((float)value.number).text);
  return true;
}

static void add_flag_names(buffer *out, const weapon *row, view_format format) {
  const char *names[32];
  size_t count = weapon_flag_names(row, names);
  for (size_t i = 0; i < count; i++) {
    if (i) buffer_text(out, format == VIEW_JSON ? ", " : " ");
    view_word(out, names[i], format);
  }
}

/* The type, the columns in the file's order, then what follows from them. */
static size_t list_fields(const weapon *row, weapon_field fields[FIELD_COUNT]) {
  static const weapon_field derived[] = {FIELD_EFFECTIVE_FIRING_RATE, FIELD_MODEL_NAME,
                                         FIELD_SLOT_NAME};
  size_t count = has(row, FIELD_TYPE);
  fields[0] = FIELD_TYPE;
  count += weapon_columns(row, fields + count);
  for (size_t i = 0; i < COUNT(derived); i++)
    if (has(row, derived[i])) fields[count++] = derived[i];
  return count;
}

/* ---- For people ---- */

static const weapon_field overview[] = {
    FIELD_TYPE,      FIELD_NAME,     FIELD_SKILL,  FIELD_FIRE_TYPE,
    FIELD_RANGE,     FIELD_CLIP,     FIELD_DAMAGE, FIELD_EFFECTIVE_FIRING_RATE,
    FIELD_RELOAD_MS, FIELD_ACCURACY, FIELD_SLOT,   FIELD_MODEL,
    FIELD_MODEL_NAME};

enum { WIDEST_COLUMN = 32 };

typedef struct {
  weapon_field field;
  const char *title;
  size_t width;
  bool is_number;
} table_column;

/* In characters, not bytes. */
static size_t width_of(const char *text) {
  size_t width = 0;
  for (; *text; text++) width += (*text & 0xC0) != 0x80;
  return width;
}

static const char *cell_text(buffer *cell, const weapon *row, weapon_field field) {
  buffer_clear(cell);
  return view_value(cell, row, field, VIEW_TEXT) ? buffer_string(cell) : "-";
}

/* False if no weapon has the field. */
static bool measure(table_column *column, const weapon_list *list, buffer *cell) {
  bool is_used = false;
  column->title =
      column->field == FIELD_EFFECTIVE_FIRING_RATE ? "shot_ms" : weapon_field_names[column->field];
  column->width = strlen(column->title);
  for (size_t i = 0; i < list->count; i++) {
    weapon_value value;
    if (!weapon_get(list->rows[i], column->field, &value)) continue;
    size_t width = width_of(cell_text(cell, list->rows[i], column->field));
    if (width > column->width && width <= WIDEST_COLUMN) column->width = width;
    column->is_number = !value.word;
    is_used = true;
  }
  return is_used;
}

/* The titles, if `row` is NULL. */
static void add_table_line(buffer *out, const table_column *columns, size_t count,
                           const weapon *row, buffer *cell) {
  for (size_t i = 0; i < count; i++) {
    const char *text = row ? cell_text(cell, row, columns[i].field) : columns[i].title;
    size_t width = width_of(text);
    int gap = width < columns[i].width ? (int)(columns[i].width - width) : 0;
    buffer_printf(out, "%*s%s", columns[i].is_number ? gap : 0, "", text);
    if (i + 1 < count) buffer_printf(out, "%*s", columns[i].is_number ? 2 : gap + 2, "");
  }
  buffer_char(out, '\n');
}

void view_table(buffer *out, const weapon_list *list) {
  table_column columns[COUNT(overview)];
  buffer cell = {0};
  size_t count = 0;
  for (size_t i = 0; i < COUNT(overview); i++) {
    columns[count] = (table_column){overview[i]};
    count += measure(&columns[count], list, &cell);
  }
  add_table_line(out, columns, count, NULL, &cell);
  for (size_t i = 0; i < list->count; i++)
    if (has(list->rows[i], FIELD_NAME)) add_table_line(out, columns, count, list->rows[i], &cell);
  out->failed |= cell.failed;
  buffer_free(&cell);
}

#define LABEL "  %-22s "

static void add_in_full(buffer *out, const weapon *row) {
  weapon_field fields[FIELD_COUNT];
  size_t count = list_fields(row, fields);
  for (size_t i = 0; i < count; i++) {
    if (fields[i] == FIELD_NAME) continue;
    buffer_printf(out, LABEL, weapon_field_names[fields[i]]);
    view_value(out, row, fields[i], VIEW_TEXT);
    if (fields[i] == FIELD_FLAGS && weapon_flags(row)) {
      buffer_printf(out, " (0x%" PRIX32 ") ", weapon_flags(row));
      add_flag_names(out, row, VIEW_TEXT);
    }
    buffer_char(out, '\n');
  }
  int delay, reload;
  if (weapon_timing(row, &delay, &reload))
    buffer_printf(out, LABEL "%d ms\n" LABEL "%d ms\n", "(one firing loop)", delay, "(a reload)",
                  reload);
}

void view_in_full(buffer *out, const weapon_list *list) {
  buffer key = {0};
  for (size_t i = 0; i < list->count; i++) {
    buffer_clear(&key);
    view_key(&key, list->rows[i]);
    if (i) buffer_char(out, '\n');
    view_word(out, buffer_string(&key), VIEW_TEXT);
    buffer_char(out, '\n');
    add_in_full(out, list->rows[i]);
  }
  out->failed |= key.failed;
  buffer_free(&key);
}

/* ---- For programs ---- */

static void add_json_rows(buffer *out, const weapon_list *list, bool wants_weapons) {
  bool is_first = true;
  for (size_t i = 0; i < list->count; i++) {
    const weapon *row = list->rows[i];
    if (has(row, FIELD_NAME) != wants_weapons) continue;
    weapon_field fields[FIELD_COUNT];
    size_t count = list_fields(row, fields);
    buffer_text(out, is_first ? "\n  {" : ",\n  {");
    for (size_t j = 0; j < count; j++) {
      buffer_printf(out, "%s\"%s\": ", j ? ", " : "", weapon_field_names[fields[j]]);
      view_value(out, row, fields[j], VIEW_JSON);
    }
    if (wants_weapons) buffer_text(out, ", \"flag_names\": [");
    add_flag_names(out, row, VIEW_JSON);
    buffer_text(out, wants_weapons ? "]}" : "}");
    is_first = false;
  }
  if (!is_first) buffer_char(out, '\n');
}

void view_json(buffer *out, const weapon_list *list) {
  buffer_printf(out, "{\"game\": \"%s\", \"weapons\": [", edition_name(list->edition));
  add_json_rows(out, list, true);
  buffer_text(out, "], \"aim\": [");
  add_json_rows(out, list, false);
  buffer_text(out, "]}\n");
}

void view_csv(buffer *out, const weapon_list *list) {
  weapon_field columns[FIELD_COUNT] = {FIELD_NAME, FIELD_TYPE}, fields[FIELD_COUNT];
  bool is_listed[FIELD_COUNT] = {[FIELD_NAME] = true, [FIELD_TYPE] = true};
  size_t count = 2;
  for (size_t i = 0; i < list->count; i++) {
    for (size_t j = 0, most = list_fields(list->rows[i], fields); j < most; j++) {
      if (!is_listed[fields[j]]) columns[count++] = fields[j];
      is_listed[fields[j]] = true;
    }
  }
  for (size_t j = 0; j < count; j++) buffer_printf(out, "%s,", weapon_field_names[columns[j]]);
  buffer_text(out, "flag_names\n");
  for (size_t i = 0; i < list->count; i++) {
    for (size_t j = 0; j < count; j++) {
      view_value(out, list->rows[i], columns[j], VIEW_CSV);
      buffer_char(out, ',');
    }
    add_flag_names(out, list->rows[i], VIEW_CSV);
    buffer_char(out, '\n');
  }
}
