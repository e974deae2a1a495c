/* How far something that moves in a straight line can go before it meets a wall. */
#ifndef ESPY_WALLS_CAST_H
#define ESPY_WALLS_CAST_H

#include "walls/blockers.h"

typedef struct espy_cast {
    uint32_t wall;   /* the slot of the wall that is met first, or ESPY_NONE */
    espy_vec2 point; /* a cast to here meets nothing */
    espy_dvec normal;
    double fraction; /* of the way, at `point` */
} espy_cast;

espy_cast espy_blockers_cast(const espy_viewer *viewer, espy_path path);

#endif
