/* The lane type, and the few operations that C's operators do not give. All that differs between instruction sets is
 * here. The including file defines WIDE_LANES, and WIDE_SIMD for its name.
 *
 * Comparisons give a wide_mask, to be combined with & | ~ only. Every name in this folder starts with wide_ or WIDE_,
 * so that the single-file build can rename each copy. */
#ifndef WIDE_LANES_H
#define WIDE_LANES_H

#if WIDE_LANES == 1
typedef float wide_float;
typedef int32_t wide_mask;
#else
typedef float wide_float __attribute__((vector_size(4 * WIDE_LANES)));
typedef int32_t wide_mask __attribute__((vector_size(4 * WIDE_LANES)));
#endif

#define WIDE_ALL_LANES ((1U << WIDE_LANES) - 1)

/* For a short loop of fixed length. The web build unrolls no other, to stay small. */
#if defined(__clang__) && WIDE_LANES > 1
#define WIDE_UNROLLED _Pragma("unroll")
#else
#define WIDE_UNROLLED
#endif

/* Loops over the vectors in a leaf or node. */
#define WIDE_EACH_PART(part)                                                                                           \
    WIDE_UNROLLED                                                                                                      \
    for (uint32_t part = 0; (part) < ESPY_WIDTH; (part) += WIDE_LANES)

ESPY_INLINE wide_float wide_load(const void *from)
{
    wide_float lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ESPY_INLINE wide_mask wide_load_words(const uint32_t *from)
{
    wide_mask lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ESPY_INLINE wide_mask wide_as_words(wide_float lanes)
{
    wide_mask words;
    memcpy(&words, &lanes, sizeof words);
    return words;
}

#if WIDE_LANES == 8
/* GCC would split a copy in two, through the stack. */
ESPY_INLINE void wide_store(void *to, wide_float lanes) { _mm256_storeu_ps(to, lanes); }
#else
ESPY_INLINE void wide_store(void *to, wide_float lanes) { memcpy(to, &lanes, sizeof lanes); }
#endif
ESPY_INLINE void wide_store_words(uint32_t *to, wide_mask words) { wide_store(to, wide_load(&words)); }
ESPY_INLINE wide_float wide_all(float value) { return value - (wide_float){0}; }
ESPY_INLINE wide_mask wide_all_words(uint32_t word) { return (int32_t)word | (wide_mask){0}; }

#if WIDE_LANES == 1
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no) { return which & 1 ? yes : no; }
ESPY_INLINE wide_mask wide_select_words(wide_mask which, wide_mask yes, wide_mask no) { return which & 1 ? yes : no; }
ESPY_INLINE wide_float wide_abs(wide_float a) { return fabsf(a); }
ESPY_INLINE wide_mask wide_count_true(wide_mask counts, wide_mask which) { return counts + (which & 1); }
#else
ESPY_INLINE wide_mask wide_select_words(wide_mask which, wide_mask yes, wide_mask no)
{
    return (yes & which) | (no & ~which);
}
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return (wide_float)wide_select_words(which, (wide_mask)yes, (wide_mask)no);
}
ESPY_INLINE wide_float wide_abs(wide_float a) { return (wide_float)((wide_mask)a & 0x7FFFFFFF); }
ESPY_INLINE wide_mask wide_count_true(wide_mask counts, wide_mask which) { return counts - which; }
#endif

#if WIDE_LANES == 1
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return espy_minf(a, b); }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return espy_maxf(a, b); }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return sqrtf(a); }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)mask & 1; }
#elif WIDE_LANES == 8
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return _mm256_min_ps(a, b); }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return _mm256_max_ps(a, b); }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return _mm256_sqrt_ps(a); }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }
#elif defined(__SSE2__)
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return _mm_min_ps(a, b); }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return _mm_max_ps(a, b); }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return _mm_sqrt_ps(a); }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps((__m128)mask); }
#elif defined(__aarch64__)
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return vminq_f32(a, b); }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return vmaxq_f32(a, b); }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return vsqrtq_f32(a); }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)vaddvq_s32(mask & (wide_mask){1, 2, 4, 8}); }
#else
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b)
{
    return (wide_float)wasm_f32x4_pmin((v128_t)a, (v128_t)b);
}
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b)
{
    return (wide_float)wasm_f32x4_pmax((v128_t)a, (v128_t)b);
}
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float)wasm_f32x4_sqrt((v128_t)a); }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#endif

/* a * b + c, fused where that is quicker. */
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c)
{
#if WIDE_LANES == 8
    return _mm256_fmadd_ps(a, b, c);
#else
    return a * b + c;
#endif
}

/* Two lanes of `a`, numbered from 0, and two of `b`, from 4. For the web, Clang would merge plain shuffles into ones
 * that no processor has. */
#ifdef __wasm_simd128__
#define WIDE_SHUFFLE(a, b, i, j, k, l) ((wide_float)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), i, j, k, l))
#else
#define WIDE_LANE_OF(a, b, i) ((i) < 4 ? (a) : (b))[(i) % 4]
#define WIDE_SHUFFLE(a, b, i, j, k, l)                                                                                 \
    ((wide_float){WIDE_LANE_OF(a, b, i), WIDE_LANE_OF(a, b, j), WIDE_LANE_OF(a, b, k), WIDE_LANE_OF(a, b, l)})
#endif

/* Four wide values, such as the two ends of some paths. */
typedef struct wide_four {
    wide_float a, b, c, d;
} wide_four;

/* Transposes WIDE_LANES rows of four floats, the rows being `base + stride * index[lane]`. */
ESPY_INLINE wide_four wide_gather(const void *base, size_t stride, const uint32_t *index)
{
#define WIDE_ROW(lane) ((const char *)base + stride * index[lane])
#if WIDE_LANES == 1
    wide_four rows;
    memcpy(&rows, WIDE_ROW(0), sizeof rows);
    return rows;
#elif WIDE_LANES == 8
#define WIDE_ROWS(lane) _mm256_loadu2_m128((const float *)WIDE_ROW((lane) + 4), (const float *)WIDE_ROW(lane))
    __m256 r0 = WIDE_ROWS(0), r1 = WIDE_ROWS(1), r2 = WIDE_ROWS(2), r3 = WIDE_ROWS(3);
    __m256 low01 = _mm256_unpacklo_ps(r0, r1), low23 = _mm256_unpacklo_ps(r2, r3);
    __m256 high01 = _mm256_unpackhi_ps(r0, r1), high23 = _mm256_unpackhi_ps(r2, r3);
    return (wide_four){_mm256_shuffle_ps(low01, low23, 0x44), _mm256_shuffle_ps(low01, low23, 0xEE),
                       _mm256_shuffle_ps(high01, high23, 0x44), _mm256_shuffle_ps(high01, high23, 0xEE)};
#else
    wide_float r0 = wide_load(WIDE_ROW(0)), r1 = wide_load(WIDE_ROW(1));
    wide_float r2 = wide_load(WIDE_ROW(2)), r3 = wide_load(WIDE_ROW(3));
    wide_float low01 = WIDE_SHUFFLE(r0, r1, 0, 4, 1, 5), low23 = WIDE_SHUFFLE(r2, r3, 0, 4, 1, 5);
    wide_float high01 = WIDE_SHUFFLE(r0, r1, 2, 6, 3, 7), high23 = WIDE_SHUFFLE(r2, r3, 2, 6, 3, 7);
    return (wide_four){WIDE_SHUFFLE(low01, low23, 0, 1, 4, 5), WIDE_SHUFFLE(low01, low23, 2, 3, 6, 7),
                       WIDE_SHUFFLE(high01, high23, 0, 1, 4, 5), WIDE_SHUFFLE(high01, high23, 2, 3, 6, 7)};
#endif
}

/* The least of each of four values' lanes. */
ESPY_INLINE void wide_least_of_each(wide_four values, float *least)
{
#if WIDE_LANES == 1
    memcpy(least, &values, sizeof values);
#elif WIDE_LANES == 8
    __m256 ab = wide_min(_mm256_unpacklo_ps(values.a, values.b), _mm256_unpackhi_ps(values.a, values.b));
    __m256 cd = wide_min(_mm256_unpacklo_ps(values.c, values.d), _mm256_unpackhi_ps(values.c, values.d));
    __m256 all = wide_min(_mm256_shuffle_ps(ab, cd, 0x44), _mm256_shuffle_ps(ab, cd, 0xEE));
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(all), _mm256_extractf128_ps(all, 1)));
#else
    wide_four columns = wide_gather(&values, sizeof(wide_float), (const uint32_t[]){0, 1, 2, 3});
    wide_store(least, wide_min(wide_min(columns.a, columns.b), wide_min(columns.c, columns.d)));
#endif
}

ESPY_INLINE float wide_least(wide_float value)
{
    float least[4];
    wide_least_of_each((wide_four){value, value, value, value}, least);
    return least[0];
}

ESPY_INLINE float wide_most(wide_float value) { return 0 - wide_least(0 - value); }

#if WIDE_LANES == 8
ESPY_INLINE __m256i wide_lane_order(uint32_t lanes)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&espy_lanes_listed[lanes]));
}
#endif

/* Copies a set of lanes out of eight words, with no branch. Writes up to eight words. */
ESPY_INLINE void wide_pack_lanes(void *to, const void *from, uint32_t lanes)
{
#if WIDE_LANES == 8
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(wide_load(from), wide_lane_order(lanes)));
#elif WIDE_LANES == 4 && defined(__wasm_simd128__)
    WIDE_EACH_PART (part) {
        uint32_t half = lanes >> part & 0xF;
        v128_t order = wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(&espy_lanes_listed[half]));
        wide_store(to, (wide_float)wasm_i8x16_swizzle(wasm_v128_load((const float *)from + part),
                                                      order * 0x04040404 + 0x03020100));
        to = (float *)to + espy_lanes_counted[half];
    }
#else
    uint64_t order = espy_lanes_listed[lanes];
    WIDE_UNROLLED
    for (size_t i = 0; i < ESPY_WIDTH; i++)
        memcpy((char *)to + 4 * i, (const char *)from + 4 * (order >> 8 * i & 7), 4);
#endif
}

/* Lists a set of lanes, each plus `first`. Writes eight words. */
ESPY_INLINE void wide_number_lanes(uint32_t *to, uint32_t first, uint32_t lanes)
{
#if WIDE_LANES == 8
    wide_store_words(to, (wide_mask)wide_lane_order(lanes) + (int32_t)first);
#else
    uint64_t order = espy_lanes_listed[lanes];
    WIDE_UNROLLED
    for (size_t i = 0; i < ESPY_WIDTH; i++) to[i] = first + (order >> 8 * i & 7);
#endif
}

#endif
