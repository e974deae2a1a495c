/* The benchmark stops at the first failure, so that no figure comes from work that was not done. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <espy/espy.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

__attribute__((noreturn, format(printf, 1, 2))) static inline void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("\nespy_bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static inline void must(espy_status status)
{
    if (status != ESPY_OK) fail("%s", espy_status_message(status));
}

static inline void *allocated(void *block)
{
    if (!block) fail("out of memory");
    return block;
}

static inline int fewer(int a, int b) { return a < b ? a : b; }

/* A zeroed array. */
#define NEW(type, count) ((type *)allocated(calloc((size_t)(count) + 1, sizeof(type))))

#endif
