#include "bindings/text/escape.h"
#include "tests/c/suite.h"

#define BAD "\xEF\xBF\xBD"
#define EXPECT(escaper, text, wanted) expect(escaper, text, sizeof(text) - 1, wanted)

static void expect(void escaper(buffer *, const char *, size_t), const char *text, size_t size,
                   const char *wanted) {
  buffer out = {0};
  escaper(&out, text, size);
  ck_assert_str_eq(buffer_string(&out), wanted);
  buffer_free(&out);
}

START_TEST(valid_utf8_stays) {
  EXPECT(escape_line, "\xC2\xA3 \xE2\x82\xAC \xF0\x9F\x9B\xA9",
         "\xC2\xA3 \xE2\x82\xAC \xF0\x9F\x9B\xA9");
}

START_TEST(invalid_utf8_is_replaced) {
  EXPECT(escape_line, "\xA3", BAD);
  EXPECT(escape_line, "\xE2\x82", BAD BAD);                 /* cut off */
  EXPECT(escape_line, "\xE2zz", BAD "zz");                  /* not continued */
  EXPECT(escape_line, "\xC0\xBC", BAD BAD);                 /* overlong */
  EXPECT(escape_line, "\xED\xA0\x80", BAD BAD BAD);         /* a surrogate */
  EXPECT(escape_line, "\xF4\x90\x80\x80", BAD BAD BAD BAD); /* past U+10FFFF */
}

START_TEST(lines_spell_out_controls) {
  EXPECT(escape_line, "a\n\t\0\x1B\xC2\x9B", "a\\n\\t\\x00\\x1B\\x9B");
}

START_TEST(json_cannot_end_a_script_element) {
  EXPECT(escape_json, "</script>\"\\\n\0\xE2\x80\xA8",
         "\"\\u003c/script>\\\"\\\\\\n\\u0000\\u2028\"");
}

START_TEST(xml_has_only_characters_that_it_allows) {
  EXPECT(escape_xml, "<a b='\"'>&\n", "&lt;a b=&#39;&quot;&#39;&gt;&amp;&#10;");
  EXPECT(escape_xml, "\1\xEF\xBF\xBF", "\\x01&#65533;");
}

START_TEST(csv_is_never_a_formula) {
  EXPECT(escape_csv, "plain", "plain");
  EXPECT(escape_csv, "=1+1", "'=1+1");
  EXPECT(escape_csv, "@a,\"b\"\n", "\"'@a,\"\"b\"\"\n\"");
  EXPECT(escape_csv, "", "");
}

SUITE(valid_utf8_stays, invalid_utf8_is_replaced, lines_spell_out_controls,
      json_cannot_end_a_script_element, xml_has_only_characters_that_it_allows,
      csv_is_never_a_formula)
