/* The quick way through the tree of bodies, for a query that meets only a few leaves. Its time is mostly latency. */
#ifndef WIDE_GLANCE_H
#define WIDE_GLANCE_H

#include "wide/lookout.h"

enum { WIDE_MOST_GLANCED = 32 };

typedef struct wide_glanced {
    uint32_t at[WIDE_MOST_GLANCED + ESPY_WIDTH];
} wide_glanced;

/* A descent waits on each test in turn, so where it can, it uses this one: loose, but with the least latency. */
ESPY_INLINE uint32_t wide_children_in_box(const espy_node *node, wide_box box, wide_mask layers)
{
    uint32_t missed = 0;
    WIDE_EACH_PART (part)
        missed |= wide_bits(((wide_load_words(node->layers + part) & layers) == 0) |
                            wide_boxes_apart(wide_child_boxes(node, part), box))
                  << part;
    return missed ^ 0xFF;
}

/* With no branch on the count, so that their misses overlap even when the loop over them is mispredicted. */
ESPY_INLINE void wide_prefetch_glanced(const espy_tree *tree, wide_look look, const wide_glanced *leaves,
                                       uint32_t count, uint32_t typical_most)
{
    if (!count || tree->count <= WIDE_CACHED_UNITS) return;
    for (uint32_t i = 1; i < typical_most; i++) {
        const espy_leaf *leaf = &tree->leaves.at[leaves->at[i & (0 - (uint32_t)(i < count))]];
        ESPY_PREFETCH(leaf->to_x), ESPY_PREFETCH(leaf->word);
        if (look != WIDE_LOOK_WELL_WITHIN) ESPY_PREFETCH(leaf->radius);
    }
}

/* The labels of the nearest are a query's worst cache misses, and would otherwise start only once they are ranked. */
ESPY_INLINE void wide_prefetch_labels(const espy_tree *tree, const espy_lookout *lookout, const espy_leaf *leaf)
{
    bool would_wait = ESPY_PREFETCH_BURST > 1; /* a prefetch that is a load waits for the losers too */
    if (would_wait || !lookout->labels || tree->count <= WIDE_CACHED_UNITS) return;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
        ESPY_PREFETCH(&lookout->labels[espy_body_slot(leaf->word[lane])]);
}

/* Lists the leaves that a lookout meets. Returns how many, or ESPY_NONE if they are too many. */
ESPY_INLINE uint32_t wide_list_leaves(const espy_tree *tree, const espy_lookout *lookout, wide_look look,
                                      wide_glanced *leaves)
{
    float reach = lookout->limit, squares[ESPY_WIDTH];
    if (look != WIDE_LOOK_WELL_WITHIN) reach = espy_minf(lookout->range + tree->largest_radius, reach);
    bool boxed = look == WIDE_LOOK_WELL_WITHIN || (!lookout->is_narrow && reach < 2 * lookout->range);
    reach = reach * (1 + WIDE_PAD) + 1e-14F;
    wide_vec centre = wide_vec_all(lookout->position);
    wide_box box = wide_box_grown((wide_box){centre, centre}, wide_all(reach + lookout->drift),
                                  wide_all(reach * lookout->aspect + lookout->drift));
    wide_mask layers = wide_all_words(lookout->detects);

    const espy_node *nodes = tree->nodes.at, *node = &nodes[tree->root];
    uint32_t children = wide_children_in_box(node, box, layers);
    while (!node->is_twig && children && !(children & (children - 1))) {
        node = &nodes[node->child[espy_lowest_bit(children)]];
        children = wide_children_in_box(node, box, layers);
    }
    /* Breadth first, so that the nodes of one level are tested side by side. */
    wide_glanced queue;
    for (uint32_t next = 0, queued = 0, count = 0;; next++) {
        uint32_t found = espy_lanes_counted[children], for_leaves = found & (0 - node->is_twig);
        wide_pack_lanes(queue.at + queued, node->child, children);
        wide_pack_lanes(leaves->at + count, node->child, children);
        queued += found - for_leaves, count += for_leaves;
        if (queued > WIDE_MOST_GLANCED || count > WIDE_MOST_GLANCED) return ESPY_NONE;
        if (next == queued) return count;
        node = &nodes[queue.at[next]];
        children = boxed ? wide_children_in_box(node, box, layers) : wide_children_in_sight(lookout, node, squares);
    }
}

ESPY_INLINE bool wide_glance_at_all(const espy_tree *tree, const espy_lookout *restrict lookout, wide_look look,
                                    espy_sightings *restrict seen)
{
    wide_glanced leaves;
    uint32_t leaf_count = wide_list_leaves(tree, lookout, look, &leaves), count = 0, on_rim = 0;
    if (leaf_count == ESPY_NONE) return false;
    wide_prefetch_glanced(tree, look, &leaves, leaf_count, 8);
    for (uint32_t i = 0; i < leaf_count; i++) {
        wide_prefetch_labels(tree, lookout, &tree->leaves.at[leaves.at[i]]);
        count = wide_sight_leaf(tree, lookout, leaves.at[i], look, seen, count, &on_rim);
        if (count > ESPY_MAX_SIGHTINGS) return false;
    }
    seen->count = count, seen->on_rim = on_rim;
    return true;
}

/* Each lane keeps its own best, and only the best of those is listed. */
ESPY_INLINE bool wide_glance_at_nearest(const espy_tree *tree, const espy_lookout *restrict lookout,
                                        espy_sightings *restrict seen)
{
    wide_glanced leaves;
    uint32_t leaf_count = wide_list_leaves(tree, lookout, WIDE_LOOK_WELL_WITHIN, &leaves);
    if (leaf_count == ESPY_NONE) return false;
    wide_prefetch_glanced(tree, WIDE_LOOK_WELL_WITHIN, &leaves, leaf_count, 5);
    wide_float least = wide_all(FLT_MAX);
    wide_mask slot = {0}, first_place = {0};
    for (uint32_t i = 0; i < leaf_count; i++) {
        const espy_leaf *leaf = &tree->leaves.at[leaves.at[i]];
        wide_prefetch_labels(tree, lookout, leaf);
        WIDE_EACH_PART (part) {
            wide_sighting units = wide_sight_units(lookout, leaf, part, WIDE_LOOK_WELL_WITHIN);
            wide_mask better =
                ~units.unwanted & ((units.square < least) | ((units.square == least) & (units.slot < slot)));
            least = wide_select(better, units.square, least), slot = wide_select_words(better, units.slot, slot);
            first_place = wide_select_words(better, wide_all_words(leaves.at[i] * ESPY_WIDTH + part), first_place);
        }
    }
    uint32_t slots[WIDE_LANES], first_places[WIDE_LANES], best = ESPY_NONE;
    wide_store_words(slots, slot), wide_store_words(first_places, first_place);
    float square = wide_least(least);
    for (uint64_t lanes = square < FLT_MAX ? wide_bits(least == square) : 0; lanes;) {
        uint32_t lane = espy_pop_bit(&lanes);
        if (slots[lane] < best) seen->slots[0] = best = slots[lane], seen->places[0] = first_places[lane] + lane;
    }
    seen->squares[0] = square, seen->count = best != ESPY_NONE, seen->on_rim = false;
    return true;
}

static bool wide_glance(const espy_tree *tree, const espy_lookout *lookout, espy_sightings *seen)
{
    if (lookout->is_narrow || lookout->limit > ESPY_WELL_WITHIN * lookout->range)
        return wide_glance_at_all(tree, lookout, WIDE_LOOK_ANY, seen);
    if (lookout->one_will_do) return wide_glance_at_nearest(tree, lookout, seen);
    return wide_glance_at_all(tree, lookout, WIDE_LOOK_WELL_WITHIN, seen);
}

#endif
