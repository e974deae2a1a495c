/* Walks a tree with a whole batch, narrowing the set of sensors at each node. */
#ifndef WIDE_DESCEND_H
#define WIDE_DESCEND_H

#include "wide/batch.h"

enum { WIDE_TWIG_VISITS = WIDE_BATCH * ESPY_WIDTH, WIDE_MAX_VISITS = 2 * WIDE_TWIG_VISITS };

/* Sensors and leaves to be tested together. Listing first and testing afterward keeps both loops free of branches. */
typedef struct wide_visit_list {
    uint8_t sensor[WIDE_MAX_VISITS + ESPY_WIDTH], leaf[WIDE_MAX_VISITS + ESPY_WIDTH];
} wide_visit_list;

/* Adds a visit to leaf `first_leaf + lane` for each of a set of lanes, and returns the new count. */
ESPY_INLINE size_t wide_list_visits(wide_visit_list *list, size_t count, uint32_t index, uint32_t first_leaf,
                                    uint32_t lanes)
{
    espy_store_bytes(list->sensor + count, 0, index);
    espy_store_bytes(list->leaf + count, espy_lanes_listed[lanes], first_leaf);
    return count + espy_lanes_counted[lanes];
}

typedef void wide_twig_visitor(void *context, const espy_node *twig, uint64_t sensors);

typedef struct wide_descent {
    const espy_tree *tree;
    const wide_batch *batch;
    const wide_nets *nets;
    float extra_radius; /* added to every item's */
    wide_twig_visitor *visit;
    void *context;
} wide_descent;

/* A unit's radius lies on the ground, so each sensor sees its box grown in its own way. */
ESPY_INLINE wide_box wide_footprint(wide_box centres, wide_float radius, wide_float aspect)
{
    radius *= 1 + WIDE_PAD;
    return wide_box_grown(centres, radius, radius * aspect);
}

/* Does a box come within a ground distance of the line through a path? */
ESPY_INLINE wide_mask wide_box_near_path(wide_box box, wide_vec from, wide_vec to, wide_float reach, wide_float aspect)
{
    wide_vec normal = {from.y - to.y, to.x - from.x};
    /* A net's sides were rounded, by more the farther they are from the origin. */
    wide_float blur = 1.2e-7F * (wide_rough_length(box.min) + wide_rough_length(box.max));
    reach *= 1 + WIDE_PAD;
    return wide_box_meets_line(box, from, normal,
                               wide_abs(normal.x) * (reach + blur) + wide_abs(normal.y) * (reach * aspect + blur));
}

/* A node's children, grown by their radii for the tallest aspect that will look at them. */
typedef struct wide_children {
    wide_box boxes[ESPY_WIDTH / WIDE_LANES];
    wide_mask layers[ESPY_WIDTH / WIDE_LANES];
} wide_children;

ESPY_INLINE wide_children wide_children_of(const espy_node *node, float aspect, float extra_radius)
{
    wide_children children;
    WIDE_EACH_PART (part) {
        wide_float radius = wide_load(node->radius + part) + extra_radius;
        children.boxes[part / WIDE_LANES] = wide_footprint(wide_child_boxes(node, part), radius, wide_all(aspect));
        children.layers[part / WIDE_LANES] = wide_load_words(node->layers + part);
    }
    return children;
}

ESPY_INLINE uint32_t wide_children_on_layers(const wide_children *children, uint32_t layers)
{
    uint32_t wanted = 0;
    WIDE_EACH_PART (part)
        wanted |= wide_bits(wide_layers_meet(children->layers[part / WIDE_LANES], wide_all_words(layers))) << part;
    return wanted;
}

ESPY_INLINE uint32_t wide_children_apart(const wide_children *children, wide_box net)
{
    uint32_t apart = 0;
    WIDE_EACH_PART (part) apart |= wide_bits(wide_boxes_apart(children->boxes[part / WIDE_LANES], net)) << part;
    return apart;
}

/* The children that one net catches, as bits. */
ESPY_INLINE uint32_t wide_children_in_net(const wide_children *children, wide_box net, uint32_t layers)
{
    return wide_children_on_layers(children, layers) & ~wide_children_apart(children, net);
}

/* The sensors whose nets catch some bounds, and any bits past the last sensor. */
ESPY_INLINE uint64_t wide_nets_catching(const wide_descent *descent, espy_bounds bounds)
{
    const wide_batch *batch = descent->batch;
    wide_box box = wide_footprint(wide_box_all(bounds.box), wide_all(bounds.radius + descent->extra_radius),
                                  wide_all(batch->tallest));
    const wide_nets *nets = descent->nets;
    uint64_t missing = 0;
    for (uint32_t first = 0; first < batch->count; first += ESPY_WIDTH) {
        uint32_t lanes = 0;
        WIDE_EACH_PART (part) lanes |= wide_bits(wide_boxes_apart(box, wide_net_boxes(nets, first + part))) << part;
        missing |= (uint64_t)lanes << first;
    }
    if (nets->common_layers & bounds.layers) return ~missing;
    WIDE_EACH_SENSOR_PART (part, batch)
        missing |= wide_set((wide_load_words(nets->layers + part) & wide_all_words(bounds.layers)) == 0, part);
    return ~missing;
}

/* The sensors whose own paths pass near some bounds. */
static uint64_t wide_paths_passing(const wide_batch *batch, espy_bounds bounds)
{
    uint64_t sensors = 0;
    WIDE_EACH_SENSOR_PART (part, batch) {
        wide_float reach = wide_load(batch->range + part) + wide_load(batch->margin + part) + bounds.radius;
        sensors |=
            wide_set(wide_box_near_path(wide_box_all(bounds.box), wide_column_load(&batch->from, part),
                                        wide_column_load(&batch->to, part), reach, wide_load(batch->aspect + part)),
                     part);
    }
    return sensors;
}

static void wide_descend_from(const wide_descent *descent, uint32_t index, uint64_t sensors)
{
    const espy_node *nodes = descent->tree->nodes.at, *node = &nodes[index];
    const wide_batch *batch = descent->batch;
    const wide_nets *nets = descent->nets;
    uint64_t lanes = 0;
    /* While the whole batch goes one way, there is no need to ask each sensor. */
    for (; !node->is_twig; node = &nodes[node->child[espy_lowest_bit(lanes)]]) {
        wide_children children = wide_children_of(node, batch->tallest, descent->extra_radius);
        lanes = wide_children_in_net(&children, wide_box_all(nets->all), nets->all_layers);
        if (!lanes || lanes & (lanes - 1)) break;
    }
    if (node->is_twig) {
        descent->visit(descent->context, node, sensors);
        return;
    }
    while (lanes) {
        uint32_t lane = espy_pop_bit(&lanes);
        espy_bounds bounds = espy_child_bounds(node, lane);
        uint64_t caught = sensors & wide_nets_catching(descent, bounds);
        bounds.radius += descent->extra_radius;
        if (caught & batch->fast) caught &= ~batch->fast | wide_paths_passing(batch, bounds);
        if (caught) wide_descend_from(descent, node->child[lane], caught);
    }
}

ESPY_INLINE void wide_descend(const wide_descent *descent, uint64_t sensors)
{
    if (descent->tree->count && sensors) wide_descend_from(descent, descent->tree->root, sensors);
}

#endif
