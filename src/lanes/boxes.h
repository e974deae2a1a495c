/* Vectors and boxes in lanes. */
#ifndef WIDE_BOXES_H
#define WIDE_BOXES_H

#include "lanes/lanes.h"

/* Lengths are padded by this fraction of themselves. It covers the rules' tolerance of 1e-6 and the rounding of a few
 * dozen operations, each within 6e-8. Differences are taken first, so rounding does not grow far from the origin. */
#define WIDE_PAD 1e-5F

/* The same for squares of lengths. */
#define WIDE_SURELY_MORE (1 + 2 * WIDE_PAD)
#define WIDE_SURELY_LESS (1 - 2 * WIDE_PAD)

/* And for a signed area, in squares of its longest offset. It is a few products of two, each out by at most 2e-7. */
#define WIDE_AREA_ROUNDING 3e-6F

typedef struct wide_box {
    wide_vec min, max;
} wide_box;

ESPY_INLINE wide_vec wide_vec_all(espy_vec2 v) { return (wide_vec){wide_all(v.x), wide_all(v.y)}; }
ESPY_INLINE wide_vec wide_vec_load(const float *x, const float *y) { return (wide_vec){wide_load(x), wide_load(y)}; }
ESPY_INLINE wide_vec wide_vec_add(wide_vec a, wide_vec b) { return (wide_vec){wide_add(a.x, b.x), wide_add(a.y, b.y)}; }
ESPY_INLINE wide_vec wide_vec_min(wide_vec a, wide_vec b) { return (wide_vec){wide_min(a.x, b.x), wide_min(a.y, b.y)}; }
ESPY_INLINE wide_vec wide_vec_max(wide_vec a, wide_vec b) { return (wide_vec){wide_max(a.x, b.x), wide_max(a.y, b.y)}; }
ESPY_INLINE wide_vec wide_vec_scale(wide_vec v, wide_float by)
{
    return (wide_vec){wide_mul(v.x, by), wide_mul(v.y, by)};
}
ESPY_INLINE wide_float wide_dot(wide_vec a, wide_vec b) { return wide_mul_add(a.x, b.x, wide_mul(a.y, b.y)); }
ESPY_INLINE wide_float wide_cross(wide_vec a, wide_vec b) { return wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x)); }
ESPY_INLINE wide_float wide_length(wide_vec v) { return wide_sqrt(wide_dot(v, v)); }

ESPY_INLINE wide_vec wide_between(wide_vec from, wide_vec to)
{
    return (wide_vec){wide_sub(to.x, from.x), wide_sub(to.y, from.y)};
}

ESPY_INLINE void wide_vec_store(float *x, float *y, wide_vec v)
{
    wide_store(x, v.x);
    wide_store(y, v.y);
}

ESPY_INLINE wide_vec wide_vec_select(wide_mask which, wide_vec yes, wide_vec no)
{
    return (wide_vec){wide_select(which, yes.x, no.x), wide_select(which, yes.y, no.y)};
}

ESPY_INLINE wide_mask wide_vec_same(wide_vec a, wide_vec b)
{
    return wide_both(wide_same(a.x, b.x), wide_same(a.y, b.y));
}

/* At least the length, and at most 1.5 times it. */
ESPY_INLINE wide_float wide_rough_length(wide_vec v) { return wide_add(wide_abs(v.x), wide_abs(v.y)); }

/* The length along x or along y, whichever is more. */
ESPY_INLINE wide_float wide_longer_side(wide_vec v) { return wide_max(wide_abs(v.x), wide_abs(v.y)); }

ESPY_INLINE wide_box wide_box_all(espy_box box) { return (wide_box){wide_vec_all(box.min), wide_vec_all(box.max)}; }
ESPY_INLINE wide_box wide_no_box(void) { return wide_box_all(ESPY_NO_BOX); }
ESPY_INLINE wide_box wide_box_around(wide_vec a, wide_vec b)
{
    return (wide_box){wide_vec_min(a, b), wide_vec_max(a, b)};
}

ESPY_INLINE wide_box wide_box_union(wide_box a, wide_box b)
{
    return (wide_box){wide_vec_min(a.min, b.min), wide_vec_max(a.max, b.max)};
}

ESPY_INLINE wide_box wide_box_grown(wide_box box, wide_vec by)
{
    return (wide_box){wide_between(by, box.min), wide_vec_add(box.max, by)};
}

ESPY_INLINE wide_box wide_box_unless(wide_mask empty, wide_box box)
{
    return (wide_box){wide_vec_select(empty, wide_no_box().min, box.min),
                      wide_vec_select(empty, wide_no_box().max, box.max)};
}

ESPY_INLINE wide_mask wide_boxes_meet(wide_box a, wide_box b)
{
    wide_mask along_x = wide_both(wide_at_most(a.min.x, b.max.x), wide_at_most(b.min.x, a.max.x));
    wide_mask along_y = wide_both(wide_at_most(a.min.y, b.max.y), wide_at_most(b.min.y, a.max.y));
    return wide_both(along_x, along_y);
}

/* Does the box reach the strip about a line? The strip's half width is in lengths of the line's normal. */
ESPY_INLINE wide_mask wide_box_meets_line(wide_box box, wide_vec point, wide_vec normal, wide_float half_width)
{
    wide_vec low = wide_between(point, box.min);
    wide_vec high = wide_between(point, box.max);
    wide_box terms = wide_box_around((wide_vec){wide_mul(low.x, normal.x), wide_mul(low.y, normal.y)},
                                     (wide_vec){wide_mul(high.x, normal.x), wide_mul(high.y, normal.y)});
    /* Each term has been rounded four times. */
    wide_float size = wide_add(wide_rough_length(terms.min), wide_rough_length(terms.max));
    wide_float reach = wide_mul_add(size, wide_all(1e-6F), half_width);
    return wide_both(wide_at_most(wide_add(terms.min.x, terms.min.y), reach),
                     wide_at_most(wide_negate(reach), wide_add(terms.max.x, terms.max.y)));
}

/* The box about every lane's. The maxima are negated, so that one reduction serves all four sides. */
ESPY_INLINE espy_box wide_box_of_lanes(wide_box boxes)
{
    float least[4];
    wide_least_of_each((wide_rows){{boxes.min.x, boxes.min.y, wide_negate(boxes.max.x), wide_negate(boxes.max.y)}},
                       least);
    return (espy_box){{least[0], least[1]}, {-least[2], -least[3]}};
}

#endif
