/* Pairs that wait for the rules, which are far quicker for many at once. */
#ifndef ESPY_STEP_QUEUE_H
#define ESPY_STEP_QUEUE_H

#include "step/rules.h"

typedef struct espy_pair_queue {
    espy_pair pairs[ESPY_MOST_SWEEPS];
    espy_holding holdings[ESPY_MOST_SWEEPS];
    espy_viewer viewers[ESPY_MOST_SWEEPS]; /* for the pairs that have one */
    uint32_t members[ESPY_MOST_SWEEPS];    /* of the batch */
    uint32_t units[ESPY_MOST_SWEEPS];
    uint32_t count;
} espy_pair_queue;

#endif
