/* Adding, removing and setting sensors. */

#include "world.h"

espy_sensor_def espy_default_sensor_def(void)
{
    return (espy_sensor_def){.shape = {0, 1, 360, 0},
                             .detects = ESPY_ALL_LAYERS,
                             .blocked_by = ESPY_ALL_LAYERS,
                             .max_sweep = 100,
                             .stamp = ESPY_STAMP};
}

bool espy_sensor_exists(const espy_world *world, espy_sensor sensor)
{
    return espy_check_sensor(world, sensor) == ESPY_OK;
}

espy_status espy_check_sensor(const espy_world *world, espy_sensor sensor)
{
    if (!world) return ESPY_ERROR_NULL;
    return espy_slots_has(&world->sensors.slots, sensor.index, sensor.generation) ? ESPY_OK : ESPY_ERROR_HANDLE;
}

static espy_status check_sensor_def(const espy_world *world, const espy_sensor_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    if (def->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    ESPY_TRY(espy_shape_check(def->shape));
    if (!espy_units_has_or_null(&world->units, def->ignores)) return ESPY_ERROR_HANDLE;
    if (!espy_from_zero_to(def->max_sweep, 180) || def->max_sweep == 180) return ESPY_ERROR_MAX_SWEEP;
    if (!espy_is_length(def->exit_margin)) return ESPY_ERROR_EXIT_MARGIN;
    if (!espy_is_duration(def->notice_time) || !espy_is_duration(def->forget_time)) return ESPY_ERROR_TIME;
    return (uint32_t)def->choice <= ESPY_LOWEST ? ESPY_OK : ESPY_ERROR_CHOICE;
}

static void flag_sensor(espy_sensors *sensors, uint32_t slot, uint32_t flags)
{
    sensors->links.at[slot].state |= flags;
    espy_slots_touch(&sensors->slots, slot);
}

/* Applies the part of a def that is not in the sensor's kind. */
static void apply_sensor_def(espy_world *world, uint32_t slot, const espy_sensor_def *def, bool jumps)
{
    espy_sensor_record *sensor = &world->sensors.records.at[slot];
    jumps |= !ESPY_SAME_HANDLE(def->ignores, sensor->ignores);
    sensor->user_data = def->user_data, sensor->ignores = def->ignores;
    flag_sensor(&world->sensors, slot, jumps ? ESPY_SENSOR_JUMPED : 0);
    espy_bodies_expect_sensor(&world->bodies, def->detects, def->shape.range, def->shape.aspect);
}

static void set_first_sensor(espy_world *world, uint32_t carrier, uint32_t slot)
{
    world->units.records.at[carrier].first_sensor = slot;
    espy_bodies_retag(&world->bodies, &world->units, carrier);
}

espy_status espy_sensor_add(espy_world *world, espy_unit carrier, const espy_sensor_def *def, espy_sensor *sensor)
{
    if (!sensor) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_unit(world, carrier));
    ESPY_TRY(check_sensor_def(world, def));

    espy_sensors *sensors = &world->sensors;
    ESPY_TRY(espy_slots_reserve(&world->heap, &sensors->slots));
    ESPY_TRY(ESPY_RESERVE(&world->heap, sensors->records, espy_slots_needed(&sensors->slots)));
    ESPY_TRY(ESPY_RESERVE(&world->heap, sensors->links, espy_slots_needed(&sensors->slots) + 1));
    ESPY_TRY(espy_kinds_reserve(&world->heap, &sensors->kinds));
    ESPY_TRY(ESPY_RESERVE(&world->heap, sensors->held.words, ESPY_HELD_OVERREAD)); /* for empty lists to point into */
    ESPY_TRY(ESPY_RESERVE(&world->heap, sensors->losses, espy_slots_needed(&sensors->slots)));

    uint32_t slot = espy_slots_take(&sensors->slots), next = world->units.records.at[carrier.index].first_sensor;
    sensors->links.at[slot] = (espy_sensor_link){
        espy_kinds_take(&sensors->kinds, def) << 8 | ESPY_SENSOR_ENABLED | ESPY_SENSOR_STARTED, next};
    sensors->records.at[slot] =
        (espy_sensor_record){.carrier = carrier.index, .previous = ESPY_NONE, .kept_target = ESPY_NONE};
    sensors->losses.at[slot] = (espy_sensor_loss){0};
    if (next != ESPY_NONE) sensors->records.at[next].previous = slot;
    set_first_sensor(world, carrier.index, slot);
    apply_sensor_def(world, slot, def, true);
    *sensor = espy_sensors_handle(sensors, slot);
    return ESPY_OK;
}

static void switch_sensor_off(espy_sensors *sensors, uint32_t slot)
{
    sensors->links.at[slot].state &= ~(uint32_t)ESPY_SENSOR_ENABLED;
    flag_sensor(sensors, slot, ESPY_SENSOR_JUMPED | ESPY_SENSOR_RESET);
}

static void free_sensor(espy_sensors *sensors, uint32_t slot)
{
    espy_pool_release(&sensors->held, sensors->records.at[slot].held);
    espy_kinds_release(&sensors->kinds, espy_link_kind(sensors->links.at[slot]));
    espy_slots_release(&sensors->slots, slot);
}

static void remove_sensor(espy_world *world, uint32_t slot)
{
    espy_sensors *sensors = &world->sensors;
    uint32_t previous = sensors->records.at[slot].previous, next = sensors->links.at[slot].next;
    if (next != ESPY_NONE) sensors->records.at[next].previous = previous;
    if (previous != ESPY_NONE)
        sensors->links.at[previous].next = next;
    else
        set_first_sensor(world, sensors->records.at[slot].carrier, next);

    switch_sensor_off(sensors, slot);
    espy_slots_kill(&sensors->slots, slot);
    if (!(sensors->links.at[slot].state & ESPY_SENSOR_STEPPED)) free_sensor(sensors, slot);
}

espy_status espy_sensor_remove(espy_world *world, espy_sensor sensor)
{
    ESPY_TRY(espy_check_sensor(world, sensor));
    remove_sensor(world, sensor.index);
    return ESPY_OK;
}

espy_status espy_sensor_enable(espy_world *world, espy_sensor sensor)
{
    ESPY_TRY(espy_check_sensor(world, sensor));
    if (!(world->sensors.links.at[sensor.index].state & ESPY_SENSOR_ENABLED))
        flag_sensor(&world->sensors, sensor.index, ESPY_SENSOR_ENABLED | ESPY_SENSOR_JUMPED | ESPY_SENSOR_STARTED);
    return ESPY_OK;
}

espy_status espy_sensor_disable(espy_world *world, espy_sensor sensor)
{
    ESPY_TRY(espy_check_sensor(world, sensor));
    switch_sensor_off(&world->sensors, sensor.index);
    return ESPY_OK;
}

espy_status espy_sensor_get(const espy_world *world, espy_sensor sensor, espy_sensor_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_sensor(world, sensor));
    const espy_sensor_record *record = &world->sensors.records.at[sensor.index];
    memset(def, 0, sizeof *def);
    espy_kind_describe(espy_sensors_kind(&world->sensors, sensor.index), def);
    def->user_data = record->user_data, def->ignores = espy_units_live_or_null(&world->units, record->ignores);
    def->stamp = ESPY_STAMP;
    return ESPY_OK;
}

espy_status espy_sensor_set(espy_world *world, espy_sensor sensor, const espy_sensor_def *def)
{
    ESPY_TRY(espy_check_sensor(world, sensor));
    ESPY_TRY(check_sensor_def(world, def));
    espy_kinds *kinds = &world->sensors.kinds;
    ESPY_TRY(espy_kinds_reserve(&world->heap, kinds));
    espy_sensor_link *link = &world->sensors.links.at[sensor.index];
    uint32_t old = espy_link_kind(*link), kind = espy_kinds_take(kinds, def);
    link->state = kind << ESPY_KIND_SHIFT | (link->state & ESPY_SENSOR_FLAGS);
    apply_sensor_def(world, sensor.index, def, !espy_kinds_sense_alike(&kinds->all.at[old], &kinds->all.at[kind]));
    espy_kinds_release(kinds, old);
    return ESPY_OK;
}

espy_status espy_unit_sensors(const espy_world *world, espy_unit unit, espy_sensor *sensors, size_t capacity,
                              size_t *total)
{
    if (!total || (capacity && !sensors)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_unit(world, unit));
    size_t count = 0;
    for (uint32_t slot = world->units.records.at[unit.index].first_sensor; slot != ESPY_NONE; count++) {
        if (count < capacity) sensors[count] = espy_sensors_handle(&world->sensors, slot);
        slot = world->sensors.links.at[slot].next;
    }
    *total = count;
    return ESPY_OK;
}

void espy_sensors_flag_all(espy_world *world, uint32_t carrier, uint32_t flags)
{
    espy_sensors *sensors = &world->sensors;
    for (uint32_t slot = world->units.records.at[carrier].first_sensor; slot != ESPY_NONE;) {
        flag_sensor(sensors, slot, flags);
        slot = sensors->links.at[slot].next;
    }
}

void espy_sensors_remove_all(espy_world *world, uint32_t carrier)
{
    const espy_unit_record *unit = &world->units.records.at[carrier];
    while (unit->first_sensor != ESPY_NONE) remove_sensor(world, unit->first_sensor);
}

void espy_sensors_settle(espy_sensors *sensors)
{
    ESPY_EACH_TOUCHED (slot, &sensors->slots) {
        espy_sensor_record *sensor = &sensors->records.at[slot];
        const espy_kind *kind = espy_sensors_kind(sensors, slot);
        sensor->stepped_aspect = kind->sector.aspect, sensor->stepped_choice = kind->choice;
        sensors->links.at[slot].state = (sensors->links.at[slot].state &
                                         ~(uint32_t)(ESPY_SENSOR_JUMPED | ESPY_SENSOR_RESET | ESPY_SENSOR_STARTED)) |
                                        ESPY_SENSOR_STEPPED;
        espy_slots_untouch(&sensors->slots, slot);
        if (!espy_slots_is_live(&sensors->slots, slot)) free_sensor(sensors, slot);
    }
}

espy_extent *espy_sensors_extents(const espy_sensors *sensors, espy_extent *next)
{
    *next++ = ESPY_EXTENT(sensors->records, sensors->slots.count);
    *next++ = ESPY_EXTENT(sensors->links, sensors->slots.count);
    *next++ = ESPY_EXTENT(sensors->kinds.all, sensors->kinds.count);
    *next++ = ESPY_EXTENT(sensors->losses, sensors->slots.count);
    *next++ = ESPY_EXTENT(sensors->held.words, sensors->held.used);
    return espy_slots_extents(&sensors->slots, next);
}
