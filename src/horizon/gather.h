/* Finds the walls that can still change a horizon, a batch at a time, since a reader has only its stack to work in.
 *
 * The index gives edges in no set order. Each is projected into the eye's frame and ranked, and an insertion sort keeps
 * the first ESPY_WALL_BATCH_CAPACITY. The next batch searches again, for those that come after the last of this one.
 *
 * Invariant: the order is total, and comes from the walls' geometry alone. So a batch depends neither on the shape of
 * the index nor on which end of an edge is which, and a horizon is the same bytes on every platform. */
#ifndef ESPY_HORIZON_GATHER_H
#define ESPY_HORIZON_GATHER_H

#include "horizon/frustum.h"

/* 5 KB of stack. */
#define ESPY_WALL_BATCH_CAPACITY 128

typedef struct espy_ranked_wall {
    double rank; /* the lowest goes first */
    espy_stretch stretch;
} espy_ranked_wall;

typedef struct espy_wall_batch {
    int count;           /* below the capacity only if no more walls follow */
    bool eye_is_on_tile; /* as the nearest batch found; it holds for the batches that follow */
    espy_ranked_wall walls[ESPY_WALL_BATCH_CAPACITY];
} espy_wall_batch;

static inline bool espy_wall_batch_is_full(const espy_wall_batch *batch)
{
    return batch->count == ESPY_WALL_BATCH_CAPACITY;
}

/* Finds the sector's nearest walls, ranked by the square of their distance on the ground. */
void espy_gather_nearest(const espy_viewer *viewer, const espy_frame *frame, espy_wall_batch *batch);

/* Replaces a full batch with the next, or an empty one with the first, of the walls in a frustum that show.
 * They come nearest first, but with each distance stretched by a hash of 1 to 2. In strict order, each of n walls could
 * show and then be hidden by the next, as in a spiral. Shuffled, about log n show for each one that stays. */
void espy_gather_in_frustum(const espy_viewer *viewer, const espy_frame *frame, const espy_horizon *horizon,
                            const espy_frustum *frustum, espy_wall_batch *batch);

#endif
