/* The two clocks, in seconds. */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double wall_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }

/* Stands still while the thread waits for a core. */
static inline double thread_seconds(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

#endif
