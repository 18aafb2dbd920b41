#include "runtime/base/base.h"

static bool digit_at(const char *at, const char *end) {
  return at < end && is_digit(*at);
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
  *negative = at < end && *at == '-';
  return at + (*negative || (at < end && *at == '+'));
}

/* Appends the digits to `whole`, which wraps round if there are very many. */
static const char *read_digits(const char *at, const char *end, uint64_t *whole) {
  for (; digit_at(at, end); at++) *whole = *whole * 10 + (uint64_t)(*at - '0');
  return at;
}

static const char *read_exponent(const char *start, const char *end, int64_t *sum) {
  if (start == end || (*start != 'e' && *start != 'E')) return start;
  bool negative;
  const char *at = read_sign(start + 1, end, &negative);
  if (!digit_at(at, end)) return start;
  int64_t exponent = 0;
  for (; digit_at(at, end); at++)
    if (exponent < 100000000) exponent = exponent * 10 + (*at - '0');
  *sum += negative ? -exponent : exponent;
  return at;
}

/* The digits from `at` to `end`, times ten to the exponent. Those past the 40th cannot change a
 * float. Without the decimal point, the text means the same to strtod in every locale. */
static double long_value(const char *at, const char *end, int64_t exponent) {
  char digits[64] = "0";
  size_t count = 0;
  for (; at < end; at++) {
    if (*at == '.' || (*at == '0' && !count)) continue;
    if (count < 40)
      digits[++count] = *at;
    else
      exponent++;
  }
  snprintf(digits + count + 1, sizeof digits - count - 1, "e%lld", (long long)exponent);
  return strtod(digits, NULL);
}

size_t number_parse(const char *text, size_t size, double *value) {
  enum { EXACT = 15 }; /* so many digits are exact as a double, so one operation rounds once */
  static const double tens[EXACT + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const char *end = text + size;
  bool negative;
  uint64_t whole = 0;
  const char *start = read_sign(text, end, &negative), *point = read_digits(start, end, &whole);
  const char *stop = point < end && *point == '.' ? read_digits(point + 1, end, &whole) : point;
  int64_t exponent = stop > point ? point + 1 - stop : 0, count = point - start - exponent;
  if (!count) return 0;
  const char *after = read_exponent(stop, end, &exponent);
  if (count > EXACT || llabs(exponent) > EXACT)
    *value = long_value(start, stop, exponent);
  else
    *value = exponent < 0 ? (double)whole / tens[-exponent] : (double)whole * tens[exponent];
  if (negative) *value = -*value;
  return (size_t)(after - text);
}

/* printf's digits, with a point in place of whatever the locale has. */
static number_text print(double value, int decimals, bool scientific) {
  number_text out = {""};
  if (!isfinite(value)) {
    snprintf(out.text, sizeof out.text, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    return out;
  }
  char raw[sizeof out.text];
  snprintf(raw, sizeof raw, scientific ? "%.*e" : "%.*f", decimals, value);
  size_t size = 0;
  for (const char *at = raw; *at; at++) {
    if (strchr("0123456789+-e", *at))
      out.text[size++] = *at;
    else if (size && out.text[size - 1] != '.')
      out.text[size++] = '.';
  }
  return out;
}

number_text number_fixed(double value, int decimals) {
  number_text out = print(value, decimals, fabs(value) >= 1e20);
  bool all_zero = !out.text[strspn(out.text, "-0.")];
  return all_zero ? print(0, decimals, false) : out;
}

/* The fewest decimals in scientific notation that read back as the same single. */
static int shortest(float value, double *wide) {
  for (int decimals = 0;; decimals++) {
    number_text tried = print(value, decimals, true);
    number_parse(tried.text, strlen(tried.text), wide);
    if ((float)*wide == value || decimals == 8) return decimals;
  }
}

number_text number_shortest(float value) {
  if (!isfinite(value)) return print(value, 0, false);
  double wide = 0;
  int decimals = shortest(value, &wide);
  number_text scientific = print(wide, decimals, true);
  const char *mark = strchr(scientific.text, 'e');
  int exponent = mark ? (int)strtol(mark + 1, NULL, 10) : 0;
  if (exponent < -6 || exponent > 15) return scientific;
  return print(wide, decimals > exponent ? decimals - exponent : 0, false);
}

double number_widen(float value) {
  double wide = value;
  bool small_whole = fabsf(value) < 1e7F && value == (float)(int32_t)value;
  if (isfinite(value) && !small_whole) shortest(value, &wide);
  return wide;
}

bool parse_digits(const char *text, size_t size, unsigned base, uint32_t *value) {
  static const char digits[] = "0123456789abcdef";
  uint64_t total = 0;
  for (size_t i = 0; i < size; i++) {
    const char *digit = memchr(digits, name_lower(text[i]), base);
    if (!digit) return false;
    total = total * base + (uint64_t)(digit - digits);
    if (total > UINT32_MAX) return false;
  }
  *value = (uint32_t)total;
  return size > 0;
}
