/* Reading a sensor as of the last step. Targets are worked out on demand, so a game that never asks pays nothing. */
#include "query/targets.h"

#include "query/query.h"
#include "query/shortlist.h"
#include "world.h"

/* A sensor as it stood at the last step. */
typedef struct held_view {
    const espy_world *world;
    const espy_sensor_record *sensor;
    const uint32_t *held;
    uint32_t count;
    espy_vec2 position;
    float y_scale;
} held_view;

static espy_vec2 stepped_position(const espy_world *world, uint32_t unit)
{
    return espy_bodies_stepped_position(&world->bodies, &world->units, unit);
}

static held_view view_of_sensor(const espy_world *world, uint32_t slot)
{
    const espy_sensor_record *sensor = &world->sensors.records.at[slot];
    return (held_view){world,
                       sensor,
                       espy_sensors_held(&world->sensors, sensor),
                       sensor->held_count,
                       stepped_position(world, sensor->carrier),
                       sensor->held_count ? 1 / sensor->stepped_aspect : 1};
}

static inline void write_held_hit(espy_hit *hit, const held_view *view, uint32_t slot)
{
    const espy_units *units = &view->world->units;
    espy_vec2 position = stepped_position(view->world, slot);
    espy_write_hit(hit, units, slot, position, espy_distance_square(view->position, position, view->y_scale),
                   units->stepped_priorities.at[slot]);
}

/* Lower is better, and a kept target is best of all. */
static inline uint64_t held_key(const held_view *view, uint32_t index)
{
    uint32_t slot = view->held[index], rank = index + 1;
    espy_choice choice = (espy_choice)view->sensor->stepped_choice;
    if (choice == ESPY_NEAREST || choice == ESPY_FARTHEST)
        rank =
            espy_float_order(espy_distance_square(view->position, stepped_position(view->world, slot), view->y_scale));
    else if (choice != ESPY_HELD_LONGEST)
        rank = espy_float_order(view->world->units.stepped_priorities.at[slot]);
    if (choice == ESPY_FARTHEST || choice == ESPY_HIGHEST) rank = ~rank;
    return espy_ranked(slot == view->sensor->kept_target ? 0 : rank, slot);
}

static bool is_gone(const held_view *view, uint32_t slot)
{
    return view->world->units.records.at[slot].flags & ESPY_UNIT_RESET;
}

static uint32_t best_held(const held_view *view, bool even_if_gone)
{
    uint64_t best = UINT64_MAX;
    for (uint32_t i = 0; i < view->count; i++) {
        uint64_t key = held_key(view, i);
        if (key < best && (even_if_gone || !is_gone(view, view->held[i]))) best = key;
    }
    return (uint32_t)best;
}

uint32_t espy_pick_target(const espy_world *world, uint32_t sensor)
{
    held_view view = view_of_sensor(world, sensor);
    uint32_t best = best_held(&view, false);
    return best != ESPY_NONE ? best : view.sensor->kept_target;
}

espy_status espy_sensors_target(const espy_world *world, const espy_sensor *sensors, size_t count, espy_hit *targets)
{
    if (!world || (count && (!sensors || !targets))) return ESPY_ERROR_NULL;
    for (size_t i = 0; i < count; i++) ESPY_TRY(espy_check_sensor(world, sensors[i]));
    for (size_t i = 0; i < count; i++) {
        held_view view = view_of_sensor(world, sensors[i].index);
        uint32_t best = best_held(&view, false);
        if (best != ESPY_NONE)
            write_held_hit(&targets[i], &view, best);
        else
            targets[i] = (espy_hit){0};
    }
    return ESPY_OK;
}

espy_status espy_sensor_target(const espy_world *world, espy_sensor sensor, espy_hit *target)
{
    return espy_sensors_target(world, &sensor, 1, target);
}

espy_status espy_sensor_best(const espy_world *world, espy_sensor sensor, espy_hit *hits, size_t capacity,
                             size_t *count)
{
    if (!count || (capacity && !hits)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_sensor(world, sensor));
    held_view view = view_of_sensor(world, sensor.index);
    espy_shortlist best;
    espy_shortlist_begin(&best, hits, capacity);
    for (uint32_t i = 0; i < view.count; i++)
        if (!is_gone(&view, view.held[i])) espy_shortlist_offer(&best, held_key(&view, i));
    espy_shortlist_cut(&best);
    for (size_t i = best.count; i--;) write_held_hit(&hits[i], &view, espy_shortlist_unit(&best, i));
    *count = best.count;
    return ESPY_OK;
}

espy_status espy_sensor_held(const espy_world *world, espy_sensor sensor, espy_hit *hits, size_t capacity,
                             size_t *total)
{
    if (!total || (capacity && !hits)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_sensor(world, sensor));
    held_view view = view_of_sensor(world, sensor.index);
    for (uint32_t i = 0; i < view.count && i < capacity; i++) write_held_hit(&hits[i], &view, view.held[i]);
    *total = view.count;
    return ESPY_OK;
}

espy_status espy_sensor_holds(const espy_world *world, espy_sensor sensor, espy_unit unit, bool *holds)
{
    if (!holds) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_sensor(world, sensor));
    ESPY_TRY(espy_check_unit(world, unit));
    const espy_sensor_record *record = &world->sensors.records.at[sensor.index];
    *holds = world->kernels->find_held(espy_sensors_held(&world->sensors, record), record->held_count, unit.index) != 0;
    return ESPY_OK;
}

espy_status espy_sensor_get_state(const espy_world *world, espy_sensor sensor, espy_sensor_state *state)
{
    if (!state) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_sensor(world, sensor));
    const espy_sensor_record *record = &world->sensors.records.at[sensor.index];

    memset(state, 0, sizeof *state);
    state->carrier = espy_units_handle(&world->units, record->carrier), state->held_count = record->held_count;
    state->awareness = espy_flush((float)record->awareness), state->alert = record->alert;
    state->enabled = world->sensors.links.at[sensor.index].state & ESPY_SENSOR_ENABLED;
    return ESPY_OK;
}

espy_status espy_sensor_memory(const espy_world *world, espy_sensor sensor, espy_memory *memory)
{
    espy_hit target;
    if (!memory) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_sensor_target(world, sensor, &target));
    held_view view = view_of_sensor(world, sensor.index);
    if (view.count && !target.unit.generation) write_held_hit(&target, &view, best_held(&view, true));
    const espy_sensor_loss *loss = &world->sensors.losses.at[sensor.index];
    memset(memory, 0, sizeof *memory);
    if (target.unit.generation) {
        memory->unit = target.unit, memory->user_data = target.user_data, memory->position = target.position;
        memory->held = true;
    } else if (loss->unit.generation) {
        memory->unit = loss->unit, memory->user_data = loss->user_data, memory->position = loss->position;
        memory->age = (float)espy_min(world->clock - loss->clock, FLT_MAX);
    }
    return ESPY_OK;
}
