#include "base/lane_sets.h"

#define LANE_IN(set, lane) ((uint64_t)(set) >> (lane)&1)

/* The product spreads the set's bits four apart, and the remainder adds up those digits. */
#define LANE_COUNT(set) (((set)*0x200040008001ULL & 0x111111111111111ULL) % 15)

/* A lane's number goes in the byte that counts the lanes below it. */
#define LANE_BYTE(set, lane) (LANE_IN(set, lane) * (lane) << 8 * LANE_COUNT((set) % (1 << (lane))))
#define LANE_LIST(set)                                                                                                 \
    (LANE_BYTE(set, 1) | LANE_BYTE(set, 2) | LANE_BYTE(set, 3) | LANE_BYTE(set, 4) | LANE_BYTE(set, 5) |               \
     LANE_BYTE(set, 6) | LANE_BYTE(set, 7))

#define BYTES_OF_MEMBER(set, member) ((uint32_t)(LANE_LIST(set) >> 8 * (member)&3) * 0x04040404 + 0x03020100)
#define LANE_BYTES(set)                                                                                                \
    {                                                                                                                  \
        BYTES_OF_MEMBER(set, 0), BYTES_OF_MEMBER(set, 1), BYTES_OF_MEMBER(set, 2), BYTES_OF_MEMBER(set, 3)             \
    }
#define LANE_BIT(lane) (1U << (lane))

#define FOR_4(F, first) F(first), F((first) + 1), F((first) + 2), F((first) + 3)
#define FOR_16(F, first) FOR_4(F, first), FOR_4(F, (first) + 4), FOR_4(F, (first) + 8), FOR_4(F, (first) + 12)
#define FOR_64(F, first) FOR_16(F, first), FOR_16(F, (first) + 16), FOR_16(F, (first) + 32), FOR_16(F, (first) + 48)

const uint32_t espy_lane_bits[32] = {FOR_16(LANE_BIT, 0), FOR_16(LANE_BIT, 16)};
const uint64_t espy_lanes_listed[256] = {FOR_64(LANE_LIST, 0), FOR_64(LANE_LIST, 64), FOR_64(LANE_LIST, 128),
                                         FOR_64(LANE_LIST, 192)};
const uint8_t espy_lanes_counted[16] = {FOR_16(LANE_COUNT, 0)};
const uint32_t espy_lane_bytes[16][4] = {FOR_16(LANE_BYTES, 0)};
