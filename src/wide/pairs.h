/* One sensor against the units of a leaf: which pairs surely have no event? */
#ifndef WIDE_PAIRS_H
#define WIDE_PAIRS_H

#include "wide/batch.h"

/* What a test must allow for; the rest is compiled out. Changes are those at time 0. Extras are changes, and also
 * holes, margins and wide cones. */
enum { WIDE_CONES = 1, WIDE_CHANGES = 2, WIDE_EXTRAS = 4 };

/* Where units' centres are, from a sensor and on the ground, at one end of the step or at the worse of both. */
typedef struct wide_place {
    wide_float least_square, most_square;
    wide_float left, right; /* beyond the line of each of a cone's edges */
} wide_place;

typedef struct wide_offset {
    wide_vec ground;
    wide_place place;
} wide_offset;

ESPY_INLINE wide_vec wide_ground_offset(const wide_batch *batch, uint32_t index, const espy_leaf *leaf, uint32_t part,
                                        int time)
{
    wide_vec offset = time ? wide_sub(wide_leaf_to(leaf, part), wide_column_all(&batch->to, index))
                           : wide_sub(wide_leaf_from(leaf, part), wide_column_all(&batch->from, index));
    return (wide_vec){offset.x, offset.y * batch->y_scale[index]};
}

ESPY_INLINE wide_mask wide_is_wide_cone(const wide_batch *batch, uint32_t index)
{
    return wide_all(batch->cos_half[index]) < 0;
}

/* A narrow cone is inside both edges' lines; a wide one is inside either. */
ESPY_INLINE wide_float wide_beyond_edges(const wide_batch *batch, uint32_t index, wide_float left, wide_float right,
                                         int uses)
{
    if (!(uses & WIDE_EXTRAS)) return wide_max(left, right);
    return wide_select(wide_is_wide_cone(batch, index), wide_min(left, right), wide_max(left, right));
}

ESPY_INLINE wide_offset wide_offset_at(const wide_batch *batch, uint32_t index, const espy_leaf *leaf, uint32_t part,
                                       int time, int uses)
{
    wide_offset offset = {.ground = wide_ground_offset(batch, index, leaf, part, time)};
    offset.place.least_square = offset.place.most_square = wide_dot(offset.ground, offset.ground);
    if (uses & WIDE_CONES) {
        offset.place.left = wide_dot(wide_column_all(&batch->outward[time][0], index), offset.ground);
        offset.place.right = wide_dot(wide_column_all(&batch->outward[time][1], index), offset.ground);
    }
    return offset;
}

ESPY_INLINE wide_place wide_worse_place(wide_place a, wide_place b)
{
    return (wide_place){wide_min(a.least_square, b.least_square), wide_max(a.most_square, b.most_square),
                        wide_max(a.left, b.left), wide_max(a.right, b.right)};
}

/* Is the centre surely within `reach` of the shape?  */
ESPY_INLINE wide_mask wide_surely_within(const wide_batch *batch, uint32_t index, wide_place place, wide_float reach,
                                         int uses)
{
    wide_float range = wide_all(batch->range[index]), hole = wide_all(batch->hole[index]);
    wide_float outer = range + reach, pad = outer * WIDE_PAD;
    wide_mask within = place.most_square < outer * outer * WIDE_SURELY_LESS;
    if (uses & WIDE_EXTRAS)
        within &= (place.least_square > wide_square(hole - reach + pad)) | (hole + pad <= reach) | (hole == 0);
    if (uses & WIDE_CONES) {
        /* Outside an edge, the reach counts only between that edge's ends. A centre that is deeper inside the other
         * edge of a narrow cone than it is outside this one is not behind the apex. */
        wide_float allowed = wide_min(reach, 0 - wide_min(place.left, place.right));
        wide_mask beside = place.most_square < range * range * WIDE_SURELY_LESS;
        if (uses & WIDE_EXTRAS) {
            allowed = wide_select(wide_is_wide_cone(batch, index), reach, allowed);
            beside &= (place.least_square > wide_square(hole + reach + pad)) | (hole == 0);
        }
        wide_float beyond = wide_beyond_edges(batch, index, place.left, place.right, uses);
        beyond = wide_mul_add(outer, wide_all(WIDE_PAD), beyond);
        within &= (beyond < 0) | (beside & (beyond < allowed));
    }
    return within;
}

/* Is the whole path surely farther than `reach` from the shape? */
ESPY_INLINE wide_mask wide_surely_beyond(const wide_batch *batch, uint32_t index, const wide_offset *from,
                                         const wide_offset *to, wide_float reach, int uses)
{
    wide_place both = wide_worse_place(from->place, to->place);
    wide_float outer = batch->range[index] + reach, pad = outer * WIDE_PAD;
    /* Along the path, the squared distance is a blend of the two ends' and this product. */
    wide_float least_on_path = wide_min(both.least_square, wide_dot(from->ground, to->ground));
    wide_mask beyond = least_on_path > outer * outer * WIDE_SURELY_MORE;
    if (uses & WIDE_EXTRAS)
        beyond |= both.most_square < wide_square(wide_not_negative(batch->hole[index] - reach - pad));
    if (uses & WIDE_CONES) {
        wide_float clearance = wide_beyond_edges(batch, index, wide_min(from->place.left, to->place.left),
                                                 wide_min(from->place.right, to->place.right), uses);
        wide_float needed = wide_mul_add(outer, wide_all(batch->bow_by_reach[index]), reach);
        beyond |=
            clearance > wide_mul_add(both.most_square - least_on_path, wide_all(batch->bow_by_spread[index]), needed);
    }
    return beyond;
}

/* Lanes as bits. A pair that is away is not held and does not enter. One that is steady has no event either, as long
 * as its line is clear. Layers are not looked at. */
typedef struct wide_pair_lanes {
    uint32_t away, steady, quiet; /* `quiet` is either */
} wide_pair_lanes;

ESPY_INLINE wide_pair_lanes wide_test_leaf(const wide_batch *batch, uint32_t index, const espy_leaf *leaf, int uses)
{
    wide_pair_lanes lanes = {0, 0, 0};
    for (uint32_t part = 0; part < ESPY_WIDTH; part += WIDE_LANES) { /* too long to unroll */
        wide_offset from = wide_offset_at(batch, index, leaf, part, 0, uses),
                    to = wide_offset_at(batch, index, leaf, part, 1, uses);
        wide_float radius = wide_load(leaf->radius + part);
        wide_mask away = wide_surely_beyond(batch, index, &from, &to, radius, uses), steady;
        if (uses & WIDE_EXTRAS) {
            /* In the margin and never touching, a pair stays as it is, held or not. */
            wide_float keeping = radius + batch->margin[index];
            steady = (away | wide_surely_within(batch, index, from.place, radius, uses)) &
                     wide_surely_within(batch, index, to.place, radius, uses);

            away = wide_surely_beyond(batch, index, &from, &to, keeping, uses);
        } else {
            steady = wide_surely_within(batch, index, wide_worse_place(from.place, to.place), radius, uses);
        }

        if (uses & (WIDE_CHANGES | WIDE_EXTRAS))
            steady &= ~(wide_is_fresh(wide_load_words(leaf->word + part)) |
                        wide_all_words(0 - (uint32_t)(batch->jumped >> index & 1)));
        lanes.away |= wide_bits(away) << part, lanes.steady |= wide_bits(steady) << part;
        lanes.quiet |= wide_bits(away | steady) << part;
    }
    return lanes;
}

ESPY_INLINE uint32_t wide_lanes_wanted(const espy_leaf *leaf, uint32_t layers)
{
    uint32_t unwanted = 0;
    WIDE_EACH_PART (part)
        unwanted |= wide_bits((wide_load_words(leaf->layers + part) & wide_all_words(layers)) == 0) << part;
    return unwanted ^ 0xFF;
}

/* The lanes whose closest approach is in range: a closer look at long paths. */
ESPY_INLINE uint32_t wide_lanes_approaching(const wide_batch *batch, uint32_t index, const espy_leaf *leaf)
{
    uint32_t lanes = 0;
    WIDE_EACH_PART (part) {
        wide_vec from = wide_ground_offset(batch, index, leaf, part, 0);
        wide_vec move = wide_sub(wide_ground_offset(batch, index, leaf, part, 1), from);
        wide_float time = wide_not_negative(-wide_dot(from, move)), speed_square = wide_dot(move, move) + 1e-30F;
        time = wide_min(time, speed_square) / speed_square;
        wide_vec closest = {wide_mul_add(move.x, time, from.x), wide_mul_add(move.y, time, from.y)};
        wide_float outer = wide_load(leaf->radius + part) + (batch->range[index] + batch->margin[index]);
        outer += WIDE_PAD * (outer + wide_rough_length(move));
        lanes |= wide_bits(wide_dot(closest, closest) <= outer * outer) << part;
    }
    return lanes;
}

/* The leaves of a twig that a sensor's rim may cross. Those wholly outside are left out, and so are those in
 * `steady_leaves` that are wholly inside. */
ESPY_INLINE uint32_t wide_leaves_on_rim(const wide_batch *batch, uint32_t index, const espy_node *twig,
                                        uint32_t steady_leaves)
{
    wide_box path = {wide_column_all(&batch->path_min, index), wide_column_all(&batch->path_max, index)};
    uint32_t outside = 0, inside = 0;
    WIDE_EACH_PART (part) {
        wide_box box = wide_child_boxes(twig, part);
        wide_vec before = wide_sub(box.min, path.max), after = wide_sub(path.min, box.max);
        wide_vec least = {wide_not_negative(wide_max(before.x, after.x)),
                          wide_not_negative(wide_max(before.y, after.y)) * batch->y_scale[index]};
        wide_vec most = {wide_min(before.x, after.x), wide_min(before.y, after.y) * batch->y_scale[index]};
        wide_float range = wide_all(batch->range[index]),
                   outer = wide_load(twig->radius + part) + (range + batch->margin[index]);
        outside |= wide_bits(wide_dot(least, least) > outer * outer * WIDE_SURELY_MORE) << part;
        inside |= wide_bits(wide_dot(most, most) < range * range * WIDE_SURELY_LESS) << part;
    }
    return ~(outside | (inside & steady_leaves));
}

#endif
