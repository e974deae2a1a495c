#include "store/sensors.h"

espy_columns espy_sensors_columns(const espy_sensors *sensors)
{
    return (espy_columns){{ESPY_COLUMN(sensors->links), ESPY_COLUMN(sensors->records), ESPY_COLUMN(sensors->details),
                           ESPY_COLUMN(sensors->tallies), ESPY_COLUMN(sensors->covered),
                           ESPY_COLUMN(sensors->meters.tables)}};
}

espy_held *espy_sensors_held(void *sensors, uint32_t slot) { return &((espy_sensors *)sensors)->records.at[slot].held; }

void espy_sensors_meters_moved(void *sensors, uint32_t index, uint32_t block)
{
    espy_sensors *store = sensors;
    store->meters.tables.at[espy_slots_slot(&store->slots, index)].block = block;
}

static void flag_sensor(espy_sensors *sensors, uint32_t slot, uint32_t flags)
{
    sensors->links.at[slot].state |= flags;
    if (flags & ESPY_SENSOR_RESET && sensors->meters.tip_count) sensors->meters.tables.at[slot].last_tip = 0;
    espy_slots_touch(&sensors->slots, slot);
}

void espy_sensors_flag_all(espy_sensors *sensors, const espy_units *units, uint32_t carrier, uint32_t flags)
{
    for (uint32_t slot = units->bodies.at[carrier].first_sensor; slot != ESPY_NONE; slot = sensors->links.at[slot].next)
        flag_sensor(sensors, slot, flags);
}

static uint32_t state_of_kind(uint32_t kind, const espy_sensor_def *def)
{
    return kind << ESPY_KIND_SHIFT | (def->keep_target ? ESPY_SENSOR_KEEPS : 0);
}

uint32_t espy_sensors_add(espy_sensors *sensors, espy_units *units, uint32_t carrier, const espy_sensor_def *def)
{
    uint32_t slot = espy_slots_take(&sensors->slots);
    uint32_t next = units->bodies.at[carrier].first_sensor;
    uint32_t state = state_of_kind(espy_kinds_take(&sensors->kinds, def), def);
    sensors->links.at[slot] = (espy_sensor_link){state, next, ESPY_NONE, carrier};
    sensors->records.at[slot] = (espy_sensor_record){.user_data = def->user_data,
                                                     .generation = espy_slots_generation(&sensors->slots, slot),
                                                     .keeps_target = def->keep_target};
    sensors->meters.tables.at[slot] = (espy_meter_table){0};
    sensors->details.at[slot] =
        (espy_sensor_detail){.ignores = def->ignores, .previous = ESPY_NONE, .history.past_settings = ESPY_NONE};
    if (next != ESPY_NONE) sensors->details.at[next].previous = slot;
    units->bodies.at[carrier].first_sensor = slot;
    espy_sensors_enable(sensors, slot);
    return slot;
}

void espy_sensors_set(espy_sensors *sensors, uint32_t slot, const espy_sensor_def *def)
{
    espy_sensor_link *link = &sensors->links.at[slot];
    espy_sensor_detail *detail = &sensors->details.at[slot];
    uint32_t old_kind = link->state >> ESPY_KIND_SHIFT;
    uint32_t kind = espy_kinds_take(&sensors->kinds, def);
    bool senses_alike = espy_kinds_sense_alike(&sensors->kinds.all.at[old_kind], &sensors->kinds.all.at[kind]);
    if (!senses_alike || !ESPY_SAME_HANDLE(def->ignores, detail->ignores))
        flag_sensor(sensors, slot, ESPY_SENSOR_CHANGED);

    if (kind == old_kind || link->state & ESPY_SENSOR_RETUNED) {
        espy_kinds_release(&sensors->kinds, old_kind);
    } else {
        detail->stepped_kind = old_kind;
        flag_sensor(sensors, slot, ESPY_SENSOR_RETUNED);
    }
    link->state = state_of_kind(kind, def) | (link->state & ESPY_SENSOR_FLAGS & ~(uint32_t)ESPY_SENSOR_KEEPS);
    detail->ignores = def->ignores;
    sensors->records.at[slot].user_data = def->user_data;
    sensors->records.at[slot].keeps_target = def->keep_target;
}

void espy_sensors_enable(espy_sensors *sensors, uint32_t slot)
{
    if (espy_sensors_flags(sensors, slot) & ESPY_SENSOR_ENABLED) return;
    sensors->details.at[slot].history.is_restarted = espy_sensors_flags(sensors, slot) & ESPY_SENSOR_RESET;
    flag_sensor(sensors, slot, ESPY_SENSOR_ENABLED | ESPY_SENSOR_CHANGED | ESPY_SENSOR_SNAPS);
}

void espy_sensors_disable(espy_sensors *sensors, uint32_t slot, espy_moment now)
{
    if (espy_sensors_flags(sensors, slot) & ESPY_SENSOR_ENABLED) sensors->details.at[slot].history.stop = now;
    sensors->links.at[slot].state &= ~(uint32_t)ESPY_SENSOR_ENABLED;
    flag_sensor(sensors, slot, ESPY_SENSOR_CHANGED | ESPY_SENSOR_RESET);
}

static void forget_stepped_kind(espy_sensors *sensors, uint32_t slot)
{
    if (espy_sensors_flags(sensors, slot) & ESPY_SENSOR_RETUNED)
        espy_kinds_release(&sensors->kinds, sensors->details.at[slot].stepped_kind);
}

static void free_sensor(espy_sensors *sensors, uint32_t slot)
{
    espy_held *held = &sensors->records.at[slot].held;
    ESPY_ASSERT(held->count == 0);
    espy_held_release(&sensors->held, held->block, held->size);
    *held = (espy_held){0};
    if (sensors->meters.pool.used) espy_meters_release(&sensors->meters, &sensors->meters.tables.at[slot]);
    forget_stepped_kind(sensors, slot);
    espy_kinds_release(&sensors->kinds, sensors->links.at[slot].state >> ESPY_KIND_SHIFT);
    sensors->links.at[slot].state = 0;
    espy_slots_release(&sensors->slots, slot);
}

void espy_sensors_remove(espy_sensors *sensors, espy_units *units, uint32_t slot, espy_moment now)
{
    espy_sensor_link *link = &sensors->links.at[slot];
    uint32_t previous = sensors->details.at[slot].previous;
    if (link->next != ESPY_NONE) sensors->details.at[link->next].previous = previous;
    if (previous != ESPY_NONE)
        sensors->links.at[previous].next = link->next;
    else
        units->bodies.at[link->carrier].first_sensor = link->next;

    espy_sensors_disable(sensors, slot, now);
    sensors->details.at[slot].history.removal = now;
    bool is_late = espy_ends_late(&sensors->details.at[slot].history);
    sensors->any_removed_late |= is_late;
    link->state |= ESPY_SENSOR_REMOVED | (is_late ? ESPY_SENSOR_STEPPED : 0);
    espy_slots_kill(&sensors->slots, slot);
    if (!(link->state & ESPY_SENSOR_STEPPED)) free_sensor(sensors, slot);
}

void espy_sensors_settle(espy_sensors *sensors)
{
    ESPY_EACH_TOUCHED (slot, &sensors->slots) {
        espy_sensor_link *link = &sensors->links.at[slot];
        if (link->state & ESPY_SENSOR_REMOVED) {
            free_sensor(sensors, slot);
            continue;
        }
        forget_stepped_kind(sensors, slot);
        link->state &= ~(uint32_t)ESPY_SENSOR_FLAGS | ESPY_SENSOR_ENABLED | ESPY_SENSOR_KEEPS;
        link->state |= ESPY_SENSOR_STEPPED;
        sensors->details.at[slot].history = (espy_sensor_history){.past_settings = ESPY_NONE};
        espy_slots_untouch(&sensors->slots, slot);
    }
    for (; sensors->past_count; sensors->past_count--)
        espy_kinds_release(&sensors->kinds, sensors->past.at[sensors->past_count - 1].kind);
    espy_outlines_settle(&sensors->kinds.zones);
    sensors->any_removed_late = false;
}
