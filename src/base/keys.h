/* Sort keys of two words, held as doubles.
 *
 * Few processors can compare 64-bit integers in lanes, but all can compare doubles, and doubles of one sign sort as
 * their bits do. That holds for normal numbers, since a game may have subnormal ones flushed to zero. So, apart from
 * its sign, the high word must be from ESPY_KEY_FLOOR up to 0x7FEFFFFF. A float's bits plus the floor always are. */
#ifndef ESPY_BASE_KEYS_H
#define ESPY_BASE_KEYS_H

#include "base/bits.h"

#define ESPY_KEY_FLOOR 0x00100000U

/* The high word of a key that comes after every other. */
#define ESPY_KEY_LAST 0x7FE00000U

ESPY_INLINE double espy_key(uint32_t high, uint32_t low)
{
    uint64_t bits = (uint64_t)high << 32 | low;
    double key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

ESPY_INLINE uint64_t espy_key_bits(double key)
{
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits;
}

ESPY_INLINE uint32_t espy_key_high(double key) { return (uint32_t)(espy_key_bits(key) >> 32); }
ESPY_INLINE uint32_t espy_key_low(double key) { return (uint32_t)espy_key_bits(key); }

#endif
