#include "bindings/text/escape.h"
#include "tests/c/suite.h"

#define BAD "\xEF\xBF\xBD"
#define EXPECT(in, text, wanted) expect(in, text, sizeof(text) - 1, wanted)

static void expect(text_format in, const char *text, size_t size, const char *wanted) {
  buffer out = {0};
  escape_bytes(&out, in, text, size);
  ck_assert_str_eq(buffer_string(&out), wanted);
  buffer_free(&out);
}

START_TEST(valid_utf8_stays) {
  EXPECT(FOR_LINE, "\xC2\xA3 \xE2\x82\xAC \xF0\x9F\x9B\xA9",
         "\xC2\xA3 \xE2\x82\xAC \xF0\x9F\x9B\xA9");
}

START_TEST(invalid_utf8_is_replaced) {
  EXPECT(FOR_LINE, "\xA3", BAD);
  EXPECT(FOR_LINE, "\xE2\x82", BAD BAD);                 /* cut off */
  EXPECT(FOR_LINE, "\xE2zz", BAD "zz");                  /* not continued */
  EXPECT(FOR_LINE, "\xC0\xBC", BAD BAD);                 /* overlong */
  EXPECT(FOR_LINE, "\xED\xA0\x80", BAD BAD BAD);         /* a surrogate */
  EXPECT(FOR_LINE, "\xF4\x90\x80\x80", BAD BAD BAD BAD); /* past U+10FFFF */
}

START_TEST(lines_spell_out_controls) {
  EXPECT(FOR_LINE, "a\n\t\0\x1B\xC2\x9B", "a\\n\\t\\x00\\x1B\\x9B");
  EXPECT(FOR_TERMINAL, "a\n\t\r\x1B", "a\n\t\\r\\x1B");
}

START_TEST(json_cannot_end_a_script_element) {
  EXPECT(FOR_JSON, "</script>\"\\\n\0\xE2\x80\xA8", "\"\\u003c/script>\\\"\\\\\\n\\u0000\\u2028\"");
}

START_TEST(xml_has_only_characters_that_it_allows) {
  EXPECT(FOR_XML, "<a b='\"'>&\n", "&lt;a b=&#39;&quot;&#39;&gt;&amp;&#10;");
  EXPECT(FOR_XML, "\1\xEF\xBF\xBF", "\\x01&#65533;");
}

START_TEST(csv_is_never_a_formula) {
  EXPECT(FOR_CSV, "plain", "plain");
  EXPECT(FOR_CSV, "=1+1", "'=1+1");
  EXPECT(FOR_CSV, "@a,\"b\"\n", "\"'@a,\"\"b\"\"\n\"");
  EXPECT(FOR_CSV, "", "");
}

SUITE(valid_utf8_stays, invalid_utf8_is_replaced, lines_spell_out_controls,
      json_cannot_end_a_script_element, xml_has_only_characters_that_it_allows,
      csv_is_never_a_formula)
