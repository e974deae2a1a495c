/* Short lists of numbers: searching one, and ranking one. */
#ifndef WIDE_LISTS_H
#define WIDE_LISTS_H

#include "wide/lanes.h"

static uint32_t wide_find_held(const uint32_t *held, uint32_t count, uint32_t unit)
{
    enum { STRIDE = 64, BLOCK = ESPY_HELD_OVERREAD };
    uint32_t first = 0;
    for (; count - first > STRIDE; first += STRIDE) {
        wide_mask any = {0};
        WIDE_UNROLLED
        for (size_t part = 0; part < STRIDE; part += WIDE_LANES)
            any |= wide_load_words(held + first + part) == (int32_t)unit;
        if (wide_bits(any)) break;
    }
    /* Whether and where it is in the rest is a coin toss: keep that out of the branches. */
    uint32_t end = count - first < STRIDE ? count - first : STRIDE;
    uint64_t matches = 0;
    for (uint32_t block = 0; block < end; block += BLOCK) {
        WIDE_UNROLLED
        for (uint32_t part = 0; part < BLOCK; part += WIDE_LANES)
            matches |= (uint64_t)wide_bits(wide_load_words(held + first + block + part) == (int32_t)unit)
                       << (block + part);
    }
    uint32_t index = espy_lowest_bit(matches | (uint64_t)1 << 63);
    return (first + index + 1) & (0 - (uint32_t)((index < end) & (matches != 0)));
}

/* Floats that are not negative compare as their bits do. */
static void wide_rank(const void *keys, uint32_t count, uint32_t *ranks)
{
    enum { AT_ONCE = 4 }; /* vectors, kept in registers while every key passes them */
    for (uint32_t first = 0; first < count; first += AT_ONCE * WIDE_LANES) {
        wide_mask own[AT_ONCE], below[AT_ONCE];
        for (size_t v = 0; v < AT_ONCE; v++)
            own[v] = wide_load_words((const uint32_t *)keys + first + v * WIDE_LANES), below[v] = (wide_mask){0};
        for (size_t i = 0; i < count; i++) {
            int32_t key;
            memcpy(&key, (const uint32_t *)keys + i, sizeof key);
            WIDE_UNROLLED
            for (size_t v = 0; v < AT_ONCE; v++) below[v] = wide_count_true(below[v], own[v] > key);
        }
        for (size_t v = 0; v < AT_ONCE; v++) wide_store_words(ranks + first + v * WIDE_LANES, below[v]);
    }
}

#endif
