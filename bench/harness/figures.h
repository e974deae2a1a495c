/* What the sections measure. A section runs in several processes, one after another, since a process keeps whatever
 * luck it has with the cache. Each records the same figures in the same order, and each figure's median is reported. */
#ifndef BENCH_FIGURES_H
#define BENCH_FIGURES_H

#include "options.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef enum quantity { SECONDS, RATIO, SHARE, AMOUNT } quantity;
typedef enum bound { NO_TARGET, AT_LEAST, AT_MOST } bound;

typedef struct target {
    bound kind;
    double goal;
} target;

static inline target at_least(double goal) { return (target){AT_LEAST, goal}; }
static inline target at_most(double goal) { return (target){AT_MOST, goal}; }

/* One cell of a section's table. */
typedef struct figure {
    char row[128], column[64];
    quantity unit;
    target aim;
    int runs;
    double values[MAX_RUNS]; /* one from each process; in order once they are all in */
} figure;

typedef struct figure_list {
    const figure *items;
    int count;
} figure_list;

typedef void section_fn(const options *o);

/* Runs a section `o->runs` times. The figures last until the next call. */
figure_list gather_figures(section_fn *section, const options *o);

double figure_median(const figure *f);

/* Names the row of the figures that follow: its first cells, with " | " between. */
PRINTF_LIKE(1) void begin_row(const char *format, ...);
const char *current_row(void);

void record(const char *column, quantity unit, double value);
void record_with_target(const char *column, quantity unit, double value, target aim);

/* In seconds. */
typedef struct timing {
    double median, mean, second_slowest;
} timing;

/* Sorts the samples. */
timing summarise(double *samples, int count);

#endif
