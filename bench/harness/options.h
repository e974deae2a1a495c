/* What the command line asked for. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "clock.h"
#include <stdbool.h>
#include <stdint.h>

#define MAX_SIZES 8
#define MAX_RUNS 99

typedef struct options {
    int sizes[MAX_SIZES + 1]; /* ends with 0 */
    uint64_t seed;
    int steps;
    int runs;   /* processes */
    bool alone; /* time Espy's case and nothing beside it */
    bool other; /* time Espy's case beside another build of Espy, and nothing else */
    bool cpu_time;
    const char *out;      /* a folder, or NULL */
    const char *left_out; /* the section's cases that were not asked for, with spaces between */
} options;

/* Was this case asked for? */
bool wanted(const options *o, const char *name);

static inline double seconds_now(const options *o) { return o->cpu_time ? thread_seconds() : wall_seconds(); }

#endif
