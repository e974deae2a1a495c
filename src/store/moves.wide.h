/* The loops over a bulk move's entries. A vector holds both coordinates of each of its points. */
#ifndef WIDE_MOVES_H
#define WIDE_MOVES_H

#include "geometry/angle.h"
#include "lanes/lanes.h"
#include "store/moves.h"

enum { WIDE_MOVES_AT_ONCE = 8 };

_Static_assert(sizeof(espy_vec2) == 2 * sizeof(float), "points are loaded as floats");

/* NaN fails the comparison. */
static bool wide_are_within(const espy_vec2 *vectors, size_t count, float limit)
{
    wide_mask within = wide_is(wide_zero(), 0);
    size_t done = 0;
    for (; done + WIDE_MOVES_AT_ONCE <= count; done += WIDE_MOVES_AT_ONCE) {
        WIDE_UNROLLED
        WIDE_EACH (first, 2 * WIDE_MOVES_AT_ONCE)
            within = wide_both(within, wide_at_most(wide_abs(wide_load(&vectors[done].x + first)), wide_all(limit)));
    }
    for (; done < count; done++)
        if (espy_larger_magnitude_bits(vectors[done]) > espy_float_bits(limit)) return false;
    return wide_bits(within) == WIDE_ALL_LANES;
}

/* Stores a few points as espy_flush_point would leave them. */
ESPY_INLINE void wide_scatter_flushed(espy_vec2 *column, const espy_unit *handles, const espy_vec2 *points)
{
    espy_vec2 flushed[WIDE_MOVES_AT_ONCE];
    WIDE_UNROLLED
    WIDE_EACH (first, 2 * WIDE_MOVES_AT_ONCE)
        wide_store(&flushed->x + first,
                   wide_plus(wide_plus(wide_load(&points->x + first), ESPY_FLUSH_TERM), -ESPY_FLUSH_TERM));
    WIDE_UNROLLED
    for (size_t i = 0; i < WIDE_MOVES_AT_ONCE; i++) column[handles[i].index] = flushed[i];
}

static void wide_store_positions(espy_units *units, const espy_unit *handles, const espy_vec2 *positions, size_t count)
{
    espy_vec2 *column = units->positions.at;
    size_t done = 0;
    if (!espy_slots_are_renumbered(&units->slots))
        for (; done + WIDE_MOVES_AT_ONCE <= count; done += WIDE_MOVES_AT_ONCE)
            wide_scatter_flushed(column, handles + done, positions + done);
    for (; done < count; done++)
        column[espy_slots_slot(&units->slots, handles[done].index)] = espy_flush_point(positions[done]);
}

static void wide_store_facings(espy_units *units, const espy_unit *handles, const espy_vec2 *facings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        espy_vec2 *facing = &units->facings.at[espy_slots_slot(&units->slots, handles[i].index)];
        *facing = espy_tidy_direction(facings[i], *facing);
    }
}

#endif
