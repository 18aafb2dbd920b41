#include "runtime/base/text.h"
#include "tests/c/suite.h"

#define SAVED(bytes) \
  { "file", bytes, sizeof(bytes) - 1 }

START_TEST(saved_text_is_decoded) {
  static const struct {
    dodo_file file;
    const char *text;
  } cases[] = {{{"file", NULL, 0}, ""},
               {SAVED("a\r\nb\rc\r\r\nd\n\re"), "a\nb\nc\nd\n\ne"},
               {SAVED("\xEF\xBB\xBFx\xA3"), "x\xA3"},
               {SAVED("\xFF\xFEx\0\xA3\0\r\0\n\0"), "x\xC2\xA3\n"},
               {SAVED("\xFE\xFF\x20\xAC\xD8\x3D\xDE\x80"), "\xE2\x82\xAC\xF0\x9F\x9A\x80"},
               {SAVED("\xFF\xFE\x3D\xD8x\0"), "\xEF\xBF\xBDx"},
               {SAVED("\xFF\xFEx\0\x3D\xD8"), "x\xEF\xBF\xBD"},
               {SAVED("x\0y\0"), "xy"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    buffer out = {0};
    dodo_error error;
    ASSERT_OK(text_decode(&cases[i].file, &out, &error), error);
    ck_assert_str_eq(buffer_string(&out), cases[i].text);
    buffer_free(&out);
  }
}

START_TEST(long_utf16_is_decoded_whole) {
  buffer saved = {0}, wanted = {0}, out = {0};
  dodo_error error;
  buffer_text(&saved, "\xFE\xFF");
  for (int i = 0; i < 5000; i++) {
    buffer_text(&saved, "\x20\xAC\xD8\x3D\xDE\x80");
    buffer_text(&wanted, "\xE2\x82\xAC\xF0\x9F\x9A\x80");
  }
  ASSERT_OK(text_decode(&(dodo_file){"file", saved.bytes, saved.size}, &out, &error), error);
  ck_assert(!strcmp(buffer_string(&out), buffer_string(&wanted)));
  buffer_free(&saved);
  buffer_free(&wanted);
  buffer_free(&out);
}

START_TEST(binary_files_are_refused) {
  static const dodo_file files[] = {SAVED("abc\0"), SAVED("\0\0\0\0"),
                                    SAVED("\xFF\xFE\0\0x\0\0\0")};
  for (size_t i = 0; i < COUNT(files); i++) {
    buffer out = {0};
    dodo_error error;
    ck_assert(!text_decode(&files[i], &out, &error));
    ASSERT_HAS(error.message, "file: not a text file");
    buffer_free(&out);
  }
}

SUITE(saved_text_is_decoded, long_utf16_is_decoded_whole, binary_files_are_refused)
