#include "runtime/data/game_text.h"

#include "runtime/data/search.h"

enum { KEY_SIZE = 8, CHUNK_HEADER = 8, ENTRY_SIZE = 12, FIRST_OF_FONT = 128 };

/* From 128 on, the codes are those of the games' font. Each of these letters has two bytes. */
static void add_character(buffer *out, unsigned code) {
  static const char font[] = "ÀÁÂÄÆÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜßàáâäæçèéêëìíîïòóôöùúûüÑñ¿";
  if (code < FIRST_OF_FONT)
    buffer_char(out, (char)code);
  else if (code - FIRST_OF_FONT < sizeof font / 2)
    buffer_add(out, font + (size_t)2 * (code - FIRST_OF_FONT), 2);
  else
    buffer_text(out, "\xEF\xBF\xBD");
}

/* ---- .gxt ---- */

static bool refuse_gxt(const dodo_file *file, size_t at, const char *wanted, dodo_error *error) {
  return FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                 "expected %s at byte %zu: this is no .gxt file of GTA III or Vice City, or it is "
                 "cut off",
                 wanted, at);
}

/* A chunk is four letters, a size and its content. This moves `at` past it. */
static bool read_chunk(const dodo_file *file, size_t *at, const char *letters, dodo_file *content,
                       dodo_error *error) {
  const uint8_t *bytes = file->bytes;
  if (*at > file->size || file->size - *at < CHUNK_HEADER || memcmp(bytes + *at, letters, 4) != 0 ||
      read_u32(bytes + *at + 4) > file->size - *at - CHUNK_HEADER)
    return refuse_gxt(file, *at, letters, error);
  *content = (dodo_file){letters, bytes + *at + CHUNK_HEADER, read_u32(bytes + *at + 4)};
  *at += CHUNK_HEADER + content->size;
  return true;
}

/* `table` is NULL for the main one. Entries may share their texts, and tables their entries, so
 * the result is limited as well as the file. */
static bool read_table(const dodo_file *file, size_t at, const char *table, game_texts *texts,
                       dodo_error *error) {
  dodo_file keys, data;
  if (!read_chunk(file, &at, "TKEY", &keys, error) || !read_chunk(file, &at, "TDAT", &data, error))
    return false;
  const uint8_t *characters = data.bytes;
  for (size_t i = 0; i < keys.size / ENTRY_SIZE; i++) {
    const char *entry = (const char *)keys.bytes + i * ENTRY_SIZE;
    uint32_t start = (uint32_t)texts->store.size;
    size_t from = read_u32((const uint8_t *)entry);
    if (from >= data.size) return refuse_gxt(file, at - data.size + from, "a text", error);
    if (start > MAX_FILE_SIZE)
      return FAIL_AT(error, file->name, 0, DODO_BAD_DATA, "its texts are over the limit of 16 MB");
    for (; from + 1 < data.size && read_u16(characters + from); from += 2)
      add_character(&texts->store, read_u16(characters + from));
    buffer_char(&texts->store, 0);
    char name[3 * KEY_SIZE];
    snprintf(name, sizeof name, "%.8s %.8s", table ? table : "", entry + 4);
    if (!buffer_ok(&texts->store, error) ||
        !name_map_set(table ? &texts->missions : &texts->gxt, name + strcspn(name, " ") + 1, start,
                      error) ||
        (table && !name_map_set(&texts->missions, name, start, error)))
      return false;
  }
  return true;
}

/* GTA III's file is one table. Vice City's opens with a list of them, in which the main one comes
 * first. Each of the others starts by repeating its name. */
static bool read_gxt(const dodo_file *file, game_texts *texts, dodo_error *error) {
  name_map_free(&texts->gxt);
  name_map_free(&texts->missions);
  texts->gxt.keeps_case = texts->missions.keeps_case = true;
  if (file->size < 4 || memcmp(file->bytes, "TABL", 4) != 0)
    return read_table(file, 0, NULL, texts, error);
  size_t at = 0;
  dodo_file list;
  bool ok = read_chunk(file, &at, "TABL", &list, error);
  for (size_t i = 0; ok && i < list.size / ENTRY_SIZE; i++) {
    const uint8_t *entry = (const uint8_t *)list.bytes + i * ENTRY_SIZE;
    ok = read_table(file, (size_t)read_u32(entry + KEY_SIZE) + (i ? KEY_SIZE : 0),
                    i ? (const char *)entry : NULL, texts, error);
  }
  return ok;
}

/* ---- .fxt ---- */

/* A line is a key, blanks and a text. Its bytes are the font's codes, but a letter that an editor
 * has saved as UTF-8 is kept as its author meant it. */
static bool read_fxt_line(const char *at, game_texts *texts, dodo_error *error) {
  at += strspn(at, " \t");
  /* A key is ASCII, so it also ends at a no-break space that was pasted after it. */
  size_t size = strcspn(at, " \t\n\xC2\xA0");
  char key[KEY_SIZE];
  snprintf(key, sizeof key, "%.*s", (int)(size < KEY_SIZE ? size : KEY_SIZE - 1), at);
  at += size + (at[size] == '\xC2' && at[size + 1] == '\xA0' ? 2 : at[size] == '\xA0');
  at += strspn(at, " \t");
  if (*key == '#' || *key == ';' || !*at || *at == '\n') return true;
  uint32_t start = (uint32_t)texts->store.size;
  for (at += strncmp(at, "\\$", 2) ? 0 : 2; *at && *at != '\n'; at += size) {
    size = 1;
    while ((uint8_t)*at >= 0xC2 && ((uint8_t)at[size] & 0xC0) == 0x80) size++;
    if (size > 1)
      buffer_add(&texts->store, at, size);
    else
      add_character(&texts->store, (uint8_t)*at);
  }
  buffer_char(&texts->store, 0);
  return buffer_ok(&texts->store, error) && name_map_set(&texts->fxt, key, start, error);
}

bool texts_read(const dodo_file *file, game_texts *texts, dodo_error *error) {
  if (name_ends_with(file->name, ".gxt")) return read_gxt(file, texts, error);
  buffer text = {0};
  bool ok = text_decode(file, &text, error);
  for (size_t at = 0; ok && at < text.size; at += strcspn(text.bytes + at, "\n") + 1)
    ok = read_fxt_line(text.bytes + at, texts, error);
  buffer_free(&text);
  return ok;
}

/* ---- Finding the files ---- */

bool is_text_file(const char *path) {
  return name_ends_with(path, ".fxt") || name_equal(file_base_name(path), "american.gxt");
}

/* A game keeps its texts beside its data folder, which may be the one that was named. */
bool texts_walk(const char *folder, const folder_visitor *visitor, dodo_error *error) {
  static const char *const places[] = {
      "../TEXT", "../CLEO/CLEO_TEXT", "TEXT", "CLEO_TEXT", "CLEO/CLEO_TEXT", "data", ""};
  bool is_data = name_equal(file_base_name(folder), "data") || name_ends_with(folder, "data/");
  for (size_t i = is_data ? 0 : 2; i < COUNT(places); i++)
    if (!search_walk_inside(folder, places[i], visitor, error)) return false;
  return true;
}

/* A file or folder that cannot be read is a warning. */
static bool tolerate(bool ok, game_texts *texts, const char *path, const dodo_error *error) {
  if (!ok) diagnose(&texts->refused, path, 0, false, "bad-text-file", "%s", error_cause(error));
  return can_go_on(ok, error);
}

static bool load_path(void *texts, const char *path, entry_kind kind, dodo_error *error) {
  if (kind != ENTRY_FILE || !is_text_file(path)) return true;
  found_file source = {0};
  bool ok = found_file_read(&source, path, error) && texts_read(&source.file, texts, error);
  found_file_free(&source);
  return tolerate(ok, texts, path, error);
}

/* The last definition of a key wins, so what has the most weight is read last. */
bool texts_load(const dodo_options *where, game_texts *texts, dodo_error *error) {
  folder_visitor visitor = {load_path, texts, .is_shallow = true};
  bool ok = true;
  for (size_t i = where->data_count; ok && i-- > 0;)
    if (strcmp(where->data[i], DODO_SAMPLE) != 0)
      ok = tolerate(texts_walk(where->data[i], &visitor, error), texts, where->data[i], error);
  for (size_t i = 0; ok && i < where->file_count; i++)
    if (is_text_file(where->files[i].name))
      ok = tolerate(texts_read(&where->files[i], texts, error), texts, where->files[i].name, error);
  return ok;
}

void texts_free(game_texts *texts) {
  name_map_free(&texts->fxt);
  name_map_free(&texts->gxt);
  name_map_free(&texts->missions);
  buffer_free(&texts->store);
  diagnostics_free(&texts->refused);
}

/* ---- Looking up ---- */

const char *texts_find(const game_texts *texts, const char *table, const char *key) {
  const name_entry *found = name_map_find(&texts->fxt, key);
  if (!found) found = name_map_find(&texts->gxt, key);
  if (!found)
    found = name_map_find(&texts->missions,
                          phrase_of("%.8s%s%.9s", table, *table ? " " : "", key).text);
  return found ? texts->store.bytes + found->value : NULL;
}

/* Between tildes, 1 is the next number, a is the inner text, n a new line, and any other letter
 * a colour. An arrow or a longer word names a control, whose key the player would be shown. */
static void add_plain(buffer *out, const char *at, const dodo_text *shown, const char *inner) {
  for (int used = 0; *at; at++) {
    const char *end = *at == '~' ? strchr(at + 1, '~') : NULL;
    if (!end)
      buffer_char(out, *at);
    else if (end - at > 2 || at[1] == '<' || at[1] == '>')
      buffer_printf(out, "[%.*s]", (int)(end - at - 1), at + 1);
    else if (at[1] == 'n')
      buffer_char(out, ' ');
    else if (at[1] == '1' && used < shown->number_count)
      buffer_printf(out, "%d", (int)shown->numbers[used++]);
    else if (at[1] == '1' || at[1] == 'a')
      buffer_text(out, at[1] == 'a' && inner ? inner : "?");
    if (end) at = end;
  }
}

bool texts_show(const game_texts *texts, const char *table, const dodo_text *shown, buffer *out) {
  const char *text = texts_find(texts, table, shown->key);
  const char *inner = *shown->inner ? texts_find(texts, table, shown->inner) : NULL;
  buffer plain = {0};
  if (inner) add_plain(&plain, inner, shown, NULL);
  if (text) add_plain(out, text, shown, inner ? buffer_string(&plain) : NULL);
  out->failed |= plain.failed;
  buffer_free(&plain);
  return text;
}
