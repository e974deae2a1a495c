/* Sixteen lanes, with AVX-512. lanes.h says what each function does. */
#ifndef WIDE_AVX512_H
#define WIDE_AVX512_H

#define WIDE_LANES 16
#define WIDE_KEY_LANES 8

typedef struct {
    __m512 v;
} wide_float;
typedef struct {
    __mmask16 v;
} wide_mask;
typedef struct {
    __m512d v;
} wide_keys;

#include "lanes/types.h"
#include "lanes/x86.h"

ESPY_INLINE __m512i wide_integers(wide_words a) { return _mm512_castps_si512(a.v); }
ESPY_INLINE wide_words wide_from_integers(__m512i a) { return (wide_words){_mm512_castsi512_ps(a)}; }

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){_mm512_set1_ps(value)}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return wide_from_integers(_mm512_set1_epi32((int)word)); }
ESPY_INLINE wide_float wide_load(const void *from) { return (wide_float){_mm512_loadu_ps(from)}; }
ESPY_INLINE void wide_store(void *to, wide_float a) { _mm512_storeu_ps(to, a.v); }

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return (wide_float){_mm512_add_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return (wide_float){_mm512_sub_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return (wide_float){_mm512_mul_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return (wide_float){_mm512_div_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return (wide_float){_mm512_min_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return (wide_float){_mm512_max_ps(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float){_mm512_sqrt_ps(a.v)}; }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c)
{
    return (wide_float){_mm512_fmadd_ps(a.v, b.v, c.v)};
}

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b) { return (wide_words){_mm512_and_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b) { return (wide_words){_mm512_or_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b) { return (wide_words){_mm512_xor_ps(a.v, b.v)}; }
ESPY_INLINE wide_words wide_drop_byte(wide_words a)
{
    return wide_from_integers(_mm512_srli_epi32(wide_integers(a), 8));
}
ESPY_INLINE wide_words wide_signs(wide_words a) { return wide_from_integers(_mm512_srai_epi32(wide_integers(a), 31)); }

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b)
{
    return (wide_mask){_mm512_cmp_ps_mask(a.v, b.v, _CMP_LT_OQ)};
}
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b)
{
    return (wide_mask){_mm512_cmp_ps_mask(a.v, b.v, _CMP_LE_OQ)};
}
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b)
{
    return (wide_mask){_mm512_cmpeq_epi32_mask(wide_integers(a), wide_integers(b))};
}
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){_kand_mask16(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){_kor_mask16(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){_kandn_mask16(b.v, a.v)}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return _cvtmask16_u32(mask.v); }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return (uint32_t)_mm_popcnt_u32(lanes); }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return (wide_float){_mm512_mask_blend_ps(which.v, no.v, yes.v)};
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    _mm512_storeu_ps(to, _mm512_mask_compress_ps(words.v, (__mmask16)lanes, words.v));
}

ESPY_INLINE __m512 wide_join_quarters(__m128 first, __m128 second, __m128 third, __m128 fourth)
{
    __m512 low = _mm512_insertf32x4(_mm512_castps128_ps512(first), second, 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(low, third, 2), fourth, 3);
}

/* Shuffles stay within each quarter, so these two load what every fourth lane needs. */
ESPY_INLINE __m512 wide_load_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    return wide_join_quarters(
        wide_one_row(base, stride, indices, shift), wide_one_row(base, stride, indices + 4, shift),
        wide_one_row(base, stride, indices + 8, shift), wide_one_row(base, stride, indices + 12, shift));
}

ESPY_INLINE __m512 wide_load_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    return wide_join_quarters(wide_two_points(points, indices, shift), wide_two_points(points, indices + 4, shift),
                              wide_two_points(points, indices + 8, shift),
                              wide_two_points(points, indices + 12, shift));
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    __m512 rows[4] = {wide_load_rows(base, stride, indices, shift), wide_load_rows(base, stride, indices + 1, shift),
                      wide_load_rows(base, stride, indices + 2, shift),
                      wide_load_rows(base, stride, indices + 3, shift)};
    __m512 low[2] = {_mm512_unpacklo_ps(rows[0], rows[1]), _mm512_unpacklo_ps(rows[2], rows[3])};
    __m512 high[2] = {_mm512_unpackhi_ps(rows[0], rows[1]), _mm512_unpackhi_ps(rows[2], rows[3])};
    return (wide_rows){{{_mm512_shuffle_ps(low[0], low[1], 0x44)},
                        {_mm512_shuffle_ps(low[0], low[1], 0xEE)},
                        {_mm512_shuffle_ps(high[0], high[1], 0x44)},
                        {_mm512_shuffle_ps(high[0], high[1], 0xEE)}}};
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    __m512 low = wide_load_points(points, indices, shift);
    __m512 high = wide_load_points(points, indices + 2, shift);
    return (wide_vec){{_mm512_shuffle_ps(low, high, 0x88)}, {_mm512_shuffle_ps(low, high, 0xDD)}};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least)
{
    const wide_float *field = rows.field;
    __m512 low = _mm512_min_ps(_mm512_unpacklo_ps(field[0].v, field[1].v), _mm512_unpackhi_ps(field[0].v, field[1].v));
    __m512 high = _mm512_min_ps(_mm512_unpacklo_ps(field[2].v, field[3].v), _mm512_unpackhi_ps(field[2].v, field[3].v));
    __m512 all = _mm512_min_ps(_mm512_shuffle_ps(low, high, 0x44), _mm512_shuffle_ps(low, high, 0xEE));
    __m256 half = _mm256_min_ps(_mm512_castps512_ps256(all), _mm512_extractf32x8_ps(all, 1));
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps(half, 1)));
}

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){_mm512_set1_pd(key)}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from) { return (wide_keys){_mm512_loadu_pd(from)}; }
ESPY_INLINE double wide_least_key(wide_keys keys) { return _mm512_reduce_min_pd(keys.v); }
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b) { return _mm512_cmp_pd_mask(a.v, b.v, _CMP_LT_OQ); }
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    __m512d some = _mm512_castps_pd(_mm512_unpacklo_ps(low.v, high.v));
    __m512d others = _mm512_castps_pd(_mm512_unpackhi_ps(low.v, high.v));
    return (wide_keys){_mm512_min_pd(so_far.v, _mm512_min_pd(some, others))};
}

#endif
