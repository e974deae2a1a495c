/* Searching the tree of edges. The search itself is a kernel, compiled for each instruction set. */
#ifndef ESPY_INDEX_PROBE_H
#define ESPY_INDEX_PROBE_H

#include "index/tree.h"

/* Where to look: in a box, and only near a line through it unless `normal` is zero. A visitor may shrink the box. */
typedef struct espy_probe {
    espy_box box;
    espy_vec2 point, normal;
    float half_width; /* in lengths of the normal */
} espy_probe;

/* Gets some lanes of a leaf, as bits. Returns false to stop. */
typedef bool espy_lane_visitor(void *context, const espy_leaf *leaf, uint64_t lanes);

/* Visits the items on these layers whose boxes meet a probe, in a tree that is not empty. False if it was stopped. */
typedef bool espy_find_edges_fn(const espy_tree *tree, const espy_probe *probe, uint32_t layers,
                                espy_lane_visitor *visit, void *context);

#endif
