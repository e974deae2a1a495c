/* The parts that changing and packing the tree of edges are both made of. Only index/ includes this. */
#ifndef ESPY_INDEX_NODES_H
#define ESPY_INDEX_NODES_H

#include "index/tree.h"

/* What a parent knows of a child. */
typedef struct espy_bounds {
    espy_box box;
    uint32_t layers;
} espy_bounds;

espy_bounds espy_leaf_bounds(const espy_leaf *leaf);
espy_bounds espy_node_bounds(const espy_node *node);

/* Both start empty, in room that has been reserved. */
uint32_t espy_tree_new_leaf(espy_tree *tree);
uint32_t espy_tree_new_node(espy_tree *tree, bool has_leaves);

/* Gives a node one more child. It leaves the bounds above alone, as do all of these. */
void espy_tree_adopt(espy_tree *tree, uint32_t parent, uint32_t child, espy_bounds bounds);

/* Takes a child from its parent, whose last child takes its lane. */
void espy_tree_drop_child(espy_tree *tree, uint32_t home);

/* Frees one that has been dropped. The last of its array takes its number. */
void espy_tree_free_leaf(espy_tree *tree, uint32_t index);
void espy_tree_free_node(espy_tree *tree, uint32_t index);

/* Writes an edge into a place, which is a leaf * ESPY_WIDTH + a lane. */
void espy_tree_put(espy_tree *tree, uint32_t place, const espy_blocker *blocker);

static inline void espy_tree_vacate(espy_tree *tree, uint32_t place)
{
    espy_tree_put(tree, place, &(espy_blocker){.index = ESPY_NONE});
}

/* The leaf that a new edge should go in, which is split first if it is full. `neighbour` is an edge that is in the
 * tree, and likely to be near. */
uint32_t espy_tree_leaf_with_room(espy_tree *tree, espy_box box, uint32_t neighbour);

/* Rebuilds the tree with full, compact leaves. `scratch` must have room for ESPY_PACKING_KEYS for each edge. */
void espy_tree_pack(espy_tree *tree, uint64_t *scratch);

enum { ESPY_PACKING_KEYS = 3 };

uint32_t espy_tree_height(const espy_tree *tree);

enum { ESPY_ALL_LANES = (1 << ESPY_WIDTH) - 1 };

/* As bits. */
static inline uint32_t espy_vacant_lanes(const espy_leaf *leaf)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) lanes |= (uint32_t)(leaf->index[lane] == ESPY_NONE) << lane;
    return lanes;
}

static inline espy_bounds espy_child_bounds(const espy_node *node, uint32_t lane)
{
    return (espy_bounds){{{node->min_x[lane], node->min_y[lane]}, {node->max_x[lane], node->max_y[lane]}},
                         node->layers[lane]};
}

static inline void espy_set_child_bounds(espy_node *node, uint32_t lane, espy_bounds bounds)
{
    node->min_x[lane] = bounds.box.min.x;
    node->min_y[lane] = bounds.box.min.y;
    node->max_x[lane] = bounds.box.max.x;
    node->max_y[lane] = bounds.box.max.y;
    node->layers[lane] = bounds.layers;
}

static inline bool espy_same_bounds(espy_bounds a, espy_bounds b)
{
    return espy_same(a.box.min, b.box.min) && espy_same(a.box.max, b.box.max) && a.layers == b.layers;
}

#endif
