/* Eight lanes, with AVX2 and FMA. lanes.h says what each function does. */
#ifndef WIDE_AVX2_H
#define WIDE_AVX2_H

#define WIDE_LANES 8
#define WIDE_KEY_LANES 4

typedef struct {
    __m256 v;
} wide_float;
typedef struct {
    __m256 v;
} wide_mask;
typedef struct {
    __m256d v;
} wide_keys;

#include "lanes/types.h"
#include "lanes/x86.h"

ESPY_INLINE __m256i wide_integers(wide_words a) { return _mm256_castps_si256(a.v); }
ESPY_INLINE wide_words wide_from_integers(__m256i a) { return (wide_words){_mm256_castsi256_ps(a)}; }

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){_mm256_set1_ps(value)}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return wide_from_integers(_mm256_set1_epi32((int)word)); }
ESPY_INLINE wide_float wide_load(const void *from) { return (wide_float){_mm256_loadu_ps(from)}; }
ESPY_INLINE void wide_store(void *to, wide_float a) { _mm256_storeu_ps(to, a.v); }

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return (wide_float){_mm256_add_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return (wide_float){_mm256_sub_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return (wide_float){_mm256_mul_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return (wide_float){_mm256_div_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return (wide_float){_mm256_min_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return (wide_float){_mm256_max_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float){_mm256_sqrt_ps(a.v)}; }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c)
{
    return (wide_float){_mm256_fmadd_ps(a.v, b.v, c.v)};
}

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b) { return (wide_words){_mm256_and_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b) { return (wide_words){_mm256_or_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b) { return (wide_words){_mm256_xor_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_drop_byte(wide_words a)
{
    return wide_from_integers(_mm256_srli_epi32(wide_integers(a), 8));
}
ESPY_INLINE wide_words wide_signs(wide_words a) { return wide_from_integers(_mm256_srai_epi32(wide_integers(a), 31)); }

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b) { return (wide_mask){_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ)}; }
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b)
{
    return (wide_mask){_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ)};
}
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b)
{
    return (wide_mask){_mm256_castsi256_ps(_mm256_cmpeq_epi32(wide_integers(a), wide_integers(b)))};
}
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){_mm256_and_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){_mm256_or_ps(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){_mm256_andnot_ps(b.v, a.v)}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask.v); }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return (uint32_t)_mm_popcnt_u32(lanes); }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return (wide_float){_mm256_blendv_ps(no.v, yes.v, which.v)};
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&espy_lanes_listed[lanes]));
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(words.v, order));
}

/* Shuffles stay within each half, so these two load what every fourth lane needs. */
ESPY_INLINE __m256 wide_load_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    __m256 low = _mm256_castps128_ps256(wide_one_row(base, stride, indices, shift));
    return _mm256_insertf128_ps(low, wide_one_row(base, stride, indices + 4, shift), 1);
}

ESPY_INLINE __m256 wide_load_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    __m256 low = _mm256_castps128_ps256(wide_two_points(points, indices, shift));
    return _mm256_insertf128_ps(low, wide_two_points(points, indices + 4, shift), 1);
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    __m256 rows[4] = {wide_load_rows(base, stride, indices, shift), wide_load_rows(base, stride, indices + 1, shift),
                      wide_load_rows(base, stride, indices + 2, shift),
                      wide_load_rows(base, stride, indices + 3, shift)};
    __m256 low[2] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])};
    __m256 high[2] = {_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3])};
    return (wide_rows){{{_mm256_shuffle_ps(low[0], low[1], 0x44)},
                        {_mm256_shuffle_ps(low[0], low[1], 0xEE)},
                        {_mm256_shuffle_ps(high[0], high[1], 0x44)},
                        {_mm256_shuffle_ps(high[0], high[1], 0xEE)}}};
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    __m256 low = wide_load_points(points, indices, shift);
    __m256 high = wide_load_points(points, indices + 2, shift);
    return (wide_vec){{_mm256_shuffle_ps(low, high, 0x88)}, {_mm256_shuffle_ps(low, high, 0xDD)}};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least)
{
    const wide_float *field = rows.field;
    __m256 low = _mm256_min_ps(_mm256_unpacklo_ps(field[0].v, field[1].v), _mm256_unpackhi_ps(field[0].v, field[1].v));
    __m256 high = _mm256_min_ps(_mm256_unpacklo_ps(field[2].v, field[3].v), _mm256_unpackhi_ps(field[2].v, field[3].v));
    __m256 all = _mm256_min_ps(_mm256_shuffle_ps(low, high, 0x44), _mm256_shuffle_ps(low, high, 0xEE));
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(all), _mm256_extractf128_ps(all, 1)));
}

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){_mm256_set1_pd(key)}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from) { return (wide_keys){_mm256_loadu_pd(from)}; }
ESPY_INLINE double wide_least_key(wide_keys keys)
{
    return wide_lesser_key(_mm_min_pd(_mm256_castpd256_pd128(keys.v), _mm256_extractf128_pd(keys.v, 1)));
}
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b)
{
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a.v, b.v, _CMP_LT_OQ));
}
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    __m256d some = _mm256_castps_pd(_mm256_unpacklo_ps(low.v, high.v));
    __m256d others = _mm256_castps_pd(_mm256_unpackhi_ps(low.v, high.v));
    return (wide_keys){_mm256_min_pd(so_far.v, _mm256_min_pd(some, others))};
}

#endif
