/* Adding, removing, placing and setting units. Moves are in moves.c. */
#include "geometry/angle.h"
#include "world.h"

espy_unit_def espy_default_unit_def(void)
{
    return (espy_unit_def){.facing = {1, 0}, .layers = 1, .stamp = ESPY_STAMP};
}

bool espy_unit_exists(const espy_world *world, espy_unit unit) { return espy_check_unit(world, unit) == ESPY_OK; }

espy_status espy_check_unit(const espy_world *world, espy_unit unit)
{
    if (!world) return ESPY_ERROR_NULL;
    return espy_units_has(&world->units, unit) ? ESPY_OK : ESPY_ERROR_HANDLE;
}

static espy_status check_unit_def(const espy_unit_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    if (def->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    if (!espy_is_direction(def->facing)) return ESPY_ERROR_DIRECTION;
    if (!espy_is_length(def->radius)) return ESPY_ERROR_RADIUS;
    return espy_within(def->priority, FLT_MAX) ? ESPY_OK : ESPY_ERROR_PRIORITY;
}

static void apply_unit_def(espy_units *units, uint32_t slot, const espy_unit_def *def)
{
    espy_unit_record *unit = &units->records.at[slot];
    unit->radius = espy_flush(def->radius), unit->layers = def->layers;
    units->labels.at[slot].user_data = def->user_data, units->labels.at[slot].priority = def->priority;
    units->turns.at[slot].to = espy_tidy_direction(def->facing, units->turns.at[slot].to);
    units->any_turned = true;
    espy_slots_touch(&units->slots, slot);
}

/* Starts the unit's path afresh. The index must have room for it. */
static void place_unit(espy_world *world, uint32_t slot, espy_vec2 position, uint32_t flags)
{
    espy_units *units = &world->units;
    espy_bodies_leave(&world->bodies, units, slot);
    position = espy_flush_point(position);
    units->paths.at[slot] = (espy_path){position, position};

    units->records.at[slot].flags |= flags | ESPY_UNIT_PLACED;
    espy_bodies_enter(&world->bodies, units, slot);
    espy_sensors_flag_all(world, slot, ESPY_SENSOR_JUMPED);
}

espy_status espy_unit_add(espy_world *world, espy_vec2 position, const espy_unit_def *def, espy_unit *unit)
{
    espy_unit_def defaults = espy_default_unit_def();
    if (!def) def = &defaults;
    if (!world || !unit) return ESPY_ERROR_NULL;
    ESPY_TRY(check_unit_def(def));
    if (!espy_is_position(position)) return ESPY_ERROR_POSITION;

    espy_units *units = &world->units;
    ESPY_TRY(espy_slots_reserve(&world->heap, &units->slots));
    ESPY_TRY(ESPY_RESERVE(&world->heap, units->paths, espy_slots_needed(&units->slots)));
    ESPY_TRY(ESPY_RESERVE(&world->heap, units->turns, espy_slots_needed(&units->slots)));
    ESPY_TRY(ESPY_RESERVE(&world->heap, units->records, espy_slots_needed(&units->slots)));
    ESPY_TRY(ESPY_RESERVE(&world->heap, units->labels, espy_slots_needed(&units->slots)));
    ESPY_TRY(ESPY_RESERVE(&world->heap, units->stepped_priorities, espy_slots_needed(&units->slots)));
    ESPY_TRY(espy_bodies_reserve(&world->heap, &world->bodies, units));

    uint32_t slot = espy_slots_take(&units->slots);
    units->records.at[slot] = (espy_unit_record){.first_sensor = ESPY_NONE};
    units->labels.at[slot] = (espy_unit_label){.generation = espy_slots_generation(&units->slots, slot)};
    units->stepped_priorities.at[slot] = 0;
    units->turns.at[slot] = (espy_path){defaults.facing, defaults.facing};
    apply_unit_def(units, slot, def);
    place_unit(world, slot, position, ESPY_UNIT_ENABLED);
    *unit = espy_units_handle(units, slot);
    return ESPY_OK;
}

espy_status espy_unit_disable(espy_world *world, espy_unit unit)
{
    ESPY_TRY(espy_check_unit(world, unit));
    espy_unit_record *record = &world->units.records.at[unit.index];
    if (!(record->flags & ESPY_UNIT_ENABLED)) return ESPY_OK;
    espy_bodies_leave(&world->bodies, &world->units, unit.index);
    record->flags = (record->flags & ~(uint32_t)ESPY_UNIT_ENABLED) | ESPY_UNIT_RESET;
    espy_sensors_flag_all(world, unit.index, ESPY_SENSOR_JUMPED | ESPY_SENSOR_RESET);
    return ESPY_OK;
}

espy_status espy_unit_remove(espy_world *world, espy_unit unit)
{
    ESPY_TRY(espy_unit_disable(world, unit));
    espy_units *units = &world->units;
    espy_sensors_remove_all(world, unit.index);
    espy_walls_disown(&world->walls, unit.index);
    espy_slots_kill(&units->slots, unit.index);
    /* One that sensors may hold keeps its slot until the step has given its exits. */
    if (!(units->records.at[unit.index].flags & ESPY_UNIT_STEPPED)) espy_slots_release(&units->slots, unit.index);
    return ESPY_OK;
}

static espy_status check_and_place_unit(espy_world *world, espy_unit unit, espy_vec2 position, uint32_t flags)
{
    ESPY_TRY(espy_check_unit(world, unit));
    if (!espy_is_position(position)) return ESPY_ERROR_POSITION;
    ESPY_TRY(espy_bodies_reserve(&world->heap, &world->bodies, &world->units));
    place_unit(world, unit.index, position, flags);
    return ESPY_OK;
}

espy_status espy_unit_enable(espy_world *world, espy_unit unit, espy_vec2 position)
{
    return check_and_place_unit(world, unit, position, ESPY_UNIT_ENABLED);
}

espy_status espy_unit_teleport(espy_world *world, espy_unit unit, espy_vec2 position)
{
    return check_and_place_unit(world, unit, position, 0);
}

espy_status espy_unit_get(const espy_world *world, espy_unit unit, espy_unit_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_unit(world, unit));
    const espy_unit_record *record = &world->units.records.at[unit.index];
    const espy_unit_label *label = &world->units.labels.at[unit.index];
    *def = (espy_unit_def){label->user_data, world->units.turns.at[unit.index].to,
                           record->radius,   label->priority,
                           record->layers,   ESPY_STAMP};
    return ESPY_OK;
}

espy_status espy_unit_set(espy_world *world, espy_unit unit, const espy_unit_def *def)
{
    ESPY_TRY(espy_check_unit(world, unit));
    ESPY_TRY(check_unit_def(def));
    espy_units *units = &world->units;
    const espy_unit_record *record = &units->records.at[unit.index];
    bool jumps = espy_flush(def->radius) != record->radius || def->layers != record->layers;
    if (jumps) {
        ESPY_TRY(espy_bodies_reserve(&world->heap, &world->bodies, units));
        espy_bodies_leave(&world->bodies, units, unit.index);
    }
    apply_unit_def(units, unit.index, def);
    if (jumps) espy_bodies_enter(&world->bodies, units, unit.index);
    return ESPY_OK;
}

espy_status espy_units_set_priority(espy_world *world, const espy_unit *units, const float *priorities, size_t count)
{
    if (!world || (count && (!units || !priorities))) return ESPY_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (!espy_units_has(&world->units, units[i])) return ESPY_ERROR_HANDLE;
        if (!espy_within(priorities[i], FLT_MAX)) return ESPY_ERROR_PRIORITY;
    }
    for (size_t i = 0; i < count; i++) {
        world->units.labels.at[units[i].index].priority = priorities[i];
        espy_slots_touch(&world->units.slots, units[i].index);
    }
    return ESPY_OK;
}

espy_status espy_unit_get_state(const espy_world *world, espy_unit unit, espy_unit_state *state)
{
    if (!state) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_unit(world, unit));
    memset(state, 0, sizeof *state);
    state->position = world->units.paths.at[unit.index].to;
    state->enabled = world->units.records.at[unit.index].flags & ESPY_UNIT_ENABLED;
    return ESPY_OK;
}

void espy_units_settle(espy_world *world)
{
    espy_units *units = &world->units;
    ESPY_EACH_TOUCHED (slot, &units->slots) {
        espy_bodies_settle_unit(&world->bodies, units, slot);
        espy_unit_record *unit = &units->records.at[slot];
        units->stepped_priorities.at[slot] = units->labels.at[slot].priority;
        unit->flags = unit->flags & ESPY_UNIT_ENABLED ? ESPY_UNIT_ENABLED | ESPY_UNIT_STEPPED : 0;

        espy_slots_untouch(&units->slots, slot);
        if (!espy_slots_is_live(&units->slots, slot)) espy_slots_release(&units->slots, slot);
    }
    world->kernels->restart_paths(units->paths.at, world->bodies.anchors.at, units->slots.count);
    if (units->any_turned) world->kernels->restart_paths(units->turns.at, NULL, units->slots.count);
    units->any_turned = false;
}

espy_extent *espy_units_extents(const espy_units *units, espy_extent *next)
{
    *next++ = ESPY_EXTENT(units->paths, units->slots.count);
    *next++ = ESPY_EXTENT(units->turns, units->slots.count);
    *next++ = ESPY_EXTENT(units->records, units->slots.count);
    *next++ = ESPY_EXTENT(units->labels, units->slots.count);
    *next++ = ESPY_EXTENT(units->stepped_priorities, units->slots.count);
    return espy_slots_extents(&units->slots, next);
}
