/* The broad phase: a tree of boxes over the units in play, which the step and the queries search.
 *
 * The tree is never edited in place. It is a stack of runs, each packed at once from some units (build.c):
 *
 *     top node -> the main run, of nearly everyone
 *              -> smaller runs, of units that have been added, placed or moved far since
 *              -> the tail, of the last few of those, in no order
 *
 * A unit that leaves only empties its lane. Between steps (filing.c) a short move leaves the tree alone and raises
 * `drift`, by which queries look farther. A step (upkeep.c) refits the main run to its moves, and packs the other runs
 * into one, with the ghosts. It packs everyone afresh once loose boxes have wasted as much time as that takes.
 *
 * Invariant: each enabled unit has one lane, at its place, within `drift` of where the unit is now. The tree's shape
 * affects speed and never an answer. Room is reserved as units are added, so nothing else here allocates or fails. */
#ifndef ESPY_BROADPHASE_BROADPHASE_H
#define ESPY_BROADPHASE_BROADPHASE_H

#include "base/tasks.h"
#include "broadphase/tiling.h"
#include "store/sensors.h"

/* A run has a subtree for each of the commonest sets of layers, one for all others, and one for long moves. */
enum { ESPY_COMMON_LAYERS = 3, ESPY_OTHER_GROUP = ESPY_COMMON_LAYERS, ESPY_LONG_GROUP, ESPY_GROUPS };

enum { ESPY_TOP_NODE = 0, ESPY_MOST_RUNS = ESPY_FANOUT };

/* Where a run starts in each array. It ends where the next starts. */
typedef struct espy_run {
    uint32_t leaf, node, top_lane;
} espy_run;

/* How units are dealt into groups. */
typedef struct espy_grouping {
    uint32_t skipped_layers; /* by some sensor; a unit with any other is found by all, so its layers do not matter */
    uint32_t common_count, common_layers[ESPY_COMMON_LAYERS];
    espy_vec2 flow;   /* the move that most units share in this step; boxes are fitted as if all had made it already */
    float long_limit; /* a move that differs from that by more is long */
} espy_grouping;

/* A run that is being packed, in the scratch from `base` on. */
typedef struct espy_packing {
    uint32_t base, count;
    uint32_t group_first[ESPY_GROUPS + 1], group_end[ESPY_GROUPS]; /* each starts a leaf */
    espy_tile_stack stack;
} espy_packing;

typedef enum espy_background { ESPY_BACKGROUND_IDLE, ESPY_BACKGROUND_SORTING, ESPY_BACKGROUND_READY } espy_background;

typedef struct espy_broadphase {
    ESPY_ARRAY(espy_unit_leaf) leaves;
    ESPY_ARRAY(espy_unit_node) nodes;
    ESPY_ARRAY(uint32_t) places;   /* by slot */
    ESPY_ARRAY(espy_vec2) anchors; /* by slot: where the tree has each unit */
    ESPY_ARRAY(uint32_t) scratch;  /* the columns of an espy_tiling */
    uint32_t count;                /* of units */
    uint32_t proxy_room;           /* what the leaves, and each column of the scratch, can hold */
    uint32_t leaf_count, node_count, root;
    espy_run runs[ESPY_MOST_RUNS];
    uint32_t run_count, tail_count; /* the last run is the tail if that has any proxies */

    float drift, drift_limit; /* along x or y; a unit that moves farther than the limit is filed afresh */
    float largest_radius;
    float leaf_size;    /* a typical leaf's width plus height, when the main run was packed */
    float looseness;    /* the fraction by which that has grown */
    float tallness;     /* a typical sensor's aspect */
    float sensor_range; /* a typical sensor's, or 0 */
    espy_grouping grouping;

    uint32_t packed_count; /* the units in the main run then */
    float waste;           /* the time that loose boxes and other runs have cost since, in the units of upkeep.c */
    bool must_repack;      /* the next step cannot refit the main run, or should not */
    bool ends_are_stepped; /* the main run's leaves have the positions of the last step */
    bool has_priorities;   /* its leaves have priority ranks */
    bool has_strip_boxes;  /* those pay only where sensors are many */
    bool all_have_moved;   /* by one call, since the last step */

    espy_background background; /* a new main run, packed a little in each step */
    espy_packing next_main;
} espy_broadphase;

/* What a pass over twigs does. */
enum {
    ESPY_FIT_FILL = 1 << 0,       /* the leaves have only their proxies so far */
    ESPY_FIT_DROP_STALE = 1 << 1, /* those were listed some steps ago */
    ESPY_FIT_ENDS_ONLY = 1 << 2,  /* for queries, which need no moves */
    ESPY_FIT_PRIORITIES = 1 << 3,
    ESPY_FIT_STRIPS = 1 << 4
};

typedef struct espy_fit_report {
    uint64_t size_bits; /* the sum of the bits of leaves' sizes, whose mean is about their geometric mean */
    uint32_t sized_leaves;
    float longest_move; /* outside the group for long ones */
} espy_fit_report;

typedef struct espy_drift_report {
    float drift;        /* the most that is within the limit */
    uint32_t far_count; /* of coordinates beyond it */
} espy_drift_report;

typedef struct espy_broadphase_kernels {
    /* Deals the packing's proxies from side 1 into groups on side 0. */
    void (*group)(const espy_units *units, const espy_grouping *grouping, const espy_tiling *tiling,
                  espy_packing *packing);
    void (*cut_range)(const espy_tiling *tiling, espy_tile_range range, espy_tile_stack *stack);
    void (*fit_twigs)(espy_broadphase *tree, const espy_units *units, uint32_t first_node, uint32_t end_node,
                      uint32_t options, espy_fit_report *report);
    void (*fit_above_twigs)(espy_unit_node *nodes, espy_unit_node *node, uint32_t first_lane);
    espy_drift_report (*measure_drift)(const espy_vec2 *positions, const espy_vec2 *anchors, uint32_t count,
                                       float limit);
} espy_broadphase_kernels;

/* The tree, and all that it is kept up from. */
typedef struct espy_upkeep {
    espy_broadphase *tree;
    espy_units *units;
    const espy_sensors *sensors;
    const espy_broadphase_kernels *kernels;
    const espy_threads *threads;
} espy_upkeep;

/* build.c */

/* Lists the sizes that a world with room for this many units needs. Rebuild after any but a growth. */
espy_request *espy_broadphase_requests(const espy_broadphase *tree, uint32_t unit_room, espy_request *next);

/* Must follow a change of those sizes. */
void espy_broadphase_set_room(espy_broadphase *tree, uint32_t unit_room);

enum { ESPY_BROADPHASE_EXTENTS = 5 };

espy_extent *espy_broadphase_extents(const espy_broadphase *tree, uint32_t unit_slots, espy_extent *next);

/* filing.c: between steps */

/* Packs everyone afresh, as they are now. */
void espy_broadphase_rebuild(const espy_upkeep *upkeep);

/* For a unit that has just been enabled. */
void espy_broadphase_add(const espy_upkeep *upkeep, uint32_t slot);

void espy_broadphase_remove(espy_broadphase *tree, uint32_t slot);

/* For an enabled unit that has been placed or changed. */
void espy_broadphase_refile(const espy_upkeep *upkeep, uint32_t slot);

/* For a unit that has moved by more than `drift` from its anchor. */
void espy_broadphase_follow(const espy_upkeep *upkeep, uint32_t slot);

/* For when many may have. */
void espy_broadphase_follow_all(const espy_upkeep *upkeep, bool most_have_moved);

/* Notes that a unit's first sensor has changed. */
void espy_broadphase_note_sensors(espy_broadphase *tree, const espy_units *units, uint32_t slot);

/* upkeep.c: in a step */

/* What a step did, from which to tell what a loose tree costs. */
typedef struct espy_step_work {
    uint64_t sensors, visits, outcomes;
} espy_step_work;

/* Fits the tree to this step's moves and changes. Returns false if there was no room for the ghosts. */
bool espy_broadphase_begin_step(const espy_upkeep *upkeep);

/* Leaves the tree ready for queries. `work` is NULL if the step failed; otherwise the stores must have settled. */
void espy_broadphase_end_step(const espy_upkeep *upkeep, const espy_step_work *work);

#endif
