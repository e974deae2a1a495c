/* Checks on Espy's own invariants. They exist only in test builds, which define ESPY_CHECKED: a game's never aborts. */
#ifndef ESPY_BASE_ASSERT_H
#define ESPY_BASE_ASSERT_H

#ifdef ESPY_CHECKED
#include <stdio.h>
#include <stdlib.h>

_Noreturn static inline void espy_assertion_failed(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: Espy's invariant is broken: %s\n", file, line, condition);
    abort();
}

#define ESPY_ASSERT(condition) ((condition) ? (void)0 : espy_assertion_failed(__FILE__, __LINE__, #condition))
#else
/* The condition is compiled, so that it cannot rot, but never run. */
#define ESPY_ASSERT(condition) ((void)sizeof(!(condition))) /* NOLINT(bugprone-sizeof-expression) */
#endif

#endif
