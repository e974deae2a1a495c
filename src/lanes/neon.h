/* Four lanes, on 64-bit ARM. lanes.h says what each function does. */
#ifndef WIDE_NEON_H
#define WIDE_NEON_H

#define WIDE_LANES 4
#define WIDE_KEY_LANES 2

typedef struct {
    float32x4_t v;
} wide_float;
typedef struct {
    uint32x4_t v;
} wide_mask;
typedef struct {
    float64x2_t v;
} wide_keys;

#include "lanes/types.h"

ESPY_INLINE uint32x4_t wide_integers(wide_words a) { return vreinterpretq_u32_f32(a.v); }
ESPY_INLINE wide_words wide_from_integers(uint32x4_t a) { return (wide_words){vreinterpretq_f32_u32(a)}; }

ESPY_INLINE wide_float wide_all(float value) { return (wide_float){vdupq_n_f32(value)}; }
ESPY_INLINE wide_words wide_all_words(uint32_t word) { return wide_from_integers(vdupq_n_u32(word)); }
ESPY_INLINE wide_float wide_load(const void *from)
{
    return (wide_float){vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)from))};
}
ESPY_INLINE void wide_store(void *to, wide_float a) { memcpy(to, &a, sizeof a); }

ESPY_INLINE wide_float wide_add(wide_float a, wide_float b) { return (wide_float){vaddq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sub(wide_float a, wide_float b) { return (wide_float){vsubq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_mul(wide_float a, wide_float b) { return (wide_float){vmulq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_div(wide_float a, wide_float b) { return (wide_float){vdivq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_min(wide_float a, wide_float b) { return (wide_float){vminq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_max(wide_float a, wide_float b) { return (wide_float){vmaxq_f32(a.v, b.v)}; }
ESPY_INLINE wide_float wide_sqrt(wide_float a) { return (wide_float){vsqrtq_f32(a.v)}; }
ESPY_INLINE wide_float wide_mul_add(wide_float a, wide_float b, wide_float c)
{
    return (wide_float){vfmaq_f32(c.v, a.v, b.v)};
}

ESPY_INLINE wide_words wide_and(wide_words a, wide_words b)
{
    return wide_from_integers(vandq_u32(wide_integers(a), wide_integers(b)));
}
ESPY_INLINE wide_words wide_or(wide_words a, wide_words b)
{
    return wide_from_integers(vorrq_u32(wide_integers(a), wide_integers(b)));
}
ESPY_INLINE wide_words wide_xor(wide_words a, wide_words b)
{
    return wide_from_integers(veorq_u32(wide_integers(a), wide_integers(b)));
}
ESPY_INLINE wide_words wide_drop_byte(wide_words a) { return wide_from_integers(vshrq_n_u32(wide_integers(a), 8)); }
ESPY_INLINE wide_words wide_signs(wide_words a)
{
    return wide_from_integers(vtstq_u32(wide_integers(a), vdupq_n_u32(ESPY_SIGN_BIT)));
}

ESPY_INLINE wide_mask wide_less(wide_float a, wide_float b) { return (wide_mask){vcltq_f32(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_at_most(wide_float a, wide_float b) { return (wide_mask){vcleq_f32(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_same(wide_words a, wide_words b)
{
    return (wide_mask){vceqq_u32(wide_integers(a), wide_integers(b))};
}
ESPY_INLINE wide_mask wide_both(wide_mask a, wide_mask b) { return (wide_mask){vandq_u32(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_either(wide_mask a, wide_mask b) { return (wide_mask){vorrq_u32(a.v, b.v)}; }
ESPY_INLINE wide_mask wide_but_not(wide_mask a, wide_mask b) { return (wide_mask){vbicq_u32(a.v, b.v)}; }
ESPY_INLINE uint32_t wide_bits(wide_mask mask) { return vaddvq_u32(vandq_u32(mask.v, vld1q_u32(espy_lane_bits))); }
ESPY_INLINE uint32_t wide_count(uint32_t lanes) { return espy_lanes_counted[lanes]; }
ESPY_INLINE wide_float wide_select(wide_mask which, wide_float yes, wide_float no)
{
    return (wide_float){vbslq_f32(which.v, yes.v, no.v)};
}

ESPY_INLINE void wide_pack(void *to, wide_words words, uint32_t lanes)
{
    uint8x16_t order = vld1q_u8((const uint8_t *)espy_lane_bytes[lanes]);
    wide_store(to, (wide_words){vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(words.v), order))});
}

ESPY_INLINE wide_rows wide_gather_rows(const void *base, size_t stride, const uint32_t *indices, int shift)
{
    float32x4x2_t even = vzipq_f32(wide_load(wide_row(base, stride, indices, shift, 0)).v,
                                   wide_load(wide_row(base, stride, indices, shift, 2)).v);
    float32x4x2_t odd = vzipq_f32(wide_load(wide_row(base, stride, indices, shift, 1)).v,
                                  wide_load(wide_row(base, stride, indices, shift, 3)).v);
    float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
    float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
    return (wide_rows){{{low.val[0]}, {low.val[1]}, {high.val[0]}, {high.val[1]}}};
}

ESPY_INLINE wide_vec wide_gather_points(const espy_vec2 *points, const uint32_t *indices, int shift)
{
    float32x4_t low = vcombine_f32(vld1_f32(&points[indices[0] >> shift].x), vld1_f32(&points[indices[1] >> shift].x));
    float32x4_t high = vcombine_f32(vld1_f32(&points[indices[2] >> shift].x), vld1_f32(&points[indices[3] >> shift].x));
    return (wide_vec){{vuzp1q_f32(low, high)}, {vuzp2q_f32(low, high)}};
}

ESPY_INLINE void wide_least_of_each(wide_rows rows, float *least)
{
    const wide_float *field = rows.field;
    vst1q_f32(least, vpminq_f32(vpminq_f32(field[0].v, field[1].v), vpminq_f32(field[2].v, field[3].v)));
}

ESPY_INLINE wide_keys wide_all_keys(double key) { return (wide_keys){vdupq_n_f64(key)}; }
ESPY_INLINE wide_keys wide_load_keys(const void *from) { return (wide_keys){vreinterpretq_f64_f32(wide_load(from).v)}; }
ESPY_INLINE double wide_least_key(wide_keys keys) { return vminvq_f64(keys.v); }
ESPY_INLINE uint32_t wide_keys_below(wide_keys a, wide_keys b)
{
    return vaddv_u32(vand_u32(vmovn_u64(vcltq_f64(a.v, b.v)), vld1_u32(espy_lane_bits)));
}
ESPY_INLINE wide_keys wide_least_keys(wide_keys so_far, wide_words high, wide_words low)
{
    float32x4x2_t keys = vzipq_f32(low.v, high.v);
    float64x2_t least = vminq_f64(vreinterpretq_f64_f32(keys.val[0]), vreinterpretq_f64_f32(keys.val[1]));
    return (wide_keys){vminq_f64(so_far.v, least)};
}

#endif
