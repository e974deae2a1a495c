/* The sensors, by slot. Their columns go by how often a step needs them: always, for an event, or seldom. */
#ifndef ESPY_STORE_SENSORS_H
#define ESPY_STORE_SENSORS_H

#include "store/held.h"
#include "store/kinds.h"
#include "store/meters.h"
#include "store/units.h"

/* Those from CHANGED on are about the time since the last step. */
enum {
    ESPY_SENSOR_ENABLED = 1 << 0,
    ESPY_SENSOR_STEPPED = 1 << 1, /* a step has seen it, or it has legs to play, so its removal may give events */
    ESPY_SENSOR_KEEPS = 1 << 2,   /* its kind keeps targets */
    ESPY_SENSOR_CHANGED = 1 << 3, /* what it senses has changed at time 0 */
    ESPY_SENSOR_SNAPS = 1 << 4,   /* it has been added, enabled or teleported, so its turn is not swept */
    ESPY_SENSOR_RESET = 1 << 5,   /* it or its carrier has been disabled or removed, which ends its contacts */
    ESPY_SENSOR_REMOVED = 1 << 6,
    ESPY_SENSOR_RETUNED = 1 << 7 /* it has a new kind, and `stepped_kind` is the old one */
};

enum { ESPY_KIND_SHIFT = 8, ESPY_SENSOR_FLAGS = (1 << ESPY_KIND_SHIFT) - 1 };

/* A target that has not been picked. Whoever asks walks the held list. */
#define ESPY_TARGET_UNKNOWN (ESPY_NONE - 1)

/* A row that the vector code gathers. */
typedef struct espy_sensor_link {
    uint32_t state;  /* its kind << ESPY_KIND_SHIFT | its flags */
    uint32_t next;   /* on the same carrier */
    uint32_t target; /* as of the last step: a unit's slot, ESPY_NONE or ESPY_TARGET_UNKNOWN */
    uint32_t carrier;
} espy_sensor_link;

enum { ESPY_LINK_STATE, ESPY_LINK_NEXT, ESPY_LINK_TARGET };
ESPY_CHECK_ROW(espy_sensor_link, state, next, target, carrier);

typedef struct espy_sensor_record {
    uint64_t user_data;
    uint32_t generation; /* a copy of the key's */
    bool keeps_target;   /* a copy of its flag */
    bool is_alert;
    bool stores_meters; /* as of the last step; otherwise they follow from its held list */
    espy_held held;
} espy_sensor_record;

/* The last unit to exit. */
typedef struct espy_sensor_loss {
    espy_unit unit;
    uint64_t user_data;
    espy_vec2 position;
    double clock;
} espy_sensor_loss;

/* A moment among a carrier's legs (legs.h). All zeros is time 0. */
typedef struct espy_moment {
    uint32_t mark;
    bool follows_turn; /* the carrier had only turned, so it is time 1 if that turn is swept */
} espy_moment;

/* A sensor's settings for its carrier's legs before a mark. */
typedef struct espy_past_settings {
    uint64_t user_data;
    espy_unit ignores;
    uint32_t kind, mark;
    uint32_t previous, jump, depth; /* see legs.c */
} espy_past_settings;

/* What has happened to a sensor since the last step, as far as its carrier's legs need to know. */
typedef struct espy_sensor_history {
    espy_moment stop, removal; /* it stops when it is disabled or removed, unless it is enabled again */
    uint32_t past_settings;    /* the newest, or ESPY_NONE */
    bool is_restarted;         /* it has been disabled and enabled again, which happens at time 0 */
} espy_sensor_history;

/* For a sensor that is removed: was it stopped or removed after time 0? */
static inline bool espy_ends_late(const espy_sensor_history *history)
{
    return history->stop.mark || history->stop.follows_turn || history->removal.mark || history->removal.follows_turn;
}

typedef struct espy_sensor_detail {
    espy_sensor_loss loss;
    espy_unit ignores;
    uint32_t previous; /* on the same carrier */
    uint32_t stepped_kind;
    espy_sensor_history history;
} espy_sensor_detail;

/* A step's scratch. It is kept here so that a step in which nothing happens needs no memory. */
typedef struct espy_sensor_tally {
    uint32_t outcomes, enters;
} espy_sensor_tally;

/* A sensor is touched while it has changes to play or its meters must be looked at. */
typedef struct espy_sensors {
    espy_slots slots;
    espy_kinds kinds;
    ESPY_ARRAY(espy_sensor_link) links;
    ESPY_ARRAY(espy_sensor_record) records;
    ESPY_ARRAY(espy_sensor_detail) details;
    ESPY_ARRAY(espy_sensor_tally) tallies;
    ESPY_ARRAY(uint64_t) busy;    /* scratch too: a bit for each tally that is in use */
    ESPY_ARRAY(uint32_t) covered; /* and this: see espy_step.notes_cover */
    espy_held_pool held;
    uint64_t held_pairs;
    espy_meters meters;
    ESPY_ARRAY(espy_past_settings) past;
    uint32_t past_count;
    bool any_removed_late; /* since the last step, with legs to play */
} espy_sensors;

espy_columns espy_sensors_columns(const espy_sensors *sensors);

static inline espy_sensor espy_sensors_handle(const espy_sensors *sensors, uint32_t slot)
{
    return (espy_sensor){espy_slots_index(&sensors->slots, slot), sensors->records.at[slot].generation};
}

static inline uint32_t espy_sensors_flags(const espy_sensors *sensors, uint32_t slot)
{
    return sensors->links.at[slot].state & ESPY_SENSOR_FLAGS;
}

static inline const espy_kind *espy_sensors_kind(const espy_sensors *sensors, uint32_t slot)
{
    return &sensors->kinds.all.at[sensors->links.at[slot].state >> ESPY_KIND_SHIFT];
}

static inline const espy_kind *espy_sensors_stepped_kind(const espy_sensors *sensors, uint32_t slot)
{
    if (espy_sensors_flags(sensors, slot) & ESPY_SENSOR_RETUNED)
        return &sensors->kinds.all.at[sensors->details.at[slot].stepped_kind];
    return espy_sensors_kind(sensors, slot);
}

/* Leaves the target to be worked out from the held list. One that is kept, or was picked by old settings, must stay. */
static inline void espy_sensors_forget_target(const espy_sensors *sensors, uint32_t slot)
{
    espy_sensor_link *link = &sensors->links.at[slot];
    if (!(link->state & (ESPY_SENSOR_KEEPS | ESPY_SENSOR_RETUNED))) link->target = ESPY_TARGET_UNKNOWN;
}

/* Are both it and its carrier enabled? */
static inline bool espy_sensors_in_play(const espy_sensors *sensors, const espy_units *units, uint32_t slot)
{
    return espy_sensors_flags(sensors, slot) & ESPY_SENSOR_ENABLED &&
           espy_units_flags(units, sensors->links.at[slot].carrier) & ESPY_UNIT_ENABLED;
}

/* An espy_held_owner_fn, whose context is the sensors. */
espy_held *espy_sensors_held(void *sensors, uint32_t slot);

/* An espy_pool_moved_fn for the meters, likewise. */
void espy_sensors_meters_moved(void *sensors, uint32_t index, uint32_t block);

/* The calls below take what has been checked, and cannot fail. The first two need room for a kind, and the first needs
 * the slots to be ready. */
uint32_t espy_sensors_add(espy_sensors *sensors, espy_units *units, uint32_t carrier, const espy_sensor_def *def);
void espy_sensors_set(espy_sensors *sensors, uint32_t slot, const espy_sensor_def *def);
void espy_sensors_enable(espy_sensors *sensors, uint32_t slot);
void espy_sensors_disable(espy_sensors *sensors, uint32_t slot, espy_moment now);
void espy_sensors_remove(espy_sensors *sensors, espy_units *units, uint32_t slot, espy_moment now);

/* Sets flags on all of a carrier's sensors. */
void espy_sensors_flag_all(espy_sensors *sensors, const espy_units *units, uint32_t carrier, uint32_t flags);

/* Forgets the changes that a step has played, and frees what was removed. */
void espy_sensors_settle(espy_sensors *sensors);

#endif
