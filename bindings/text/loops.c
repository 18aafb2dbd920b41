#include "bindings/text/loops.h"
#include "bindings/text/trace.h"

enum {
  MAX_GAP_MS = 2100,    /* a series ends after a longer pause */
  FOLD_SAME = 3,        /* this many equal lines are folded */
  FOLD_VARYING = 10,    /* and this many whose values change */
  STEADY = 40,          /* after this many equal lines, another value gets a line of its own */
  FIRST_STRETCH = 1000, /* a series whose values change ends here; the next is twice as long */
  MAX_OPEN = 256,       /* series with one key */
  MAX_TEXTS = 16 << 20, /* past this many bytes, folded lines are summed but not kept */
  CHECKSUM_DIGITS = 16
};

/* Lines that probably come from one instruction in a loop. Series are numbered from 1. */
typedef struct loop_series {
  uint32_t older; /* the next series with this key that may still grow, or 0 */
  uint32_t count, stretch;
  uint32_t repeats; /* how many of the latest lines are equal */
  /* Of the lines' hashes, and of each times its number. A change to one line changes the second
   * sum by the line's number times the change in the first, which tells the number. */
  uint32_t sum, weighted_sum;
  int64_t last_time;
  buffer last;
  bool is_full;
} loop_series;

typedef struct loop_line {
  int64_t time;
  size_t text;
  uint32_t series, number; /* its number in that series, from 1 */
} loop_line;

/* ---- Folding ---- */

static bool is_folded(const loop_series *it) {
  return it->count >= (it->repeats < it->count ? FOLD_VARYING : FOLD_SAME);
}

/* Prefers a series that ends with the same text, and then the oldest that has had no line in this
 * frame. Takes those that have ended out of the chain. */
static loop_series *find_series(loop_list *list, uint32_t *link, const char *text) {
  loop_series *best = NULL;
  for (int open = 0; *link;) {
    loop_series *it = &list->series.items[*link - 1];
    if (it->is_full || llabs(list->time - it->last_time) > MAX_GAP_MS) {
      *link = it->older;
      continue;
    }
    if (strcmp(buffer_string(&it->last), text) == 0) return it;
    if (it->last_time != list->time && it->repeats < STEADY) best = it;
    if (++open == MAX_OPEN) return best ? best : it;
    link = &it->older;
  }
  return best;
}

static loop_series *series_for(loop_list *list, uint32_t *newest, const char *text) {
  loop_series *found = find_series(list, newest, text);
  if (found && (found->count < found->stretch || found->repeats >= STEADY)) return found;
  if (found) found->is_full = true;
  loop_series next = {*newest, .stretch = found ? 2 * found->stretch : FIRST_STRETCH};
  if (!APPEND(list->series, next)) return NULL;
  *newest = (uint32_t)list->series.count;
  return &list->series.items[*newest - 1];
}

/* Stored checksums depend on this, so it cannot change. */
static uint32_t hash_line(const loop_list *list, const char *text) {
  uint64_t hash = hash_add(hash_add(HASH_START, (uint64_t)list->time), list->place);
  for (; *text; text++) hash = hash_add(hash, (uint8_t)*text);
  return (uint32_t)((hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U >> 32);
}

void loops_add(loop_list *list, int64_t time, const char *key, const char *text) {
  list->place = time == list->time ? list->place + 1 : 0;
  list->time = time;
  list->newest.keeps_case = true;
  dodo_error error;
  bool has_key = name_map_find(&list->newest, key) || name_map_set(&list->newest, key, 0, &error);
  loop_series *it =
      has_key ? series_for(list, &name_map_find(&list->newest, key)->value, text) : NULL;
  list->failed |= !it;
  if (!it) return;
  uint32_t hash = hash_line(list, text);
  it->sum += hash;
  it->weighted_sum += hash * ++it->count;
  it->repeats = strcmp(buffer_string(&it->last), text) == 0 ? it->repeats + 1 : 1;
  it->last_time = time;
  buffer_clear(&it->last);
  buffer_text(&it->last, text);
  list->failed |= it->last.failed;
  if (it->count >= FOLD_VARYING && list->texts.size >= MAX_TEXTS) return;
  loop_line line = {time, list->texts.size, (uint32_t)(it - list->series.items) + 1, it->count};
  buffer_add(&list->texts, text, strlen(text) + 1);
  list->failed |= list->texts.failed || !APPEND(list->lines, line);
}

void loops_free(loop_list *list) {
  for (size_t i = 0; i < list->series.count; i++) buffer_free(&list->series.items[i].last);
  free(list->series.items);
  free(list->lines.items);
  name_map_free(&list->newest);
  buffer_free(&list->texts);
}

/* ---- Writing ---- */

static bool is_written(const loop_list *list, const loop_line *line) {
  return line->number == 1 || !is_folded(&list->series.items[line->series - 1]);
}

static void add_line(const loop_list *list, const loop_line *line, buffer *out) {
  buffer_printf(out, TRACE_TIME, line->time);
  buffer_text(out, list->texts.bytes + line->text);
}

/* Adds the last line of a series, from the first word in which it differs from the first line. */
static void add_last(const char *first, const char *last, buffer *out) {
  size_t word = 0;
  for (size_t at = 0; last[at] == first[at]; at++) {
    if (!last[at]) return;
    if (last[at] == ' ') word = at + 1;
  }
  buffer_printf(out, " ... %s", last + word);
}

void loops_write(const loop_list *list, buffer *out) {
  for (size_t i = 0; i < list->lines.count; i++) {
    const loop_line *line = &list->lines.items[i];
    const loop_series *it = &list->series.items[line->series - 1];
    if (!is_written(list, line)) continue;
    add_line(list, line, out);
    if (is_folded(it)) {
      add_last(list->texts.bytes + line->text, buffer_string(&it->last), out);
      buffer_printf(out, "  (%" PRIu32 " times until %" PRId64 " ms) #%08" PRIx32 "%08" PRIx32,
                    it->count, it->last_time, it->sum, it->weighted_sum);
    }
    buffer_char(out, '\n');
  }
  out->failed |= list->failed;
}

/* ---- Checksums ---- */

size_t loops_checksum_size(const char *line, size_t size) {
  size_t wanted = strlen(" #") + CHECKSUM_DIGITS;
  return size > wanted && strncmp(line + size - wanted - 1, ") #", 3) == 0 ? wanted : 0;
}

bool loops_find_change(const loop_list *list, size_t index, const char *other_end, buffer *out) {
  const loop_line *line = list->lines.items;
  while (!is_written(list, line) || index--) line++;
  uint32_t series = line->series;
  const loop_series *it = &list->series.items[series - 1];
  uint64_t other = strtoull(other_end - CHECKSUM_DIGITS, NULL, 16);
  uint32_t change = it->sum - (uint32_t)(other >> 32);
  for (; change && line < list->lines.items + list->lines.count; line++) {
    if (line->series != series || change * line->number != it->weighted_sum - (uint32_t)other)
      continue;
    add_line(list, line, out);
    return true;
  }
  return false;
}
