/* The 128-bit pieces from which SSE2, AVX2 and AVX-512 build their vectors. */
#ifndef WIDE_X86_H
#define WIDE_X86_H

ESPY_INLINE __m128 wide_one_row(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    return _mm_loadu_ps(wide_row(base, stride, indices, shift, 0));
}

ESPY_INLINE __m128 wide_two_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    __m128 first = _mm_castsi128_ps(_mm_loadl_epi64(wide_row(points, sizeof *points, indices, shift, 0)));
    double second;
    memcpy(&second, wide_row(points, sizeof *points, indices, shift, 1), sizeof second);
    return _mm_castpd_ps(_mm_unpacklo_pd(_mm_castps_pd(first), _mm_set_sd(second)));
}

ESPY_INLINE double wide_lesser_key(__m128d keys)
{
    return _mm_cvtsd_f64(_mm_min_sd(keys, _mm_unpackhi_pd(keys, keys)));
}

#endif
