/* A binary tree of boxes in space and time, with one leg in each leaf. The nodes are in depth-first order, so a search
 * needs no stack: it goes to the next node to descend, and to `skip` to pass a subtree by. */
#ifndef ESPY_STEP_LEG_TREE_H
#define ESPY_STEP_LEG_TREE_H

#include "geometry/vec.h"

enum {
    ESPY_LEAF_LEG = 1 << 0,  /* it has a leg */
    ESPY_LEAF_GHOST = 1 << 1 /* it has the unit as the last step saw it, for the sensors that hold it to find */
};

typedef struct espy_leg_node {
    espy_box box; /* of centres, in the flow */
    float begin, end;
    float radius;
    uint32_t layers;
    uint32_t skip;
    uint32_t timeline;   /* these three are for a leaf */
    uint16_t leg, holds; /* ESPY_LEAF_ bits */
} espy_leg_node;

static inline uint32_t espy_leg_nodes_for(uint32_t leaf_count) { return leaf_count ? 2 * leaf_count - 1 : 0; }

/* Builds the nodes from some leaves, which it reorders. `range` is a typical sensor's. */
void espy_build_leg_tree(espy_leg_node *nodes, espy_leg_node *leaves, uint32_t leaf_count, float range);

#endif
