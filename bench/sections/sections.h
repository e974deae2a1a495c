/* Each section fills one table, for the sizes and cases in the options. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "harness/report.h"
#include "harness/support.h"

typedef void section_fn(const options *o);

section_fn bench_crowds, bench_small, bench_dungeon, bench_sse2;
section_fn bench_million, bench_threads, bench_memory, bench_single_calls, bench_single_file;
section_fn bench_cliffs, bench_still;
section_fn bench_queries, bench_regions, bench_edges;
section_fn bench_copy, bench_calls, bench_command;

#define ESPY_RUNNER .name = "Espy", .contender = &espy_events_contender

/* Calls `measure` for each size and each wanted crowd up to `last`. */
static inline void for_each_crowd(const options *o, crowd_kind last, void measure(const options *, crowd_kind, int))
{
    for (const int *size = o->sizes; *size; size++)
        for (crowd_kind kind = BATTLE; kind <= last; kind++)
            if (wanted(o, crowd_name(kind))) measure(o, kind, *size);
}

#endif
