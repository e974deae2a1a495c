/* Vectors and boxes in lanes. */
#ifndef WIDE_BOXES_H
#define WIDE_BOXES_H

#include "wide/lanes.h"

/* Lengths are padded by this fraction, which covers the rules' tolerance and all rounding here. Differences are taken
 * first, so rounding is relative to them and does not grow far from the origin. */
#define WIDE_PAD 1e-5F

/* The same for squares. */
#define WIDE_SURELY_MORE (1 + 2 * WIDE_PAD)
#define WIDE_SURELY_LESS (1 - 2 * WIDE_PAD)

/* So few units stay in a core's own cache, where prefetching only costs. */
enum { WIDE_CACHED_UNITS = 16384 };

typedef struct wide_vec {
    wide_float x, y;
} wide_vec;

typedef struct wide_box {
    wide_vec min, max;
} wide_box;

ESPY_INLINE wide_vec wide_vec_all(espy_vec2 v) { return (wide_vec){wide_all(v.x), wide_all(v.y)}; }
ESPY_INLINE wide_vec wide_sub(wide_vec a, wide_vec b) { return (wide_vec){a.x - b.x, a.y - b.y}; }
ESPY_INLINE wide_vec wide_vec_select(wide_mask which, wide_vec yes, wide_vec no)
{
    return (wide_vec){wide_select(which, yes.x, no.x), wide_select(which, yes.y, no.y)};
}
ESPY_INLINE wide_float wide_dot(wide_vec a, wide_vec b) { return wide_mul_add(a.x, b.x, a.y * b.y); }
ESPY_INLINE wide_float wide_cross(wide_vec a, wide_vec b) { return wide_mul_add(a.x, b.y, -(a.y * b.x)); }
ESPY_INLINE wide_float wide_square(wide_float a) { return a * a; }
ESPY_INLINE wide_float wide_not_negative(wide_float a) { return wide_max(a, wide_all(0)); }

/* At least the length, and at most 1.5 times it. */
ESPY_INLINE wide_float wide_rough_length(wide_vec v) { return wide_abs(v.x) + wide_abs(v.y); }

ESPY_INLINE wide_box wide_box_all(espy_box box) { return (wide_box){wide_vec_all(box.min), wide_vec_all(box.max)}; }

ESPY_INLINE wide_box wide_box_around(wide_vec a, wide_vec b)
{
    return (wide_box){{wide_min(a.x, b.x), wide_min(a.y, b.y)}, {wide_max(a.x, b.x), wide_max(a.y, b.y)}};
}

ESPY_INLINE wide_box wide_box_grown(wide_box box, wide_float x, wide_float y)
{
    return (wide_box){{box.min.x - x, box.min.y - y}, {box.max.x + x, box.max.y + y}};
}

ESPY_INLINE wide_mask wide_boxes_apart(wide_box a, wide_box b)
{
    return (a.min.x > b.max.x) | (a.max.x < b.min.x) | (a.min.y > b.max.y) | (a.max.y < b.min.y);
}

ESPY_INLINE wide_mask wide_boxes_meet(wide_box a, wide_box b) { return wide_boxes_apart(a, b) == 0; }

ESPY_INLINE wide_mask wide_layers_meet(wide_mask a, wide_mask b) { return (a & b) != 0; }

/* Does the box reach the strip of this half width, in lengths of the normal, about a line? */
ESPY_INLINE wide_mask wide_box_meets_line(wide_box box, wide_vec point, wide_vec normal, wide_float half_width)
{
    wide_vec low = wide_sub(box.min, point), high = wide_sub(box.max, point);
    wide_box across = wide_box_around((wide_vec){low.x * normal.x, low.y * normal.y},
                                      (wide_vec){high.x * normal.x, high.y * normal.y});
    wide_float slop = half_width + 1e-6F * (wide_rough_length(across.min) + wide_rough_length(across.max));
    return (across.min.x + across.min.y <= slop) & (across.max.x + across.max.y >= -slop);
}

ESPY_INLINE wide_box wide_child_boxes(const espy_node *node, uint32_t part)
{
    return (wide_box){{wide_load(node->min_x + part), wide_load(node->min_y + part)},
                      {wide_load(node->max_x + part), wide_load(node->max_y + part)}};
}

ESPY_INLINE wide_vec wide_leaf_from(const espy_leaf *leaf, uint32_t part)
{
    return (wide_vec){wide_load(leaf->from_x + part), wide_load(leaf->from_y + part)};
}

ESPY_INLINE wide_vec wide_leaf_to(const espy_leaf *leaf, uint32_t part)
{
    return (wide_vec){wide_load(leaf->to_x + part), wide_load(leaf->to_y + part)};
}

ESPY_INLINE wide_box wide_item_boxes(const espy_leaf *leaf, uint32_t part)
{
    return wide_box_around(wide_leaf_from(leaf, part), wide_leaf_to(leaf, part));
}

ESPY_INLINE wide_mask wide_body_slots(const espy_leaf *leaf, uint32_t part)
{
    return (wide_load_words(leaf->word + part) & (int32_t)ESPY_ITEM_ID) >> 1;
}

/* The paths of a leaf's units, from the store. An id is twice a slot, which saves a shift. */
ESPY_INLINE wide_four wide_gather_paths(const espy_path *paths, const espy_leaf *leaf, uint32_t part)
{
    uint32_t ids[WIDE_LANES];
    WIDE_UNROLLED
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        ids[lane] = leaf->word[part + lane] & (ESPY_ITEM_ID & ~ESPY_BODY_GHOST);
    return wide_gather(paths, sizeof *paths / 2, ids);
}

ESPY_INLINE wide_mask wide_is_fresh(wide_mask words) { return words >> 31; /* ESPY_BODY_FRESH is the sign */ }

ESPY_INLINE wide_box wide_no_box(void)
{
    return wide_box_all((espy_box){{ESPY_FAR, ESPY_FAR}, {-ESPY_FAR, -ESPY_FAR}});
}

ESPY_INLINE wide_box wide_box_unless(wide_mask empty, wide_box box)
{
    return (wide_box){wide_vec_select(empty, wide_no_box().min, box.min),
                      wide_vec_select(empty, wide_no_box().max, box.max)};
}

ESPY_INLINE wide_box wide_box_union(wide_box a, wide_box b)
{
    return (wide_box){{wide_min(a.min.x, b.min.x), wide_min(a.min.y, b.min.y)},
                      {wide_max(a.max.x, b.max.x), wide_max(a.max.y, b.max.y)}};
}

/* The box about every lane's. The maxima are negated, so that one reduction serves all four sides. */
ESPY_INLINE espy_box wide_box_of_lanes(wide_box boxes)
{
    float least[4];
    wide_least_of_each((wide_four){boxes.min.x, boxes.min.y, 0 - boxes.max.x, 0 - boxes.max.y}, least);
    return (espy_box){{least[0], least[1]}, {0 - least[2], 0 - least[3]}};
}

#endif
