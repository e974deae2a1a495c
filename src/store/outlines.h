/* Outlines, each kept once however many sensors or units have it. A world has one store for zones and one for bodies.
 *
 * An outline is known by an id, which counts from 1, and is found by its corners through a hash table whose chains run
 * through the records. Its corners are a run in one pool, after a header that gives the id and the count. Runs that
 * have gone stay there until they are half of the pool. */
#ifndef ESPY_STORE_OUTLINES_H
#define ESPY_STORE_OUTLINES_H

#include "base/heap.h"
#include "geometry/outline.h"

#define ESPY_NO_OUTLINE 0U

typedef struct espy_outline_record {
    uint32_t first, count; /* its run; a record that is free has no corners */
    espy_box bounds;
    float extent;   /* espy_extent_of_corners */
    uint32_t holds; /* the game's adds that it has not released */
    uint32_t users; /* those, and all else that has its id */
    bool is_kept;   /* it has one user more until the end of the next step */
    uint32_t generation, hash;
    uint32_t next;   /* in its chain, or among the free */
    uint32_t bucket; /* not about this outline: the first of the chain that has this record's number */
} espy_outline_record;

typedef struct espy_outlines {
    ESPY_ARRAY(espy_outline_record) records;
    ESPY_ARRAY(espy_vec2) corners;
    uint32_t count, first_free;
    uint32_t bucket_count;  /* the greatest power of two that is not above `count` */
    uint32_t used, garbage; /* of the pool */
    bool any_kept;
} espy_outlines;

/* The lowest bit of a handle's index says which store it is for. */
typedef enum espy_outline_use { ESPY_FOR_ZONES, ESPY_FOR_BODIES } espy_outline_use;

enum { ESPY_OUTLINE_EXTENTS = 2 };

static inline espy_outline_record *espy_outline_at(const espy_outlines *outlines, uint32_t id)
{
    return &outlines->records.at[id - 1];
}

static inline const espy_vec2 *espy_outline_corners(const espy_outlines *outlines, uint32_t id)
{
    return outlines->corners.at + espy_outline_at(outlines, id)->first;
}

/* For a handle that is null or has been checked. */
static inline uint32_t espy_outline_id(espy_outline outline)
{
    return outline.generation ? outline.index / 2 + 1 : ESPY_NO_OUTLINE;
}

/* Is it null, or one of this store's? */
bool espy_outlines_has_or_null(const espy_outlines *outlines, espy_outline_use use, espy_outline outline);

espy_outline espy_outlines_handle(const espy_outlines *outlines, espy_outline_use use, uint32_t id);

/* Finds or makes an outline, and gives it one more hold. */
espy_status espy_outlines_add(espy_heap *heap, espy_outlines *outlines, const espy_corners *corners, uint32_t *id);

/* Gives the next id these corners, and no users. None may be free yet, and one with no corners is not among the free.
 * It does not search, which chosen corners could make slow, and a second copy of an outline does no harm. */
espy_status espy_outlines_append(espy_heap *heap, espy_outlines *outlines, const espy_corners *corners);

/* These two count a user, and do nothing for ESPY_NO_OUTLINE. */
static inline void espy_outlines_take(espy_outlines *outlines, uint32_t id)
{
    if (id != ESPY_NO_OUTLINE) espy_outline_at(outlines, id)->users++;
}

void espy_outlines_release(espy_outlines *outlines, uint32_t id);

/* Keeps an outline, if there is one, for a leg that the next step plays. The second call ends that step. It lets them
 * go in the order of their ids, so the handles that are given next owe nothing to the order of the legs. */
void espy_outlines_keep(espy_outlines *outlines, uint32_t id);
void espy_outlines_settle(espy_outlines *outlines);

/* Gives back the pool's memory, if most of it is unused. */
void espy_outlines_trim(espy_heap *heap, espy_outlines *outlines);

espy_extent *espy_outlines_extents(const espy_outlines *outlines, espy_extent *next);

#ifdef ESPY_CHECKED
/* Returns how many users the outlines have besides the game's holds and being kept. */
uint64_t espy_outlines_validate(const espy_outlines *outlines);
#endif

#endif
