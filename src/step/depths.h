/* A depth map: how far one sensor surely sees, and surely does not, at each bearing throughout a step. It is for long
 * views, where most of the range is hidden, so that the cost follows what can be seen. depths.wide.h builds it.
 *
 * Distances are |x| + |y|, in the world. A bearing is how far round the diamond |x| + |y| = 1 a direction is. */
#ifndef ESPY_STEP_DEPTHS_H
#define ESPY_STEP_DEPTHS_H

#include "geometry/vec.h"

enum { ESPY_DEPTH_BINS = 1024 };

typedef struct espy_depth_map {
    _Alignas(32) float clear[ESPY_DEPTH_BINS]; /* no wall is nearer than this anywhere in the bin */
    float hidden[ESPY_DEPTH_BINS];             /* one wall, that has no owner, fills the bin within this */
    espy_vec2 eye;                             /* at the end of the step */
    espy_vec2 eye_move;
    float reach_scale;  /* see espy_sight_reach */
    bool has_low_walls; /* some unit may be seen over them, and the map says nothing of such a one */
} espy_depth_map;

#endif
