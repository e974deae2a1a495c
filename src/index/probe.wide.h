/* Walks the tree of edges for one line or one box. */
#ifndef WIDE_PROBE_H
#define WIDE_PROBE_H

#include "base/check.h"
#include "index/probe.h"
#include "lanes/boxes.h"

_Static_assert(WIDE_LANES <= ESPY_WIDTH, "a vector must not be wider than a leaf of edges");

ESPY_INLINE wide_box wide_edge_boxes(const espy_leaf *leaf, uint32_t part)
{
    return wide_box_around(wide_vec_load(leaf->from_x + part, leaf->from_y + part),
                           wide_vec_load(leaf->to_x + part, leaf->to_y + part));
}

ESPY_INLINE wide_mask wide_probe_meets(const espy_probe *probe, wide_box boxes, const uint32_t *layers, uint32_t wanted)
{
    wide_mask meets =
        wide_but_not(wide_boxes_meet(boxes, wide_box_all(probe->box)), wide_lacks(wide_load(layers), wanted));
    if (espy_is_zero(probe->normal)) return meets;
    return wide_both(meets, wide_box_meets_line(boxes, wide_vec_all(probe->point), wide_vec_all(probe->normal),
                                                wide_all(probe->half_width)));
}

static bool wide_find_edges_from(const espy_tree *tree, uint32_t index, const espy_probe *probe, uint32_t layers,
                                 espy_lane_visitor *visit, void *context)
{
    const espy_node *node = &tree->nodes.at[index];
    uint64_t children = 0;
    WIDE_UNROLLED
    WIDE_EACH (part, ESPY_WIDTH) {
        wide_box boxes = {wide_vec_load(node->min_x + part, node->min_y + part),
                          wide_vec_load(node->max_x + part, node->max_y + part)};
        children |= wide_set(wide_probe_meets(probe, boxes, node->layers + part, layers), part);
    }
    for (uint64_t leaves = node->has_leaves ? children : 0; leaves;)
        espy_prefetch_leaf(&tree->leaves.at[node->child[espy_pop_bit(&leaves)]]);
    while (children) {
        uint32_t child = node->child[espy_pop_bit(&children)];
        if (!node->has_leaves) {
            if (!wide_find_edges_from(tree, child, probe, layers, visit, context)) return false;
            continue;
        }
        const espy_leaf *leaf = &tree->leaves.at[child];
        uint64_t lanes = 0;
        WIDE_UNROLLED
        WIDE_EACH (part, ESPY_WIDTH)
            lanes |= wide_set(wide_probe_meets(probe, wide_edge_boxes(leaf, part), leaf->layers + part, layers), part);
        if (lanes && !visit(context, leaf, lanes)) return false;
    }
    return true;
}

static bool wide_find_edges(const espy_tree *tree, const espy_probe *probe, uint32_t layers, espy_lane_visitor *visit,
                            void *context)
{
    return wide_find_edges_from(tree, tree->root, probe, layers, visit, context);
}

#endif
