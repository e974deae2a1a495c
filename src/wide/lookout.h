/* Tests the tree of bodies for one query, and walks it in the way that copes with any crowd. */
#ifndef WIDE_LOOKOUT_H
#define WIDE_LOOKOUT_H

#include "wide/boxes.h"

ESPY_INLINE wide_float wide_padded_square(wide_float square) { return square * WIDE_SURELY_MORE + 1e-28F; }

/* How far a box on the ground surely keeps outside a narrow cone's edges. */
ESPY_INLINE wide_float wide_outside_lookout(const espy_lookout *lookout, wide_box ground)
{
    wide_float beyond[2];
    for (int edge = 0; edge < 2; edge++) {
        wide_vec normal = wide_vec_all(lookout->outward[edge]);
        beyond[edge] = wide_min(ground.min.x * normal.x, ground.max.x * normal.x) +
                       wide_min(ground.min.y * normal.y, ground.max.y * normal.y);
    }
    return wide_max(beyond[0], beyond[1]);
}

/* The children that may hold a unit which the lookout wants, as bits, and their squared ground distances. */
ESPY_INLINE uint32_t wide_children_in_sight(const espy_lookout *lookout, const espy_node *node, float *squares)
{
    uint32_t children = 0;
    wide_vec centre = wide_vec_all(lookout->position);
    WIDE_EACH_PART (part) {
        wide_box boxes = wide_child_boxes(node, part),
                 ground = {wide_sub(boxes.min, centre), wide_sub(boxes.max, centre)};
        ground = wide_box_grown(ground, wide_all(lookout->drift), wide_all(lookout->drift));
        ground.min.y *= lookout->y_scale, ground.max.y *= lookout->y_scale;
        wide_vec gap = {wide_not_negative(wide_max(ground.min.x, -ground.max.x)),
                        wide_not_negative(wide_max(ground.min.y, -ground.max.y))};
        wide_float square = wide_dot(gap, gap), radius = wide_load(node->radius + part),
                   outer = radius + lookout->range;
        wide_mask meets = wide_layers_meet(wide_load_words(node->layers + part), wide_all_words(lookout->detects)) &
                          (square <= wide_padded_square(wide_min(outer * outer, wide_all(lookout->limit_square))));
        if (lookout->is_narrow) meets &= wide_outside_lookout(lookout, ground) <= outer * WIDE_PAD + radius;
        children |= wide_bits(meets) << part;
        wide_store(squares + part, square);
    }
    return children;
}

/* What a lookout's test must allow for. Well within a round range, radii make no difference. */
typedef enum wide_look { WIDE_LOOK_WELL_WITHIN, WIDE_LOOK_ANY } wide_look;

/* The units of a leaf, where they are now. */
typedef struct wide_sighting {
    wide_mask slot, unwanted, on_rim;
    wide_float square;
} wide_sighting;

ESPY_INLINE wide_sighting wide_sight_units(const espy_lookout *lookout, const espy_leaf *leaf, uint32_t part,
                                           wide_look look)
{
    wide_vec centre;
    if (lookout->drift > 0) {
        wide_four path = wide_gather_paths(lookout->paths, leaf, part);
        centre = (wide_vec){path.c, path.d};
    } else {
        centre = wide_leaf_to(leaf, part);
    }
    wide_vec ground = wide_sub(centre, wide_vec_all(lookout->position));
    ground.y *= lookout->y_scale;
    wide_sighting units = {.slot = wide_body_slots(leaf, part), .square = ESPY_DISTANCE_SQUARE(ground.x, ground.y)};
    units.unwanted = ((wide_load_words(leaf->layers + part) & wide_all_words(lookout->detects)) == 0) |
                     ((wide_load_words(leaf->word + part) & (int32_t)ESPY_BODY_GHOST) == (int32_t)ESPY_BODY_GHOST) |
                     (units.slot == (int32_t)lookout->skip) | (units.square > lookout->limit_square);
    if (look == WIDE_LOOK_WELL_WITHIN) return units;

    wide_float radius = wide_load(leaf->radius + part), outer = radius + lookout->range;
    units.unwanted |= units.square > wide_padded_square(outer * outer);
    if (lookout->is_narrow)
        units.unwanted |= wide_outside_lookout(lookout, (wide_box){ground, ground}) > outer * WIDE_PAD + radius;
    units.on_rim = ~units.unwanted & (units.square > outer * outer * WIDE_SURELY_LESS);
    return units;
}

/* Adds a leaf's likely units from `count` on. Returns the new count, and notes lanes on the rim. */
ESPY_INLINE uint32_t wide_sight_leaf(const espy_tree *tree, const espy_lookout *lookout, uint32_t leaf, wide_look look,
                                     espy_sightings *seen, uint32_t count, uint32_t *on_rim)
{
    uint32_t slots[ESPY_WIDTH], lanes = 0;
    float squares[ESPY_WIDTH];
    WIDE_EACH_PART (part) {
        wide_sighting units = wide_sight_units(lookout, &tree->leaves.at[leaf], part, look);
        lanes |= wide_bits(units.unwanted) << part;
        if (look != WIDE_LOOK_WELL_WITHIN) *on_rim |= wide_bits(units.on_rim);
        wide_store_words(slots + part, units.slot), wide_store(squares + part, units.square);
    }
    lanes ^= 0xFF;
    wide_pack_lanes(seen->slots + count, slots, lanes), wide_pack_lanes(seen->squares + count, squares, lanes);
    wide_number_lanes(seen->places + count, leaf * ESPY_WIDTH, lanes);
    return count + espy_lanes_counted[lanes];
}

/* Takes the nearest child from a set, or returns ESPY_NONE if even that is now too far. */
ESPY_INLINE uint32_t wide_pop_nearest(uint64_t *children, const float *squares, float limit_square)
{
    uint32_t least = UINT32_MAX;
    for (uint64_t rest = *children; rest;) {
        uint32_t lane = espy_pop_bit(&rest), key = (espy_float_bits(squares[lane]) & ~7U) | lane;
        least = key < least ? key : least;
    }
    *children &= ~((uint64_t)1 << least % ESPY_WIDTH);
    return wide_bits(wide_all(squares[least % ESPY_WIDTH]) <= wide_padded_square(wide_all(limit_square)))
               ? least % ESPY_WIDTH
               : ESPY_NONE;
}

static bool wide_find_units_from(const espy_tree *tree, uint32_t index, const espy_lookout *lookout,
                                 espy_sighting_visitor *visit, void *context)
{
    const espy_node *node = &tree->nodes.at[index];
    float squares[ESPY_WIDTH];
    espy_sightings seen;
    uint32_t count = 0, on_rim = 0;
    for (uint64_t children = wide_children_in_sight(lookout, node, squares); children;) {
        uint32_t lane = lookout->nearest_first ? wide_pop_nearest(&children, squares, lookout->limit_square)
                                               : espy_pop_bit(&children);
        if (lane == ESPY_NONE) break;
        if (!node->is_twig) {
            if (!wide_find_units_from(tree, node->child[lane], lookout, visit, context)) return false;
            continue;
        }
        count = wide_sight_leaf(tree, lookout, node->child[lane], WIDE_LOOK_ANY, &seen, count, &on_rim);
        if (!count || (children && !lookout->nearest_first)) continue;
        seen.count = count, seen.on_rim = on_rim;
        count = on_rim = 0;
        if (!visit(context, &seen)) return false;
    }
    return true;
}

static bool wide_find_units(const espy_tree *tree, const espy_lookout *lookout, espy_sighting_visitor *visit,
                            void *context)
{
    return wide_find_units_from(tree, tree->root, lookout, visit, context);
}

#endif
