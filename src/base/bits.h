/* Bit tricks and compiler hints. */
#ifndef ESPY_BASE_BITS_H
#define ESPY_BASE_BITS_H

#include "strict_math.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* No slot, node or offset. */
#define ESPY_NONE UINT32_MAX

#ifdef __GNUC__
#define ESPY_INLINE static inline __attribute__((always_inline))
#else
#define ESPY_INLINE static inline
#endif

/* WebAssembly has no prefetch, so there it is a load. That pays only in a burst, whose misses overlap. */
#if defined(__wasm__)
#define ESPY_PREFETCH(address) ((void)*(const volatile char *)(address))
#define ESPY_PREFETCH_TO_WRITE(address) ((void)(address))
enum { ESPY_PREFETCH_BURST = 32 };
#elif defined(__GNUC__)
#define ESPY_PREFETCH(address) __builtin_prefetch(address)
#define ESPY_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
enum { ESPY_PREFETCH_BURST = 1 };
#else
#define ESPY_PREFETCH(address) ((void)(address))
#define ESPY_PREFETCH_TO_WRITE(address) ((void)(address))
enum { ESPY_PREFETCH_BURST = 1 };
#endif

/* How many items to prefetch at this index of a loop over `count`, when each looks `ahead` of itself. */
ESPY_INLINE size_t espy_prefetches_due(size_t index, size_t ahead, size_t count)
{
    return index % ESPY_PREFETCH_BURST == 0 && index + ahead + ESPY_PREFETCH_BURST <= count ? ESPY_PREFETCH_BURST : 0;
}

/* The index of the lowest set bit, of which there must be one. */
static inline uint32_t espy_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    for (uint32_t width = 32; width; width /= 2)
        if (!(bits << (64 - width))) bits >>= width, index += width;
    return index;
#endif
}

/* Clears the lowest set bit, and returns its index. */
static inline uint32_t espy_pop_bit(uint64_t *bits)
{
    uint32_t index = espy_lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

static inline size_t espy_bitset_words(size_t bits) { return (bits + 63) / 64; }

static inline uint32_t espy_float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float espy_bits_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* An integer that sorts as the float does, with both zeros equal. */
static inline uint32_t espy_float_order(float value)
{
    uint32_t bits = espy_float_bits(value);
    return bits >> 31 ? 0 - bits : bits | 0x80000000U;
}

#endif
