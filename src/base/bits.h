/* Bit tricks and compiler hints. */
#ifndef ESPY_BASE_BITS_H
#define ESPY_BASE_BITS_H

#include "strict_math.h"

#include "base/assert.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* No slot, node or offset. */
#define ESPY_NONE UINT32_MAX

#define ESPY_SIGN_BIT 0x80000000U

#if defined(__GNUC__) || defined(__clang__)
#define ESPY_INLINE static inline __attribute__((always_inline))
#define ESPY_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#include <intrin.h>
#define ESPY_INLINE static __forceinline
#if defined(_M_ARM64) || defined(_M_ARM64EC)
#define ESPY_PREFETCH(address) __prefetch(address)
#else
#define ESPY_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif
#else
#define ESPY_INLINE static inline
#define ESPY_PREFETCH(address) ((void)(address))
#endif

/* Checks that four fields of a struct are words in a row, as wide_gather_rows loads them. */
#define ESPY_CHECK_ROW(type, a, b, c, d)                                                                               \
    _Static_assert(offsetof(type, b) == offsetof(type, a) + 4 && offsetof(type, c) == offsetof(type, a) + 8 &&         \
                       offsetof(type, d) == offsetof(type, a) + 12 && sizeof(type) >= offsetof(type, a) + 16,          \
                   "the vector code loads these fields as one row")

static inline uint32_t espy_least(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t espy_most(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* The index of the lowest set bit, of which there must be one. */
static inline uint32_t espy_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return (uint32_t)__builtin_ctzll(bits);
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_ARM64))
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    uint32_t index = 0;
    for (uint32_t width = 32; width; width /= 2) {
        if (bits << (64 - width)) continue;
        bits >>= width;
        index += width;
    }
    return index;
#endif
}

/* Adds up the bits in twos, then fours, then bytes. */
static inline uint32_t espy_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* Clears the lowest set bit, and returns its index. */
static inline uint32_t espy_pop_bit(uint64_t *bits)
{
    uint32_t index = espy_lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

/* Loops over the indices of a set's bits, from the lowest. */
#define ESPY_EACH_BIT(index, set)                                                                                      \
    for (uint64_t index##_left = (set), index; index##_left && ((index) = espy_pop_bit(&index##_left), true);)

static inline uint64_t espy_bit_if(bool is_set, uint64_t index) { return (uint64_t)is_set << index; }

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
    return bits >> 31 ? 0 - bits : bits | ESPY_SIGN_BIT;
}

#endif
