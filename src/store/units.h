/* The units, by slot: how each is now, and how it was at the last step. */
#ifndef ESPY_STORE_UNITS_H
#define ESPY_STORE_UNITS_H

#include "geometry/vec.h"
#include "store/slots.h"

#include <espy/unit.h>

/* All but the first two are about the time since the last step. A unit that has any of those is touched. */
enum {
    ESPY_UNIT_ENABLED = 1 << 0,
    ESPY_UNIT_STEPPED = 1 << 1, /* it was in play at the last step, so sensors may hold it */
    ESPY_UNIT_CHANGED = 1 << 2, /* it has changed at time 0, and has an espy_unit_change */
    ESPY_UNIT_RESET = 1 << 3,   /* it has been disabled or removed, which ends its contacts */
    ESPY_UNIT_REMOVED = 1 << 4,
    ESPY_UNIT_REFILED = 1 << 5 /* the broad phase's own: see broadphase/upkeep.c */
};

/* A row that the vector code gathers. */
typedef struct espy_body {
    float radius;
    uint32_t layers, first_sensor, flags;
} espy_body;

enum { ESPY_BODY_RADIUS, ESPY_BODY_LAYERS, ESPY_BODY_FIRST_SENSOR, ESPY_BODY_FLAGS };
ESPY_CHECK_ROW(espy_body, radius, layers, first_sensor, flags);

/* All that an event or a hit needs, in one read. */
typedef struct espy_unit_label {
    uint64_t user_data;
    uint32_t generation; /* a copy of the key's */
    float priority;
} espy_unit_label;

typedef struct espy_unit_change {
    espy_vec2 start; /* of its move in this step */
    float stepped_radius;
    uint32_t stepped_layers;
} espy_unit_change;

typedef struct espy_units {
    espy_slots slots;
    ESPY_ARRAY(espy_vec2) positions, stepped_positions, facings, stepped_facings;
    ESPY_ARRAY(espy_body) bodies;
    ESPY_ARRAY(espy_unit_label) labels;
    ESPY_ARRAY(float) stepped_priorities;
    ESPY_ARRAY(espy_unit_change) changes;
    bool any_turned, any_new_priority, any_reset; /* since the last step */
} espy_units;

espy_columns espy_units_columns(const espy_units *units);

static inline bool espy_units_has(const espy_units *units, espy_unit unit)
{
    return espy_slots_has(&units->slots, unit.index, unit.generation);
}

static inline bool espy_units_has_or_null(const espy_units *units, espy_unit unit)
{
    return !(unit.index | unit.generation) || espy_units_has(units, unit);
}

static inline espy_unit espy_units_live_or_null(const espy_units *units, espy_unit unit)
{
    return espy_units_has(units, unit) ? unit : (espy_unit){0, 0};
}

static inline espy_unit espy_units_handle(const espy_units *units, uint32_t slot)
{
    return (espy_unit){espy_slots_index(&units->slots, slot), units->labels.at[slot].generation};
}

/* The slot of a handle that is live, or else ESPY_NONE. */
static inline uint32_t espy_units_slot(const espy_units *units, espy_unit unit)
{
    return espy_units_has(units, unit) ? espy_slots_slot(&units->slots, unit.index) : ESPY_NONE;
}

/* Likewise its index, by which walls know their owners. */
static inline uint32_t espy_units_index(const espy_units *units, espy_unit unit)
{
    return espy_units_has(units, unit) ? unit.index : ESPY_NONE;
}

static inline uint32_t espy_units_flags(const espy_units *units, uint32_t slot) { return units->bodies.at[slot].flags; }

/* The unit's move in this step. */
static inline espy_path espy_units_path(const espy_units *units, uint32_t slot)
{
    bool changed = espy_units_flags(units, slot) & ESPY_UNIT_CHANGED;
    return (espy_path){changed ? units->changes.at[slot].start : units->stepped_positions.at[slot],
                       units->positions.at[slot]};
}

/* The calls below take what has been checked, and cannot fail. The slots must be ready for this one. */
uint32_t espy_units_add(espy_units *units, espy_vec2 position, const espy_unit_def *def);

/* Returns whether that was a change at time 0. */
bool espy_units_set(espy_units *units, uint32_t slot, const espy_unit_def *def);

/* Starts the unit's move afresh from a position. */
void espy_units_place(espy_units *units, uint32_t slot, espy_vec2 position);

void espy_units_disable(espy_units *units, uint32_t slot);

/* For a unit that is disabled and has no sensors. */
void espy_units_remove(espy_units *units, uint32_t slot);

/* Makes the end of the step the new start, and frees what was removed. */
void espy_units_settle(espy_units *units);

#endif
