/* Numbers to and from text and bytes, the same in every locale and on every platform. */
#ifndef DODO_BASE_NUMBER_H
#define DODO_BASE_NUMBER_H

#include "runtime/base/error.h"

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/* The games' files store a number with its low byte first. */
static inline uint16_t read_u16(const uint8_t *bytes) {
  return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t read_u32(const uint8_t *bytes) {
  return read_u16(bytes) | (uint32_t)read_u16(bytes + 2) << 16;
}

/* Digits alone, in base 10 or 16, up to 32 bits. */
bool parse_digits(const char *text, size_t size, unsigned base, uint32_t *value);

/* Reads the longest decimal number (sign, fraction, exponent) at the start of the text, and
 * returns how many bytes it took: 0 if there is none. One too large reads as an infinity. */
size_t number_parse(const char *text, size_t size, double *value);

/* Returned by value, so that `number_fixed(x, 2).text` can be an argument of printf. */
typedef struct {
  char text[48];
} number_text;

number_text number_fixed(double value, int decimals); /* never "-0.00" */
number_text number_shortest(float value);             /* "0.075", "30", "1e+20", "inf", "nan" */
double number_widen(float value);                     /* 0.075f gives 0.075, not 0.07500000298 */

#endif
