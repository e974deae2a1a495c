/* The loops over a bulk move's entries. */
#ifndef ESPY_STORE_MOVES_H
#define ESPY_STORE_MOVES_H

#include "store/units.h"

typedef struct espy_move_kernels {
    /* Are all coordinates finite, and no larger than the limit? */
    bool (*are_within)(const espy_vec2 *vectors, size_t count, float limit);
    /* These two take what has been checked. */
    void (*store_positions)(espy_units *units, const espy_unit *handles, const espy_vec2 *positions, size_t count);
    void (*store_facings)(espy_units *units, const espy_unit *handles, const espy_vec2 *facings, size_t count);
} espy_move_kernels;

#endif
