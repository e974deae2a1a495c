/* Finds the walls that can still change a horizon, a batch at a time.
 * Their order comes from their geometry alone, so a drawing does not depend on the shape of the index. */
#ifndef ESPY_DRAW_GATHER_H
#define ESPY_DRAW_GATHER_H

#include "draw/patch.h"

#define ESPY_BATCH_CAPACITY 128

typedef struct espy_sighting {
    double rank; /* the lowest goes first */
    espy_span span;
} espy_sighting;

typedef struct espy_batch {
    int count; /* below the capacity only if no more walls follow */
    espy_sighting sightings[ESPY_BATCH_CAPACITY];
} espy_batch;

/* Finds the sector's nearest walls within a radius, ranked by the square of their distance. */
void espy_gather_nearest(const espy_viewer *viewer, const espy_frame *frame, double radius, espy_batch *batch);

/* Replaces a full batch with the next, or an empty one with the first, of the walls in a patch that show.
 * They come nearest first, but with each distance stretched by a hash of 1 to 2. In strict order, each of n walls could
 * show and then be hidden by the next. Shuffled, about log n show for each one that stays. */
void espy_gather_patch(const espy_viewer *viewer, const espy_frame *frame, const espy_horizon *horizon,
                       const espy_patch *patch, espy_batch *batch);

#endif
