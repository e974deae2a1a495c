/* Tables that turn a set of lanes into a list with no branch. */
#ifndef ESPY_BASE_LANE_SETS_H
#define ESPY_BASE_LANE_SETS_H

#include "base/bits.h"

enum { ESPY_MOST_LANES = 16 };

extern const uint32_t espy_lane_bits[32];     /* 1, 2, 4... */
extern const uint64_t espy_lanes_listed[256]; /* a set's lanes in order, a byte each from the lowest */
extern const uint8_t espy_lanes_counted[16];
extern const uint32_t espy_lane_bytes[16][4]; /* the bytes of a set's lanes in order, for a shuffle */

/* Copies a set of four words to the front of an array, for processors that cannot shuffle by a table. */
ESPY_INLINE void espy_pack_four(void *to, const uint32_t *words, uint32_t lanes)
{
    const uint8_t *order = (const uint8_t *)&espy_lanes_listed[lanes];
    uint32_t packed[4] = {words[order[0]], words[order[1]], words[order[2]], words[order[3]]};
    memcpy(to, packed, sizeof packed);
}

#endif
