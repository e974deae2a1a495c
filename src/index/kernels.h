/* The work that is done in vector lanes. It is written once, in the headers of wide/, and compiled for each
 * instruction set. All of it is conservative: it may find too much, never too little, so its rounding changes no
 * answer. */
#ifndef ESPY_INDEX_KERNELS_H
#define ESPY_INDEX_KERNELS_H

#include "index/probe.h"
#include "store/units.h"

/* One share of the filter: the sensors that the units in some twigs carry. */
typedef struct espy_filter_job {
    const uint32_t *twigs;
    uint32_t twig_count;
    uint64_t *candidates;
    size_t capacity, count;
    bool overflowed; /* it needs more room, and must start again */
    uint64_t work;   /* leaf tests */
} espy_filter_job;

/* Where a query looks for units, on the ground. */
typedef struct espy_lookout {
    const espy_path *paths;
    const espy_unit_label *labels; /* to prefetch, or NULL */
    espy_vec2 position;
    float aspect, y_scale, range, drift;
    float limit, limit_square; /* no centre farther than this is wanted; a visitor may lower the square */
    espy_vec2 outward[2];      /* the normals of its edges, if it is a cone of up to 180 degrees */
    uint32_t detects, skip;
    bool is_narrow, nearest_first;
    bool one_will_do; /* the nearest that is surely in range is all that is wanted */
} espy_lookout;

/* A centre within this much of a round range surely touches it, whatever the rounding. */
#define ESPY_WELL_WITHIN 0.99F

enum { ESPY_MAX_SIGHTINGS = 72, ESPY_SIGHTING_ROOM = ESPY_MAX_SIGHTINGS + 32 };

/* Units that a lookout may want, with their espy_distance_square. */
typedef struct espy_sightings {
    uint32_t count;
    bool on_rim; /* some may be just out of range */
    uint32_t slots[ESPY_SIGHTING_ROOM], places[ESPY_SIGHTING_ROOM];
    float squares[ESPY_SIGHTING_ROOM];
} espy_sightings;

/* Returns false to stop. */
typedef bool espy_sighting_visitor(void *context, espy_sightings *sightings);

enum { ESPY_HELD_OVERREAD = 16 };

typedef struct espy_kernels {
    espy_simd simd;
    espy_status (*check_moves)(const espy_slots *slots, const espy_unit *units, const espy_vec2 *positions,
                               const espy_vec2 *facings, size_t count);
    /* Returns the farthest that any is from its anchor. */
    float (*store_moves)(espy_world *world, const espy_unit *units, const espy_vec2 *positions, size_t count);
    /* Makes each path start where it ends, and copies the ends unless `ends` is NULL. */
    void (*restart_paths)(espy_path *paths, espy_vec2 *ends, size_t count);
    /* Returns what the leaves' sizes cost queries, in leaf tests. */
    uint64_t (*refit)(espy_world *world, const uint32_t *twigs, uint32_t count, bool ends_only);
    void (*refit_above_twigs)(espy_tree *tree, espy_node *node);
    void (*filter)(const espy_world *world, espy_filter_job *job);
    /* 1 + the index of a unit in a held list, or 0. Reads up to ESPY_HELD_OVERREAD words past the list. */
    uint32_t (*find_held)(const uint32_t *held, uint32_t count, uint32_t unit);
    /* For each of some sightings' slots or squares, the number that are lower. */
    void (*rank)(const void *keys, uint32_t count, uint32_t *ranks);
    /* Finds all of a lookout's units at once, or returns false if they may be too many for that. */
    bool (*glance)(const espy_tree *tree, const espy_lookout *lookout, espy_sightings *sightings);
    /* Finds any number, a few at a time. Returns false if it was stopped. */
    bool (*find_units)(const espy_tree *tree, const espy_lookout *lookout, espy_sighting_visitor *visit, void *context);
    espy_find_edges_fn *find_edges;
} espy_kernels;

/* Each returns NULL if this build or processor cannot run it. */
const espy_kernels *espy_avx2_kernels(void);
const espy_kernels *espy_native_kernels(void); /* what every processor of the kind has: SSE2, NEON or WebAssembly */
const espy_kernels *espy_scalar_kernels(void);

#endif
