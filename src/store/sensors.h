/* The sensors, by slot, in three records: one for every step, one for a step with events, and one for a last exit. */
#ifndef ESPY_STORE_SENSORS_H
#define ESPY_STORE_SENSORS_H

#include "base/pool.h"
#include "store/kinds.h"
#include "store/slots.h"

#include <espy/sensor.h>

enum {
    ESPY_SENSOR_ENABLED = 1 << 0,
    ESPY_SENSOR_STEPPED = 1 << 1, /* a step has seen it, so it may have events to give when it is removed */
    ESPY_SENSOR_JUMPED = 1 << 2,  /* it has changed at time 0, so old poses prove nothing */
    ESPY_SENSOR_RESET = 1 << 3,   /* it or its carrier has been disabled or removed since the last step */
    ESPY_SENSOR_STARTED = 1 << 4  /* it has been added or enabled since the last step, so its turn snaps */
};

enum { ESPY_KIND_SHIFT = 8, ESPY_SENSOR_FLAGS = (1 << ESPY_KIND_SHIFT) - 1 };

/* All that the filter reads of a sensor. It loads two at a time, so the array has a spare one at the end. */
typedef struct espy_sensor_link {
    uint32_t state; /* its kind << ESPY_KIND_SHIFT | its flags */
    uint32_t next;  /* on the same carrier */
} espy_sensor_link;

static inline uint32_t espy_link_kind(espy_sensor_link link) { return link.state >> ESPY_KIND_SHIFT; }

/* One cache line. */
typedef struct espy_sensor_record {
    uint64_t user_data;
    double awareness;
    espy_unit ignores;
    uint32_t carrier, previous;           /* `previous` is on the same carrier */
    uint32_t held, held_count, held_room; /* a block of the pool: the slots of the units held, in order of entry */
    uint32_t kept_target;                 /* a unit's slot, or ESPY_NONE */
    float stepped_aspect;
    uint32_t stepped_choice;
    bool alert;
    uint8_t padding[7];
} espy_sensor_record;

/* The last unit to exit. */
typedef struct espy_sensor_loss {
    espy_unit unit;
    uint64_t user_data;
    espy_vec2 position;
    double clock;
} espy_sensor_loss;

/* A sensor is touched while it has changes to play or its awareness is on the move. */
typedef struct espy_sensors {
    espy_slots slots;
    espy_kinds kinds;
    ESPY_ARRAY(espy_sensor_link) links;
    ESPY_ARRAY(espy_sensor_record) records;
    ESPY_ARRAY(espy_sensor_loss) losses;
    espy_pool held;
    uint64_t held_pairs;
} espy_sensors;

static inline espy_sensor espy_sensors_handle(const espy_sensors *sensors, uint32_t slot)
{
    return (espy_sensor){slot, espy_slots_generation(&sensors->slots, slot)};
}

static inline const espy_kind *espy_sensors_kind(const espy_sensors *sensors, uint32_t slot)
{
    return &sensors->kinds.all.at[espy_link_kind(sensors->links.at[slot])];
}

static inline const uint32_t *espy_sensors_held(const espy_sensors *sensors, const espy_sensor_record *sensor)
{
    return sensors->held.words.at + sensor->held;
}

/* The length of a new block for a held list. */
static inline uint32_t espy_held_room(uint32_t count) { return count + count / 4 + 4; }

/* The status of a call on this sensor. */
espy_status espy_check_sensor(const espy_world *world, espy_sensor sensor);

/* Sets flags on all of a carrier's sensors. */
void espy_sensors_flag_all(espy_world *world, uint32_t carrier, uint32_t flags);

void espy_sensors_remove_all(espy_world *world, uint32_t carrier);

/* Forgets the changes that a step has played, and frees what was removed. */
void espy_sensors_settle(espy_sensors *sensors);

espy_extent *espy_sensors_extents(const espy_sensors *sensors, espy_extent *next);

#endif
