/* Builds and reads a depth map (depths.h). The tree of edges is walked from near to far, and a node that is already
 * hidden is left out: it could only shade what is hidden too.
 *
 * A corner, a unit or a node is taken as a diamond, about its mean offset from the eye, that holds it throughout the
 * step. At a distance n, a move of h changes the distance by at most h, and y / (|x| + |y|) by at most h / n. */
#ifndef WIDE_DEPTHS_H
#define WIDE_DEPTHS_H

#include "index/probe.wide.h"
#include "step/lines.wide.h"

#define WIDE_QUARTER_TURN (ESPY_DEPTH_BINS / 4.0F)

/* Where some diamonds are. Bearings are in bins, and are kept above 0 by a whole turn. */
typedef struct wide_places {
    wide_float bearing, spread, near, far;
} wide_places;

ESPY_INLINE wide_places wide_places_of(wide_vec offset, wide_float size)
{
    wide_float distance = wide_rough_length(offset);
    wide_float rise = wide_div(wide_scale(offset.y, WIDE_QUARTER_TURN), wide_plus(distance, 1e-30F));
    wide_float bearing =
        wide_select(wide_less(offset.x, wide_zero()), wide_sub(wide_all(2 * WIDE_QUARTER_TURN), rise), rise);
    size = wide_mul_add(wide_add(distance, size), wide_all(WIDE_PAD), wide_plus(size, 1e-20F));
    wide_float near = wide_sub(distance, size);
    /* A diamond that holds the eye gets half a turn either way. */
    wide_float spread = wide_div(wide_scale(size, WIDE_QUARTER_TURN), wide_max(near, wide_scale(size, 0.5F)));
    return (wide_places){wide_plus(bearing, 2 * ESPY_DEPTH_BINS), spread, near, wide_add(distance, size)};
}

/* For bodies whose centres stay about some middles. `width` is the rough length from end to end. */
ESPY_INLINE wide_places wide_places_of_bodies(wide_vec twice_middle, wide_float width, wide_float reach)
{
    return wide_places_of((wide_vec){wide_scale(twice_middle.x, 0.5F), wide_scale(twice_middle.y, 0.5F)},
                          wide_mul_add(width, wide_all(0.5F), wide_scale(reach, 1.42F)));
}

/* For what stays in some boxes. */
ESPY_INLINE wide_places wide_places_of_boxes(const espy_depth_map *map, wide_box boxes, wide_float reach)
{
    wide_vec low = wide_between(wide_vec_all(map->eye), boxes.min);
    wide_vec high = wide_between(wide_vec_all(map->eye), boxes.max);
    wide_vec sum = wide_vec_add(wide_vec_add(low, high), wide_vec_all(map->eye_move));
    wide_float width =
        wide_plus(wide_rough_length(wide_between(low, high)), fabsf(map->eye_move.x) + fabsf(map->eye_move.y));
    return wide_places_of_bodies(sum, width, reach);
}

/* The bearings that some things span, and their distances, to be taken one at a time. */
typedef struct wide_spans {
    float low[ESPY_WIDTH], high[ESPY_WIDTH], near[ESPY_WIDTH], far[ESPY_WIDTH];
} wide_spans;

ESPY_INLINE void wide_store_spans(wide_spans *spans, uint32_t first, wide_places places)
{
    wide_store(spans->low + first, wide_sub(places.bearing, places.spread));
    wide_store(spans->high + first, wide_add(places.bearing, places.spread));
    wide_store(spans->near + first, places.near);
    wide_store(spans->far + first, places.far);
}

/* Loops over the vectors of bins that a span meets. `bin % ESPY_DEPTH_BINS` is their place in the map. */
#define WIDE_EACH_BIN(bin, low, high)                                                                                  \
    for (uint32_t bin = (uint32_t)(int32_t)(low) / WIDE_LANES * WIDE_LANES; (float)(int32_t)(bin) <= (high);           \
         (bin) += WIDE_LANES)

/* The bins that start in a range. One meets a span if it starts from `low - 1` on, and is in it up to `high - 1`. */
ESPY_INLINE wide_mask wide_bins_starting(uint32_t bin, float low, float high)
{
    static const float lanes[ESPY_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    wide_float starts = wide_plus(wide_load(lanes), (float)(int32_t)bin);
    return wide_both(wide_at_most(wide_all(low), starts), wide_at_most(starts, wide_all(high)));
}

ESPY_INLINE bool wide_is_hidden(const espy_depth_map *map, const wide_spans *spans, uint32_t lane)
{
    WIDE_EACH_BIN (bin, spans->low[lane], spans->high[lane]) {
        wide_mask is_open = wide_at_most(wide_at(spans->near, lane), wide_load(map->hidden + bin % ESPY_DEPTH_BINS));
        if (wide_bits(wide_both(is_open, wide_bins_starting(bin, spans->low[lane] - 1, spans->high[lane]))))
            return false;
    }
    return true;
}

ESPY_INLINE bool wide_is_clear(const espy_depth_map *map, const wide_spans *spans, uint32_t lane)
{
    WIDE_EACH_BIN (bin, spans->low[lane], spans->high[lane]) {
        wide_mask is_shaded = wide_at_most(wide_load(map->clear + bin % ESPY_DEPTH_BINS), wide_at(spans->far, lane));
        if (wide_bits(wide_both(is_shaded, wide_bins_starting(bin, spans->low[lane] - 1, spans->high[lane]))))
            return false;
    }
    return true;
}

ESPY_INLINE void wide_lower_bins(float *depths, wide_mask which, wide_float depth)
{
    wide_float old = wide_load(depths);
    wide_store(depths, wide_select(which, wide_min(old, depth), old));
}

typedef struct wide_map_builder {
    espy_depth_map *map;
    const espy_tree *tree;
    espy_probe probe;
    wide_viewer viewer;
} wide_map_builder;

/* An edge shades every bin that it may be in, and hides those that it surely fills. */
static void wide_map_leaf(const wide_map_builder *builder, const espy_leaf *leaf)
{
    espy_depth_map *map = builder->map;
    wide_spans shaded;
    float filled_low[ESPY_WIDTH];
    float filled_high[ESPY_WIDTH];
    uint64_t lanes = 0;
    WIDE_EACH (part, ESPY_WIDTH) {
        wide_vec half_move = wide_vec_all((espy_vec2){map->eye_move.x / 2, map->eye_move.y / 2});
        wide_vec from = wide_between(wide_vec_all(map->eye), wide_vec_load(leaf->from_x + part, leaf->from_y + part));
        wide_vec to = wide_between(wide_vec_all(map->eye), wide_vec_load(leaf->to_x + part, leaf->to_y + part));
        wide_box box = wide_box_around(wide_vec_add(from, half_move), wide_vec_add(to, half_move));
        wide_places first = wide_places_of(wide_vec_add(from, half_move), wide_rough_length(half_move));
        wide_places second = wide_places_of(wide_vec_add(to, half_move), wide_rough_length(half_move));

        /* It spans the shorter way round, unless that is in doubt. */
        wide_float turn = wide_sub(second.bearing, first.bearing);
        wide_float whole_turn = wide_or(wide_all(ESPY_DEPTH_BINS), wide_and(turn, wide_all_words(ESPY_SIGN_BIT)));
        second.bearing = wide_select(wide_less(wide_abs(turn), wide_all(2 * WIDE_QUARTER_TURN)), second.bearing,
                                     wide_sub(second.bearing, whole_turn));
        wide_float lows[2] = {wide_sub(first.bearing, first.spread), wide_sub(second.bearing, second.spread)};
        wide_float highs[2] = {wide_add(first.bearing, first.spread), wide_add(second.bearing, second.spread)};
        wide_float low = wide_min(lows[0], lows[1]);
        wide_float high = wide_max(highs[0], highs[1]);
        wide_mask is_narrow = wide_less(wide_sub(high, low), wide_all(2 * WIDE_QUARTER_TURN));
        wide_store(shaded.low + part, low);
        wide_store(shaded.high + part, wide_select(is_narrow, high, wide_plus(low, ESPY_DEPTH_BINS)));

        wide_vec gap = wide_vec_max(box.min, (wide_vec){wide_negate(box.max.x), wide_negate(box.max.y)});
        wide_float near = wide_add(wide_not_negative(gap.x), wide_not_negative(gap.y));
        wide_float far = wide_max(first.far, second.far);
        wide_store(shaded.near + part,
                   wide_sub(near, wide_mul_add(far, wide_all(WIDE_PAD), wide_rough_length(half_move))));
        wide_store(shaded.far + part, far);

        wide_words owners = wide_load(leaf->owner + part);
        wide_mask hides = wide_both(is_narrow, wide_is(owners, ESPY_NONE));
        wide_store(filled_low + part, wide_min(highs[0], highs[1]));
        wide_store(filled_high + part, wide_select(hides, wide_max(lows[0], lows[1]), wide_zero()));
        wide_mask counts = wide_probe_meets(&builder->probe, wide_edge_boxes(leaf, part), leaf->layers + part,
                                            builder->viewer.blocked_by);
        lanes |= wide_set(wide_but_not(counts, wide_is(owners, builder->viewer.carrier)), part);
    }
    ESPY_EACH_BIT (lane, lanes) {
        WIDE_EACH_BIN (bin, shaded.low[lane], shaded.high[lane]) {
            wide_lower_bins(map->clear + bin % ESPY_DEPTH_BINS,
                            wide_bins_starting(bin, shaded.low[lane] - 1, shaded.high[lane]),
                            wide_at(shaded.near, lane));
            wide_lower_bins(map->hidden + bin % ESPY_DEPTH_BINS,
                            wide_bins_starting(bin, filled_low[lane], filled_high[lane] - 1),
                            wide_at(shaded.far, lane));
        }
    }
}

static void wide_map_node(const wide_map_builder *builder, const espy_node *node)
{
    wide_spans spans;
    uint64_t children = 0;
    WIDE_EACH (part, ESPY_WIDTH) {
        wide_box boxes = {wide_vec_load(node->min_x + part, node->min_y + part),
                          wide_vec_load(node->max_x + part, node->max_y + part)};
        children |=
            wide_set(wide_probe_meets(&builder->probe, boxes, node->layers + part, builder->viewer.blocked_by), part);
        wide_store_spans(&spans, part, wide_places_of_boxes(builder->map, boxes, wide_zero()));
    }
    while (children) {
        uint32_t nearest = espy_lowest_bit(children);
        ESPY_EACH_BIT (lane, children) nearest = spans.near[lane] < spans.near[nearest] ? lane : nearest;
        children ^= (uint64_t)1 << nearest;
        if (wide_is_hidden(builder->map, &spans, nearest)) continue;
        if (node->has_leaves)
            wide_map_leaf(builder, &builder->tree->leaves.at[node->child[nearest]]);
        else
            wide_map_node(builder, &builder->tree->nodes.at[node->child[nearest]]);
    }
}

/* Maps the still walls in a box, of which there must be some in the world. */
static void wide_map_depths(const espy_search *search, uint32_t member, espy_box box, espy_depth_map *map)
{
    const espy_step *step = search->step;
    const espy_kind *kind = espy_kind_of_member(search->step, &search->batch, member);
    espy_path eye = espy_batch_move(&search->batch, member);
    map->eye = eye.to;
    map->eye_move = (espy_vec2){eye.to.x - eye.from.x, eye.to.y - eye.from.y};
    map->has_low_walls = kind->blocked_by & step->units->low_layers;
    map->reach_scale = espy_reach_scale(kind);
    WIDE_EACH (bin, ESPY_DEPTH_BINS) {
        wide_store(map->clear + bin, wide_all(ESPY_FAR));
        wide_store(map->hidden + bin, wide_all(ESPY_FAR));
    }
    wide_map_builder builder = {map,
                                &step->walls->tree,
                                {.box = espy_box_union(box, espy_box_around(eye.from, eye.to))},
                                wide_viewer_of_member(search, member)};
    wide_map_node(&builder, &builder.tree->nodes.at[builder.tree->root]);
}

/* Are all units surely hidden, whose centres stay in a box and whose espy_leaf_reach is at most this? */
static bool wide_hides_box(const espy_depth_map *map, espy_box centres, float reach)
{
    if (map->has_low_walls) return false;
    wide_spans spans;
    reach = espy_sight_reach(map->reach_scale, reach, centres);
    wide_store_spans(&spans, 0, wide_places_of_boxes(map, wide_box_all(centres), wide_all(reach)));
    return wide_is_hidden(map, &spans, 0);
}

#endif
