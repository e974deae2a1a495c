/* Four lanes, on any x86-64 processor. lanes.h says what each function does. */
#ifndef WIDE_SSE2_H
#define WIDE_SSE2_H

#define WIDE_LANES 4
#define WIDE_KEY_LANES 2

typedef struct {
    __m128 v;
} wide_float;
typedef struct {
    __m128 v;
} wide_mask;
typedef struct {
    __m128d v;
} wide_keys;

#include "lanes/types.h"
#include "lanes/x86.h"

ESPY_INLINE __m128i wide_integers(wide_words a) { return _mm_castps_si128(a.v); }
ESPY_INLINE wide_words wide_from_integers(__m128i a) { return (wide_words){_mm_castsi128_ps(a)}; }

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){_mm_set1_ps(value)}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return wide_from_integers(_mm_set1_epi32((int)word)); }
ESPY_INLINE wide_float wide_load(const void *from) { return (wide_float){_mm_loadu_ps(from)}; }
ESPY_INLINE void wide_store(void *to, wide_float a) { _mm_storeu_ps(to, a.v); }

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return (wide_float){_mm_add_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return (wide_float){_mm_sub_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return (wide_float){_mm_mul_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return (wide_float){_mm_div_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return (wide_float){_mm_min_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return (wide_float){_mm_max_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float){_mm_sqrt_ps(a.v)}; }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c) { return wide_add(wide_mul(a, b), c); }

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b) { return (wide_words){_mm_and_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b) { return (wide_words){_mm_or_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b) { return (wide_words){_mm_xor_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_drop_byte(wide_words a) { return wide_from_integers(_mm_srli_epi32(wide_integers(a), 8)); }
ESPY_INLINE wide_words wide_signs(wide_words a) { return wide_from_integers(_mm_srai_epi32(wide_integers(a), 31)); }

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b) { return (wide_mask){_mm_cmplt_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b) { return (wide_mask){_mm_cmple_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b)
{
    return (wide_mask){_mm_castsi128_ps(_mm_cmpeq_epi32(wide_integers(a), wide_integers(b)))};
}
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){_mm_and_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){_mm_or_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){_mm_andnot_ps(b.v, a.v)}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps(mask.v); }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return espy_lanes_counted[lanes]; }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return (wide_float){_mm_or_ps(_mm_and_ps(which.v, yes.v), _mm_andnot_ps(which.v, no.v))};
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    uint32_t all[WIDE_LANES];
    wide_store(all, words);
    espy_pack_four(to, all, lanes);
}

ESPY_INLINE __m128 wide_load_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    return wide_one_row(base, stride, indices, shift);
}

ESPY_INLINE __m128 wide_load_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    return wide_two_points(points, indices, shift);
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    __m128 rows[4] = {wide_load_rows(base, stride, indices, shift), wide_load_rows(base, stride, indices + 1, shift),
                      wide_load_rows(base, stride, indices + 2, shift),
                      wide_load_rows(base, stride, indices + 3, shift)};
    __m128 low[2] = {_mm_unpacklo_ps(rows[0], rows[1]), _mm_unpacklo_ps(rows[2], rows[3])};
    __m128 high[2] = {_mm_unpackhi_ps(rows[0], rows[1]), _mm_unpackhi_ps(rows[2], rows[3])};
    return (wide_rows){{{_mm_shuffle_ps(low[0], low[1], 0x44)},
                        {_mm_shuffle_ps(low[0], low[1], 0xEE)},
                        {_mm_shuffle_ps(high[0], high[1], 0x44)},
                        {_mm_shuffle_ps(high[0], high[1], 0xEE)}}};
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    __m128 low = wide_load_points(points, indices, shift);
    __m128 high = wide_load_points(points, indices + 2, shift);
    return (wide_vec){{_mm_shuffle_ps(low, high, 0x88)}, {_mm_shuffle_ps(low, high, 0xDD)}};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least)
{
    const wide_float *field = rows.field;
    __m128 low = _mm_min_ps(_mm_unpacklo_ps(field[0].v, field[1].v), _mm_unpackhi_ps(field[0].v, field[1].v));
    __m128 high = _mm_min_ps(_mm_unpacklo_ps(field[2].v, field[3].v), _mm_unpackhi_ps(field[2].v, field[3].v));
    __m128 all = _mm_min_ps(_mm_shuffle_ps(low, high, 0x44), _mm_shuffle_ps(low, high, 0xEE));
    _mm_storeu_ps(least, all);
}

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){_mm_set1_pd(key)}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from) { return (wide_keys){_mm_loadu_pd(from)}; }
ESPY_INLINE double wide_least_key(wide_keys keys) { return wide_lesser_key(keys.v); }
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b)
{
    return (uint32_t)_mm_movemask_pd(_mm_cmplt_pd(a.v, b.v));
}
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    __m128d some = _mm_castps_pd(_mm_unpacklo_ps(low.v, high.v));
    __m128d others = _mm_castps_pd(_mm_unpackhi_ps(low.v, high.v));
    return (wide_keys){_mm_min_pd(so_far.v, _mm_min_pd(some, others))};
}

#endif
