/* Sensors' settings. Sensors that are set alike share one kind, so a step reads a few kinds, not a record each. */
#ifndef ESPY_STORE_KINDS_H
#define ESPY_STORE_KINDS_H

#include "base/heap.h"
#include "geometry/sector.h"

#include <espy/sensor.h>

/* The filter loads four words at a time from `sector.range`, `cos_half` and `margin_bound`. */
typedef struct espy_kind {
    espy_sector sector;
    float cos_half, sin_half, margin_bound, sweep_limit;
    uint32_t detects, blocked_by;
    espy_sector keeping;
    float exit_margin, padding;
    float fov, max_sweep, notice_time, forget_time;
    uint16_t choice;
    bool keep_target;
    bool is_plain; /* a range with no cone, hole or margin */

    uint32_t users; /* or, with ESPY_KIND_FREE, the next free kind */
} espy_kind;

#define ESPY_KIND_FREE 0x80000000U

enum { ESPY_KIND_BUCKETS = 128, ESPY_KINDS_PER_BUCKET = 4 };

typedef struct espy_kinds {
    ESPY_ARRAY(espy_kind) all;
    uint32_t count, free_count, first_free;
    uint32_t recent[ESPY_KIND_BUCKETS]
                   [ESPY_KINDS_PER_BUCKET]; /* by hash; a miss only makes a second kind that is the same */
} espy_kinds;

/* A game that sets each sensor differently has too many kinds for the cache. */
static inline bool espy_kinds_are_many(const espy_kinds *kinds) { return kinds->count > 1024; }

ESPY_INLINE void espy_prefetch_kind(const espy_kind *kind)
{
    ESPY_PREFETCH(&kind->sector.y_scale);
    ESPY_PREFETCH(&kind->choice);
}

/* Makes room for espy_kinds_take. */
espy_status espy_kinds_reserve(espy_heap *heap, espy_kinds *kinds);

/* The kind for a checked def, with one more user. */
uint32_t espy_kinds_take(espy_kinds *kinds, const espy_sensor_def *def);

void espy_kinds_release(espy_kinds *kinds, uint32_t index);

/* Fills in the fields of a def that a kind holds. */
void espy_kind_describe(const espy_kind *kind, espy_sensor_def *def);

/* Do sensors of these kinds sense the same units from the same pose? */
bool espy_kinds_sense_alike(const espy_kind *a, const espy_kind *b);

#endif
