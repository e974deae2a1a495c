/* Vector lanes, for kernels that are written once and compiled for each instruction set.
 *
 * A file in kernels/ includes one of the instruction sets beside this header, and then the kernels, whose names end in
 * .wide.h. Each set defines WIDE_LANES and what is listed here. The types are structs, so that C's operators, which
 * MSVC does not offer for vectors, compile nowhere.
 *
 *   wide_float   floats; wide_words is the same bits as 32-bit integers
 *   wide_mask    a comparison's result; wide_bits turns it into a set, with lane 0 as the lowest bit
 *   wide_keys    WIDE_KEY_LANES 64-bit keys, compared as doubles (see base/keys.h)
 *
 *   wide_load, wide_store, wide_all, wide_all_words
 *   wide_add, wide_sub, wide_mul, wide_div, wide_sqrt    rounded as in C
 *   wide_mul_add                                         a * b + c; fused where that is quicker, so only for bounds
 *   wide_min, wide_max                                   never given a NaN
 *   wide_and, wide_or, wide_xor                          on words
 *   wide_signs, wide_drop_byte                           fill each word with its top bit; shift it right by 8
 *   wide_less, wide_at_most, wide_same                   the last compares words
 *   wide_both, wide_either, wide_but_not, wide_select, wide_bits, wide_count
 *   wide_pack            copies a set of lanes to the front of an array, and may write a whole vector
 *   wide_gather_rows     field by field, the 16-byte rows at `base + stride * (indices[lane] >> shift)`
 *   wide_gather_points   the same for an array of points
 *   wide_least_of_each   the least lane of each of four vectors
 *   wide_all_keys, wide_load_keys, wide_least_keys, wide_least_key, wide_keys_below
 *
 * Every name that depends on the set starts with wide_ or WIDE_, so that the single-file build can rename each copy. */
#ifndef WIDE_LANES_H
#define WIDE_LANES_H

#define WIDE_ALL_LANES ((1U << WIDE_LANES) - 1)

/* For a short loop of fixed length. The web build unrolls no other, to stay small. */
#if WIDE_LANES == 1 || !(defined(__clang__) || defined(__GNUC__))
#define WIDE_UNROLLED
#elif defined(__clang__)
#define WIDE_UNROLLED _Pragma("unroll")
#else
#define WIDE_UNROLLED _Pragma("GCC unroll 8")
#endif

/* Loops over the first lanes of the vectors that make up `count` items. */
#define WIDE_EACH(first, count) for (uint32_t first = 0; (first) < (count); (first) += WIDE_LANES)

ESPY_INLINE wide_float wide_zero(void) { return wide_all(0); }
ESPY_INLINE wide_float wide_at(const float *array, uint32_t index) { return wide_all(array[index]); }
ESPY_INLINE wide_float wide_square(wide_float a) { return wide_mul(a, a); }
ESPY_INLINE wide_float wide_scale(wide_float a, float factor) { return wide_mul(a, wide_all(factor)); }
ESPY_INLINE wide_float wide_plus(wide_float a, float term) { return wide_add(a, wide_all(term)); }
ESPY_INLINE wide_float wide_negate(wide_float a) { return wide_xor(a, wide_all_words(ESPY_SIGN_BIT)); }
ESPY_INLINE wide_float wide_abs(wide_float a) { return wide_and(a, wide_all_words(~ESPY_SIGN_BIT)); }
ESPY_INLINE wide_float wide_not_negative(wide_float a) { return wide_max(a, wide_zero()); }
ESPY_INLINE wide_mask wide_greater(wide_float a, wide_float b) { return wide_less(b, a); }
ESPY_INLINE wide_mask wide_is(wide_words words, uint32_t word) { return wide_same(words, wide_all_words(word)); }
ESPY_INLINE wide_mask wide_disjoint(wide_words a, wide_words b) { return wide_is(wide_and(a, b), 0); }
ESPY_INLINE wide_mask wide_lacks(wide_words words, uint32_t bits) { return wide_disjoint(words, wide_all_words(bits)); }

/* The lanes of a mask, or those outside it, as members of a set from `first` on. */
ESPY_INLINE uint64_t wide_set(wide_mask mask, uint32_t first) { return (uint64_t)wide_bits(mask) << first; }
ESPY_INLINE uint64_t wide_set_unless(wide_mask mask, uint32_t first)
{
    return (uint64_t)(wide_bits(mask) ^ WIDE_ALL_LANES) << first;
}

/* The lanes whose members, from `first` on, are not in a set. */
ESPY_INLINE wide_mask wide_not_in(uint64_t set, uint32_t first)
{
    return wide_lacks(wide_load(espy_lane_bits), (uint32_t)(set >> first));
}

/* Appends the words that a set of `width` lanes picks, and returns the new count. May write `width` words. */
ESPY_INLINE uint32_t wide_append(void *list, uint32_t count, const void *words, uint32_t width, uint32_t set)
{
    WIDE_UNROLLED
    WIDE_EACH (first, width) {
        uint32_t lanes = set >> first & WIDE_ALL_LANES;
        wide_pack((uint32_t *)list + count, wide_load((const uint32_t *)words + first), lanes);
        count += wide_count(lanes);
    }
    return count;
}

ESPY_INLINE float wide_least(wide_float value)
{
    float least[4];
    wide_least_of_each((wide_rows){{value, value, value, value}}, least);
    return least[0];
}

ESPY_INLINE float wide_most(wide_float value) { return -wide_least(wide_negate(value)); }

/* The bits that any lane has. */
ESPY_INLINE uint32_t wide_union(wide_words words)
{
    uint32_t lanes[WIDE_LANES];
    wide_store(lanes, words);
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) bits |= lanes[lane];
    return bits;
}

#endif
