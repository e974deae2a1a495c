/* Writing the hits that queries and sensors give. */
#ifndef ESPY_QUERY_HITS_H
#define ESPY_QUERY_HITS_H

#include "geometry/sector.h"
#include "store/units.h"

/* Field by field: a hit that is built first and copied afterward stalls on its own stores. */
ESPY_INLINE void espy_write_hit(espy_hit *hit, const espy_units *units, uint32_t slot, espy_vec2 position,
                                float floored_square, float priority)
{
    hit->unit.index = espy_slots_index(&units->slots, slot);
    hit->unit.generation = units->labels.at[slot].generation;
    hit->user_data = units->labels.at[slot].user_data;
    hit->position = position;
    hit->distance = sqrtf(floored_square - ESPY_SQUARE_FLOOR);
    hit->priority = priority;
}

#endif
