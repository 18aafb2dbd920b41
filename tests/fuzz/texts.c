/* Any bytes are read or refused, as a .gxt and as a .fxt file, and each key then has a text. */
// seeds: tests/fuzz/seeds/texts
#include "runtime/data/game_text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  game_texts texts = {0};
  dodo_error error;
  buffer out = {0};
  texts_read(&(dodo_file){"american.gxt", bytes, size}, &texts, &error);
  texts_read(&(dodo_file){"fuzz.fxt", bytes, size}, &texts, &error);
  for (size_t i = 0; i < 2; i++) {
    const name_map *keys = i ? &texts.fxt : &texts.gxt;
    for (size_t at = 0; at < keys->count; at++) {
      dodo_text shown = {.number_count = 1};
      SET_TEXT(shown.key, keys->entries[at].name);
      SET_TEXT(shown.inner, keys->entries[0].name);
      buffer_clear(&out);
      if (!texts_show(&texts, "", &shown, &out)) abort();
    }
  }
  buffer_free(&out);
  texts_free(&texts);
  return 0;
}
