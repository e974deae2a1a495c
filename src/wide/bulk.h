/* The loops over all of a bulk move's entries, and over all paths. */
#ifndef WIDE_BULK_H
#define WIDE_BULK_H

#include "wide/boxes.h"

#if WIDE_LANES > 1
typedef uint64_t wide_pairs __attribute__((vector_size(sizeof(wide_float)))); /* a point in each */
#endif

static bool wide_are_all_within(const espy_vec2 *vectors, size_t count, float limit)
{
    enum { AT_ONCE = 4 * WIDE_LANES / 2 };
    wide_mask top = wide_all_words(espy_float_bits(limit)), room[4] = {0}; /* each has a sign if one is beyond */
    size_t done = 0;
    for (; done + AT_ONCE <= count; done += AT_ONCE) {
        WIDE_UNROLLED
        for (size_t i = 0; i < 4; i++)
            room[i] |= top - (wide_as_words(wide_load((const char *)(vectors + done) + i * sizeof top)) & 0x7FFFFFFF);
    }
    for (; done < count; done++)
        if (espy_larger_magnitude_bits(vectors[done]) > espy_float_bits(limit)) return false;
    return !wide_bits((room[0] | room[1] | room[2] | room[3]) < 0);
}

static bool wide_are_all_live(const espy_slots *slots, const espy_unit *units, size_t count)
{
    const uint32_t *keys = slots->keys.at, slot_count = slots->count;
    uint32_t all_keys = 0;
    const espy_unit *end = units + count;
    for (; end - units >= ESPY_WIDTH; units += ESPY_WIDTH) {
        WIDE_UNROLLED
        for (size_t i = 0; i < ESPY_WIDTH; i++) {
            if (units[i].index >= slot_count || keys[units[i].index] != units[i].generation) return false;
            all_keys |= units[i].generation;
        }
    }
    for (; units < end; units++)
        if (!espy_slots_has(slots, units->index, units->generation)) return false;
    return !(all_keys & ESPY_KEY_DEAD);
}

static espy_status wide_check_moves(const espy_slots *slots, const espy_unit *units, const espy_vec2 *positions,
                                    const espy_vec2 *facings, size_t count)
{
    if (count && !wide_are_all_live(slots, units, count)) return ESPY_ERROR_HANDLE;
    if (!wide_are_all_within(positions, count, ESPY_MAX_COORDINATE)) return ESPY_ERROR_POSITION;
    return !facings || wide_are_all_within(facings, count, FLT_MAX) ? ESPY_OK : ESPY_ERROR_DIRECTION;
}

static float wide_store_moves(espy_world *world, const espy_unit *units, const espy_vec2 *positions, size_t count)
{
    espy_path *paths = world->units.paths.at;
    const espy_vec2 *anchors = world->bodies.anchors.at;
    float drift = 0;
    size_t done = 0;
#if WIDE_LANES > 1
    wide_float least = wide_all(0), most = least;
    for (; done + WIDE_LANES / 2 <= count; done += WIDE_LANES / 2) {
        wide_float moved = ESPY_FLUSHED(wide_load(positions + done));
        wide_pairs anchored = {0};
        WIDE_UNROLLED
        for (int lane = 0; lane < WIDE_LANES / 2; lane++) {
            uint32_t slot = units[done + lane].index;
            uint64_t anchor, position = ((wide_pairs)moved)[lane];
            memcpy(&anchor, &anchors[slot], sizeof anchor), memcpy(&paths[slot].to, &position, sizeof position);
            anchored[lane] = anchor;
        }
        least = wide_min(least, moved - (wide_float)anchored), most = wide_max(most, moved - (wide_float)anchored);
    }
    drift = wide_most(wide_max(most, -least));
#endif
    for (; done < count; done++) {
        espy_vec2 position = paths[units[done].index].to = espy_flush_point(positions[done]);
        drift = espy_maxf(drift, espy_drift_between(anchors[units[done].index], position));
    }
    return drift;
}

ESPY_INLINE void wide_restart_some(espy_path *restrict paths, espy_vec2 *restrict ends, size_t first, size_t end)
{
#if WIDE_LANES > 1
    for (; first + WIDE_LANES / 2 <= end; first += WIDE_LANES / 2) {
        wide_pairs low = (wide_pairs)wide_load(paths + first),
                   high = (wide_pairs)wide_load(paths + first + WIDE_LANES / 4);
#if WIDE_LANES == 8
        wide_pairs both = {low[1], low[3], high[1], high[3]};
        low = (wide_pairs){low[1], low[1], low[3], low[3]}, high = (wide_pairs){high[1], high[1], high[3], high[3]};
#else
        wide_pairs both = {low[1], high[1]};
        low = (wide_pairs){low[1], low[1]}, high = (wide_pairs){high[1], high[1]};
#endif
        wide_store(paths + first, (wide_float)low), wide_store(paths + first + WIDE_LANES / 4, (wide_float)high);
        if (ends) wide_store(ends + first, (wide_float)both);
    }
#endif
    for (; first < end; first++) {
        paths[first].from = paths[first].to;
        if (ends) ends[first] = paths[first].to;
    }
}

/* Other cores have read these paths, and taking a line back from them is slow unless it is asked for early. */
static void wide_restart_paths(espy_path *paths, espy_vec2 *ends, size_t count)
{
    enum { PER_LINE = 4, AT_ONCE = 4 * PER_LINE, AHEAD = 64 * PER_LINE };
    size_t done = 0;
    for (; done + AHEAD + AT_ONCE <= count; done += AT_ONCE) {
        for (size_t i = 0; i < AT_ONCE; i += PER_LINE) ESPY_PREFETCH_TO_WRITE(&paths[done + AHEAD + i]);
        wide_restart_some(paths + done, ends ? ends + done : NULL, 0, AT_ONCE);
    }
    wide_restart_some(paths, ends, done, count);
}

#endif
