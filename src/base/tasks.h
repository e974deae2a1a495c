/* Sharing work among the game's threads. */
#ifndef ESPY_BASE_TASKS_H
#define ESPY_BASE_TASKS_H

#include "base/bits.h"

#include <espy/world.h>

enum { ESPY_MAX_TASKS = 32 };

typedef struct espy_threads {
    espy_parallel_for_fn *parallel_for; /* or NULL */
    void *context;
} espy_threads;

/* How many tasks to make for work on this many units. An even number suits two threads. */
static inline uint32_t espy_task_count(const espy_threads *threads, uint32_t units)
{
    enum { UNITS_PER_TASK = 1500 };
    uint32_t count = espy_least(units / UNITS_PER_TASK, ESPY_MAX_TASKS) & ~1U;
    return threads->parallel_for && count ? count : 1;
}

static inline void espy_run_tasks(const espy_threads *threads, espy_task_fn *task, void *work, uint32_t count)
{
    if (count > 1)
        threads->parallel_for(threads->context, task, work, count);
    else
        task(work, 0);
}

/* Where a task's share of some items begins, which is where the one before ends. */
static inline uint32_t espy_share_start(uint32_t items, uint32_t task, uint32_t task_count)
{
    return (uint32_t)((uint64_t)items * task / task_count);
}

#endif
