/* Each node is split at the middle of the axis along which its legs overlap least. Time is an axis too: without it, two
 * units that pace up and down together would have every leg of one tested against every leg of the other. */
#include "step/leg_tree.h"

enum { LEG_AXES = 3, MOST_UNEVEN_DEPTH = 48 };

typedef struct leg_interval {
    float low, high;
} leg_interval;

ESPY_INLINE leg_interval interval_of_leg(const espy_leg_node *leaf, int axis)
{
    if (axis == 0) return (leg_interval){leaf->box.min.x, leaf->box.max.x};
    if (axis == 1) return (leg_interval){leaf->box.min.y, leaf->box.max.y};
    return (leg_interval){leaf->begin, leaf->end};
}

ESPY_INLINE float middle_of_interval(leg_interval interval) { return (interval.low + interval.high) / 2; }

/* Reorders the leaves into two parts, and returns the size of the first. Either may be empty. */
static uint32_t split_legs(espy_leg_node *leaves, uint32_t count, float range)
{
    int best_axis = 0;
    float best_spread = -1;
    float cut = 0;
    for (int axis = 0; axis < LEG_AXES; axis++) {
        leg_interval middles = {ESPY_FAR, -ESPY_FAR};
        float lengths = 0;
        for (uint32_t i = 0; i < count; i++) {
            leg_interval interval = interval_of_leg(&leaves[i], axis);
            middles.low = espy_minf(middles.low, middle_of_interval(interval));
            middles.high = espy_maxf(middles.high, middle_of_interval(interval));
            lengths += interval.high - interval.low;
        }
        /* A search is as wide as a sensor in space, and in time often as long as the step. */
        float spread = (middles.high - middles.low) / (lengths / (float)count + (axis < 2 ? range : 0) + 1e-6F);
        if (spread <= best_spread) continue;
        best_axis = axis;
        best_spread = spread;
        cut = middle_of_interval(middles);
    }
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        espy_leg_node leaf = leaves[i];
        leaves[i] = leaves[first_count];
        leaves[first_count] = leaf;
        first_count += middle_of_interval(interval_of_leg(&leaf, best_axis)) < cut;
    }
    return first_count;
}

static void build_leg_subtree(espy_leg_node *nodes, uint32_t index, espy_leg_node *leaves, uint32_t count, float range,
                              uint32_t depth)
{
    if (count == 1) {
        nodes[index] = *leaves;
        nodes[index].skip = index + 1;
        return;
    }
    uint32_t first_count = count > 2 && depth < MOST_UNEVEN_DEPTH ? split_legs(leaves, count, range) : 0;
    if (first_count == 0 || first_count == count) first_count = count / 2;
    build_leg_subtree(nodes, index + 1, leaves, first_count, range, depth + 1);
    const espy_leg_node *first = &nodes[index + 1];
    build_leg_subtree(nodes, first->skip, leaves + first_count, count - first_count, range, depth + 1);
    const espy_leg_node *second = &nodes[first->skip];
    nodes[index] = (espy_leg_node){.box = espy_box_union(first->box, second->box),
                                   .begin = espy_minf(first->begin, second->begin),
                                   .end = espy_maxf(first->end, second->end),
                                   .radius = espy_maxf(first->radius, second->radius),
                                   .layers = first->layers | second->layers,
                                   .skip = second->skip};
}

void espy_build_leg_tree(espy_leg_node *nodes, espy_leg_node *leaves, uint32_t leaf_count, float range)
{
    if (leaf_count) build_leg_subtree(nodes, 0, leaves, leaf_count, 2 * range, 0);
}
