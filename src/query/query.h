/* What the immediate calls share. */
#ifndef ESPY_QUERY_QUERY_H
#define ESPY_QUERY_QUERY_H

#include "store/units.h"

#include <espy/query.h>

/* The status of a call with this query. */
espy_status espy_check_query(const espy_world *world, const espy_query *query);

/* Field by field: a hit that is built first and copied afterward stalls on its own stores. */
static inline void espy_write_hit(espy_hit *hit, const espy_units *units, uint32_t slot, espy_vec2 position,
                                  float distance_square, float priority)
{
    hit->unit.index = slot, hit->unit.generation = units->labels.at[slot].generation;
    hit->user_data = units->labels.at[slot].user_data;
    hit->position = position, hit->distance = sqrtf(distance_square), hit->priority = priority;
}

#endif
