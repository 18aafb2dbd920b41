/* Characters that word processors and web pages put where source code needs plain ones. */
#ifndef DODO_BASE_PASTED_H
#define DODO_BASE_PASTED_H

#include "runtime/base/error.h"

/* If the text starts with one, in UTF-8 or Windows-1252, names it and says what to type in its
 * place: "a curly quote; type a straight \" instead". Otherwise NULL. */
const char *pasted_character(const char *text, size_t size);

#endif
