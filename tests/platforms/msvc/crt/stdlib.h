/* As much of Microsoft's stdlib.h as Espy uses, and the macros that it puts in a C program's way. */
#pragma once

#include <stddef.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

void *realloc(void *block, size_t size);
void free(void *block);
