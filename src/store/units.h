/* The units, by slot. Paths and turns have arrays of their own, since a move touches nothing else. */
#ifndef ESPY_STORE_UNITS_H
#define ESPY_STORE_UNITS_H

#include "geometry/vec.h"
#include "store/slots.h"

enum {
    ESPY_UNIT_ENABLED = 1 << 0,
    ESPY_UNIT_STEPPED = 1 << 1, /* it was in play at the last step, so sensors may hold it */
    ESPY_UNIT_GHOST = 1 << 2,   /* it has changed at time 0, and its old self stays in the index until the step */
    ESPY_UNIT_RESET = 1 << 3,   /* it has been disabled since the last step */
    ESPY_UNIT_REFILED = 1 << 4, /* the index has given it a new item since the last step */
    ESPY_UNIT_PLACED = 1 << 5   /* it has been added, enabled or teleported since the last step */
};

typedef struct espy_unit_record {
    float radius;
    uint32_t layers, first_sensor, flags;
} espy_unit_record;

/* All that an event or a hit needs, in one read. */
typedef struct espy_unit_label {
    uint64_t user_data;
    uint32_t generation; /* a copy of the slot's */
    float priority;
} espy_unit_label;

typedef struct espy_units {
    espy_slots slots;
    ESPY_ARRAY(espy_path) paths; /* `to` is where it is now */
    ESPY_ARRAY(espy_path) turns; /* `to` is its facing now */
    ESPY_ARRAY(espy_unit_record) records;
    ESPY_ARRAY(espy_unit_label) labels;
    ESPY_ARRAY(float) stepped_priorities;
    bool any_turned; /* since the last step */
} espy_units;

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
    return (espy_unit){slot, units->labels.at[slot].generation};
}

/* Does this handle, which may be null or stale, name the unit in this slot? */
static inline bool espy_units_names(const espy_units *units, espy_unit unit, uint32_t slot)
{
    return unit.index == slot && unit.generation == espy_slots_generation(&units->slots, slot);
}

/* The slot of a handle that is live, or else ESPY_NONE. */
static inline uint32_t espy_units_slot(const espy_units *units, espy_unit unit)
{
    return espy_units_has(units, unit) ? unit.index : ESPY_NONE;
}

/* The status of a call on this unit. */
espy_status espy_check_unit(const espy_world *world, espy_unit unit);

/* Makes the end of the step the new start, and frees what was removed. */
void espy_units_settle(espy_world *world);

espy_extent *espy_units_extents(const espy_units *units, espy_extent *next);

#endif
