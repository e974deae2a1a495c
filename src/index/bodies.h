/* The index of the units in play.
 *
 * A step refits it. Between steps a short move leaves it alone and only raises `drift`, by which queries look farther.
 * A unit that changes at time 0 leaves a ghost where it was, so the sensors that held it find it once more. */
#ifndef ESPY_INDEX_BODIES_H
#define ESPY_INDEX_BODIES_H

#include "index/tree.h"
#include "store/units.h"

/* An item's id is its unit's slot * 2, plus 1 for a ghost. Its tag is the unit's first sensor. */
#define ESPY_BODY_GHOST 1U
#define ESPY_BODY_FRESH 0x80000000U  /* new since the last step: being inside at time 0 does not mean being held */
#define ESPY_BODY_STREAK 0x20000000U /* its path is in `streaks`, and only its end is here */

typedef struct espy_bodies {
    espy_tree tree;
    ESPY_ARRAY(espy_vec2) anchors; /* by slot: where the tree has each unit */
    float drift;                   /* no unit is farther than this, along x or y, from its anchor */
    float drift_limit;             /* a unit that would be is put in afresh */
    float least_range;             /* of any sensor so far, or 0 */
    uint64_t best_looseness;       /* the least since the last packing */
    uint64_t wasted_work;          /* the leaf tests that looser leaves have cost since then */
    bool any_ghosts, all_moved;    /* since the last step */
} espy_bodies;

static inline uint32_t espy_ghost_id(uint32_t slot) { return 2 * slot + ESPY_BODY_GHOST; }
static inline uint32_t espy_body_slot(uint32_t word) { return (word & ESPY_ITEM_ID) >> 1; }

/* Makes room for one more item, which espy_bodies_enter takes. */
espy_status espy_bodies_reserve(espy_heap *heap, espy_bodies *bodies, const espy_units *units);

/* A change at time 0 is a leave, the change itself, and an enter. */
void espy_bodies_leave(espy_bodies *bodies, espy_units *units, uint32_t slot);
void espy_bodies_enter(espy_bodies *bodies, espy_units *units, uint32_t slot);

/* Keeps up with a unit that has moved. */
void espy_bodies_follow(espy_bodies *bodies, espy_units *units, uint32_t slot);

/* The same for many, of which the farthest is `drift` from its anchor. */
void espy_bodies_follow_many(espy_bodies *bodies, espy_units *units, const espy_unit *moved, size_t count, float drift);

/* Notes that a unit's first sensor has changed. */
void espy_bodies_retag(espy_bodies *bodies, const espy_units *units, uint32_t slot);

/* Fits the index to a sensor that will search it. */
void espy_bodies_expect_sensor(espy_bodies *bodies, uint32_t detects, float range, float aspect);

/* Where the unit was at the last step, in which it was in play. */
static inline espy_vec2 espy_bodies_stepped_position(const espy_bodies *bodies, const espy_units *units, uint32_t slot)
{
    if (bodies->any_ghosts && units->records.at[slot].flags & ESPY_UNIT_GHOST)
        return espy_tree_item(&bodies->tree, espy_ghost_id(slot)).path.to;
    return units->paths.at[slot].from;
}

/* Begins a step. Paths that would bloat their leaves, such as bullets', go in a tree of their own. */
espy_status espy_bodies_prepare(espy_heap *heap, espy_bodies *bodies, const espy_units *units, espy_tree *streaks);

/* Ends the step for a touched unit. */
void espy_bodies_settle_unit(espy_bodies *bodies, const espy_units *units, uint32_t slot);

void espy_bodies_settle(espy_bodies *bodies);

/* Follows a refit that served `work` leaf tests. Repacks once loose leaves have wasted as much as that costs. */
void espy_bodies_note_work(espy_bodies *bodies, uint64_t work, uint64_t looseness);

/* Notes that the tree has been refitted to where the units are now. */
void espy_bodies_anchor_all(espy_bodies *bodies, const espy_units *units);

espy_extent *espy_bodies_extents(const espy_bodies *bodies, const espy_units *units, espy_extent *next);

#endif
