/* Four lanes, in WebAssembly. lanes.h says what each function does.
 * It uses Clang's own vectors, because Unity's Web build cannot find wasm_simd128.h.
 * kernels/baseline.c asks for each WebAssembly builtin before it includes this. */
#ifndef WIDE_WASM_H
#define WIDE_WASM_H

#define WIDE_LANES 4
#define WIDE_KEY_LANES 2

typedef float wide_f32x4 __attribute__((vector_size(16)));
typedef int32_t wide_i32x4 __attribute__((vector_size(16)));
typedef double wide_f64x2 __attribute__((vector_size(16)));
typedef int64_t wide_i64x2 __attribute__((vector_size(16)));
typedef signed char wide_i8x16 __attribute__((vector_size(16)));

typedef struct {
    wide_f32x4 v;
} wide_float;
typedef struct {
    wide_i32x4 v;
} wide_mask;
typedef struct {
    wide_f64x2 v;
} wide_keys;

#include "lanes/types.h"

/* Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`. Clang would merge plain shuffles into ones that no processor
 * has, but leaves these alone. */
#define WIDE_BYTES(lane) 4 * (lane), 4 * (lane) + 1, 4 * (lane) + 2, 4 * (lane) + 3
#define WIDE_SHUFFLE(a, b, i, j, k, l)                                                                                 \
    ((wide_f32x4)__builtin_wasm_shuffle_i8x16((wide_i8x16)(a), (wide_i8x16)(b), WIDE_BYTES(i), WIDE_BYTES(j),          \
                                              WIDE_BYTES(k), WIDE_BYTES(l)))

ESPY_INLINE wide_i32x4 wide_integers(wide_words a) { return (wide_i32x4)a.v; }
ESPY_INLINE wide_words wide_from_integers(wide_i32x4 a) { return (wide_words){(wide_f32x4)a}; }

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){{value, value, value, value}}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return wide_from_integers((int32_t)word | (wide_i32x4){0}); }
ESPY_INLINE void wide_store(void *to, wide_float a) { memcpy(to, &a, sizeof a); }
ESPY_INLINE wide_float wide_load(const void *from)
{
    wide_float lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return (wide_float){a.v + b.v}; }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return (wide_float){a.v - b.v}; }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return (wide_float){a.v * b.v}; }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return (wide_float){a.v / b.v}; }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b)
{
    return (wide_float){__builtin_wasm_pmin_f32x4(a.v, b.v)};
}
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b)
{
    return (wide_float){__builtin_wasm_pmax_f32x4(a.v, b.v)};
}
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float){__builtin_wasm_sqrt_f32x4(a.v)}; }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c) { return wide_add(wide_mul(a, b), c); }

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b)
{
    return wide_from_integers(wide_integers(a) & wide_integers(b));
}
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b)
{
    return wide_from_integers(wide_integers(a) | wide_integers(b));
}
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b)
{
    return wide_from_integers(wide_integers(a) ^ wide_integers(b));
}
ESPY_INLINE wide_words wide_drop_byte(wide_words a) { return wide_from_integers(wide_integers(a) >> 8 & 0xFFFFFF); }
ESPY_INLINE wide_words wide_signs(wide_words a) { return wide_from_integers(wide_integers(a) >> 31); }

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b) { return (wide_mask){a.v < b.v}; }
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b) { return (wide_mask){a.v <= b.v}; }
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b)
{
    return (wide_mask){wide_integers(a) == wide_integers(b)};
}
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){a.v & b.v}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){a.v | b.v}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){a.v & ~b.v}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return __builtin_wasm_bitmask_i32x4(mask.v); }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return (uint32_t)__builtin_popcount(lanes); }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return wide_from_integers((wide_integers(yes) & which.v) | (wide_integers(no) & ~which.v));
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    wide_i8x16 order = (wide_i8x16)wide_load(espy_lane_bytes[lanes]).v;
    wide_store(to, (wide_words){(wide_f32x4)__builtin_wasm_swizzle_i8x16((wide_i8x16)words.v, order)});
}

ESPY_INLINE wide_rows wide_transpose(wide_f32x4 first, wide_f32x4 second, wide_f32x4 third, wide_f32x4 fourth)
{
    wide_f32x4 low[2] = {WIDE_SHUFFLE(first, second, 0, 4, 1, 5), WIDE_SHUFFLE(third, fourth, 0, 4, 1, 5)};
    wide_f32x4 high[2] = {WIDE_SHUFFLE(first, second, 2, 6, 3, 7), WIDE_SHUFFLE(third, fourth, 2, 6, 3, 7)};
    return (wide_rows){{{WIDE_SHUFFLE(low[0], low[1], 0, 1, 4, 5)},
                        {WIDE_SHUFFLE(low[0], low[1], 2, 3, 6, 7)},
                        {WIDE_SHUFFLE(high[0], high[1], 0, 1, 4, 5)},
                        {WIDE_SHUFFLE(high[0], high[1], 2, 3, 6, 7)}}};
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    return wide_transpose(
        wide_load(wide_row(base, stride, indices, shift, 0)).v, wide_load(wide_row(base, stride, indices, shift, 1)).v,
        wide_load(wide_row(base, stride, indices, shift, 2)).v, wide_load(wide_row(base, stride, indices, shift, 3)).v);
}

ESPY_INLINE wide_i64x2 wide_two_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    int64_t first;
    int64_t second;
    memcpy(&first, &points[indices[0] >> shift], sizeof first);
    memcpy(&second, &points[indices[1] >> shift], sizeof second);
    return (wide_i64x2){first, second};
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    wide_i64x2 low = wide_two_points(points, indices, shift);
    wide_i64x2 high = wide_two_points(points, indices + 2, shift);
    return (wide_vec){{WIDE_SHUFFLE(low, high, 0, 2, 4, 6)}, {WIDE_SHUFFLE(low, high, 1, 3, 5, 7)}};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least)
{
    wide_rows lanes = wide_transpose(rows.field[0].v, rows.field[1].v, rows.field[2].v, rows.field[3].v);
    wide_store(least, wide_min(wide_min(lanes.field[0], lanes.field[1]), wide_min(lanes.field[2], lanes.field[3])));
}

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){{key, key}}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from) { return (wide_keys){(wide_f64x2)wide_load(from).v}; }
ESPY_INLINE double wide_least_key(wide_keys keys)
{
    return __builtin_wasm_pmin_f64x2(keys.v, (wide_f64x2){keys.v[1], keys.v[1]})[0];
}
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b) { return __builtin_wasm_bitmask_i64x2(a.v < b.v); }
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    wide_f64x2 some = (wide_f64x2)WIDE_SHUFFLE(low.v, high.v, 0, 4, 1, 5);
    wide_f64x2 others = (wide_f64x2)WIDE_SHUFFLE(low.v, high.v, 2, 6, 3, 7);
    return (wide_keys){__builtin_wasm_pmin_f64x2(so_far.v, __builtin_wasm_pmin_f64x2(some, others))};
}

#endif
