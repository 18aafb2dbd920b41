#include "runtime/base/base.h"

/* Each has its spellings in UTF-8 and then, where it has one, in Windows-1252. */
static const struct {
  const char *spellings[8], *explanation;
} characters[] = {{{"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\x93", "\x94", "\x84"},
                   "a curly quote; type a straight \" instead"},
                  {{"\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9A", "\x91", "\x92", "\x82"},
                   "a curly quote; type a straight ' instead"},
                  {{"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x87", "\xA0"},
                   "a no-break space; type an ordinary space instead"},
                  {{"\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x89", "\xE3\x80\x80"},
                   "a typographic space; type an ordinary space instead"},
                  {{"\xE2\x80\x8B", "\xEF\xBB\xBF"}, "an invisible zero-width space; delete it"},
                  {{"\xE2\x80\x93", "\xE2\x80\x94", "\xE2\x88\x92", "\x96", "\x97"},
                   "a typographic dash; type - or -- instead"},
                  {{"\xE2\x80\xA6", "\x85"}, "an ellipsis; type three dots instead"}};

const char *pasted_character(const char *text, size_t size) {
  for (size_t i = 0; i < COUNT(characters); i++)
    for (const char *const *spelling = characters[i].spellings; *spelling; spelling++)
      if (strlen(*spelling) <= size && memcmp(text, *spelling, strlen(*spelling)) == 0)
        return characters[i].explanation;
  return NULL;
}
