/* The edges of the walls that move with their owners, in a tree of their own.
 *
 * An edge is kept three times: in its owner's frame, at the start of the step, and now. A point is placed from its own
 * coordinates and the owner's pose alone, so edges that share an end share it at every time, and joints stay tight.
 * The tree holds a roomy box for each edge, as that box's diagonal, so most moves leave the tree alone.
 *
 * Invariants:
 * - An edge's `start` and `now` are its `local` at its attachment's two poses.
 * - Its box in the tree covers `now`, and during a step `start` too. */
#ifndef ESPY_WALLS_ATTACHED_H
#define ESPY_WALLS_ATTACHED_H

#include "index/tree.h"
#include "walls/changes.h"

#include <espy/shape.h>

/* An edge's place in its wall's chain. */
typedef struct espy_edge_link {
    uint32_t wall, previous, next;
} espy_edge_link;

/* How one wall follows its owner. */
typedef struct espy_attachment {
    espy_pose start, now;
    uint32_t wall;  /* its slot */
    uint32_t owner; /* the index of a unit's handle */
    bool is_in_play;
} espy_attachment;

typedef struct espy_attached_edge {
    espy_edge local, start, now;
} espy_attached_edge;

typedef struct espy_attached {
    ESPY_ARRAY(espy_attachment) attachments;
    ESPY_ARRAY(espy_attached_edge) edges;
    ESPY_ARRAY(espy_edge_link) links;
    ESPY_ARRAY(uint64_t) scratch; /* for packing, so that a move needs no memory */
    espy_wall_changes sweeps;     /* during a step: a box about the way of each wall that moves */
    espy_tree tree;
    uint32_t count; /* of attachments */
} espy_attached;

enum { ESPY_ATTACHED_EXTENTS = 5 + ESPY_TREE_EXTENTS };

/* Where something in a unit's frame is, when the unit has this pose. */
espy_vec2 espy_place_point(espy_pose pose, espy_vec2 local);
espy_edge espy_place_edge(espy_pose pose, espy_edge local);

/* Appends an edge, which the blocker gives in its owner's frame. Room must have been reserved. */
void espy_attached_add_edge(espy_attached *attached, const espy_attachment *attachment, espy_blocker blocker);

/* The last edge takes this one's number. */
void espy_attached_remove_edge(espy_attached *attached, uint32_t index);

/* Makes an edge's box in the tree cover this one, and not far more. */
void espy_attached_cover(espy_attached *attached, uint32_t index, espy_box box);

/* Makes room for so many attachments and edges in all, and for moving them. The tree makes its own for adding. */
espy_status espy_attached_reserve(espy_heap *heap, espy_attached *attached, uint32_t count, uint32_t edge_count);
void espy_attached_trim(espy_heap *heap, espy_attached *attached);
espy_extent *espy_attached_extents(const espy_attached *attached, espy_extent *next);

/* The box about all that an edge passes over, on its way from one place to another. */
static inline espy_box espy_swept_box(espy_edge start, espy_edge end)
{
    return espy_box_union(espy_box_of_edge(start), espy_box_of_edge(end));
}

#endif
