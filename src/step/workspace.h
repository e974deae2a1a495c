/* What a step works in. Nothing here carries over to the next step but the events, and the memory itself. */
#ifndef ESPY_STEP_WORKSPACE_H
#define ESPY_STEP_WORKSPACE_H

#include "index/kernels.h"
#include "step/candidate.h"

#include <espy/events.h>

/* Each array has room for ESPY_SPARE_PAIRS more, so that none is ever NULL. */
enum { ESPY_MAX_TASKS = 32, ESPY_SPARE_PAIRS = 16 };

/* An outcome is an enter or an exit before it is written out: time << 32 | unit << 4 | these. So outcomes sort into
 * the order of events, and one pair's exit at time 0 comes before its enter, and that before its exit. */
enum {
    ESPY_OUTCOME_PASSING = 1, /* the pair both enters and exits in this step */
    ESPY_OUTCOME_REMOVED = 0 << 1,
    ESPY_OUTCOME_DISABLED = 1 << 1,
    ESPY_OUTCOME_FILTERED = 2 << 1,
    ESPY_OUTCOME_ENTER = 3 << 1,
    ESPY_OUTCOME_LEFT = 4 << 1,
    ESPY_OUTCOME_HIDDEN = 5 << 1,
    ESPY_OUTCOME_KIND = 7 << 1
};

static inline uint64_t espy_outcome(double time, uint32_t unit, uint32_t flags)
{
    /* The floor keeps subnormal numbers, and so flush-to-zero mode, out of it. */
    return (uint64_t)(time > 1e-30 ? espy_float_bits((float)time) : 0) << 32 | unit << 4 | flags;
}

static inline uint32_t espy_outcome_unit(uint64_t outcome) { return (uint32_t)outcome >> 4; }
static inline float espy_outcome_time(uint64_t outcome) { return espy_bits_float((uint32_t)(outcome >> 32)); }

/* What the judge has decided for one sensor. */
typedef struct espy_verdict {
    double awareness;
    uint32_t sensor, held_count;
    uint32_t outcome_count, drop_count; /* a drop is the index in the held list of a unit that exits */
    bool calms, alerts;
    bool outgrows; /* its held list needs a larger block */
    bool restless; /* the next step must look at it again */

} espy_verdict;

typedef struct espy_task_totals {
    size_t events;
    uint64_t held_growth; /* words of the pool that the verdicts need */
    int64_t pair_change;
    bool any_restless;
} espy_task_totals;

typedef struct espy_task {
    uint64_t looseness;
    espy_filter_job filter;
    ESPY_ARRAY(uint64_t) found;

    /* Its share of the sorted candidates, which the judge overwrites with drops, and room for what else it decides. */
    uint64_t *candidates, *outcomes;
    espy_verdict *verdicts;
    size_t candidate_count, outcome_count, verdict_count;
    espy_task_totals totals;
    size_t first_event;
} espy_task;

typedef struct espy_workspace {
    espy_tree streaks;
    ESPY_ARRAY(uint32_t) twigs;
    ESPY_ARRAY(uint64_t) candidates;
    ESPY_ARRAY(uint64_t) outcomes;
    ESPY_ARRAY(espy_verdict) verdicts;
    ESPY_ARRAY(espy_event) events;
    size_t candidate_count, event_count;
    float dt;

    size_t peak;                    /* the most candidates since memory was last given back */
    uint32_t quiet_steps, patience; /* steps far below that peak, and how many of them to wait */

    uint32_t task_count;
    espy_task tasks[ESPY_MAX_TASKS];
} espy_workspace;

/* Gives back the memory of a burst that has passed, such as the first step's. */
void espy_workspace_trim(espy_heap *heap, espy_workspace *workspace);

void espy_workspace_free(espy_heap *heap, espy_workspace *workspace);

#endif
