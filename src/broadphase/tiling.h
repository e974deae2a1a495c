/* Sorting points so that each run of ESPY_FANOUT is a compact tile. tiling.wide.h has the method. */
#ifndef ESPY_BROADPHASE_TILING_H
#define ESPY_BROADPHASE_TILING_H

#include "broadphase/layout.h"

/* Each cut moves a range's points from one side to the other. They end on side 0. */
typedef struct espy_tiling {
    float *x[2], *y[2];
    uint32_t *items[2];
    uint32_t *bins, *counters;
    float tallness; /* of the tiles that are wanted, over their width */
} espy_tiling;

enum { ESPY_TILING_COLUMNS = 8, ESPY_MOST_RANGES = 256 };

typedef struct espy_tile_range {
    uint32_t first, end, side;
} espy_tile_range;

/* The ranges that are still to be cut. They do not overlap, so threads may take one each. */
typedef struct espy_tile_stack {
    uint32_t count;
    espy_tile_range ranges[ESPY_MOST_RANGES];
} espy_tile_stack;

#endif
