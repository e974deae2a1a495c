/* One lane, for any compiler. lanes.h says what each function does. */
#ifndef WIDE_SCALAR_H
#define WIDE_SCALAR_H

#define WIDE_LANES 1
#define WIDE_KEY_LANES 1

typedef union {
    float value;
    uint32_t word;
} wide_float;
typedef struct {
    uint32_t bit;
} wide_mask;
typedef struct {
    double key;
} wide_keys;

#include "lanes/types.h"

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){.value = value}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return (wide_words){.word = word}; }
ESPY_INLINE void wide_store(void *to, wide_float a) { memcpy(to, &a, sizeof a); }
ESPY_INLINE wide_float wide_load(const void *from)
{
    wide_float lane;
    memcpy(&lane, from, sizeof lane);
    return lane;
}

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return wide_all(a.value + b.value); }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return wide_all(a.value - b.value); }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return wide_all(a.value * b.value); }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return wide_all(a.value / b.value); }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return wide_all(sqrtf(a.value)); }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c) { return wide_add(wide_mul(a, b), c); }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return wide_all(a.value < b.value ? a.value : b.value); }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return wide_all(a.value > b.value ? a.value : b.value); }

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b) { return wide_all_words(a.word & b.word); }
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b) { return wide_all_words(a.word | b.word); }
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b) { return wide_all_words(a.word ^ b.word); }
ESPY_INLINE wide_words wide_drop_byte(wide_words a) { return wide_all_words(a.word >> 8); }
ESPY_INLINE wide_words wide_signs(wide_words a) { return wide_all_words(0 - (a.word >> 31)); }

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b) { return (wide_mask){a.value < b.value}; }
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b) { return (wide_mask){a.value <= b.value}; }
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b) { return (wide_mask){a.word == b.word}; }
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){a.bit & b.bit}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){a.bit | b.bit}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){a.bit & ~b.bit}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return mask.bit; }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return lanes; }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return wide_all_words(no.word ^ ((no.word ^ yes.word) & (0 - which.bit)));
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    (void)lanes;
    wide_store(to, words);
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    wide_rows row;
    memcpy(&row, wide_row(base, stride, indices, shift, 0), sizeof row);
    return row;
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    const char *point = wide_row(points, sizeof *points, indices, shift, 0);
    return (wide_vec){wide_load(point), wide_load(point + sizeof(float))};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least) { memcpy(least, &rows, sizeof rows); }

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){key}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from)
{
    wide_keys lane;
    memcpy(&lane, from, sizeof lane);
    return lane;
}
ESPY_INLINE double wide_least_key(wide_keys keys) { return keys.key; }
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b) { return a.key < b.key; }
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    double key = espy_key(high.word, low.word);
    return (wide_keys){key < so_far.key ? key : so_far.key};
}

#endif
