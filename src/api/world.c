/* Making, stepping, copying and freeing a world. */
#include "api/world.h"

#include "api/checked.h"
#include "store/legs.h"
#include "walls/room.h"

#include <stdlib.h>

static void *standard_reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

espy_world_def espy_default_world_def(void)
{
    return (espy_world_def){.max_memory = (size_t)1 << 31, .stamp = ESPY_STAMP};
}

espy_status espy_world_create(const espy_world_def *def, espy_world **world)
{
    espy_world_def defaults = espy_default_world_def();
    if (!def) def = &defaults;
    if (!world) return ESPY_ERROR_NULL;
    if (def->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    if (!strict_math_holds()) return ESPY_ERROR_FAST_MATH;
    espy_kernels kernels;
    if (!espy_choose_kernels(def->simd, &kernels)) return ESPY_ERROR_SIMD;

    espy_heap heap = {.reallocate = def->reallocate ? def->reallocate : standard_reallocate,
                      .context = def->allocator_context,
                      .limit = def->max_memory};
    espy_buffer self = {0};
    ESPY_TRY(espy_buffer_resize(&heap, &self, sizeof **world));
    espy_world *made = memset(self.data, 0, self.size);
    made->heap = heap;
    made->kernels = kernels;
    made->threads = (espy_threads){def->parallel_for, def->parallel_context};
    *world = made;
    return ESPY_OK;
}

espy_status espy_world_step(espy_world *world, float dt)
{
    if (!world) return ESPY_ERROR_NULL;
    if (!espy_is_duration(dt)) return ESPY_ERROR_TIME;
    espy_validate_world(world);
    espy_step step = {.units = &world->units,
                      .sensors = &world->sensors,
                      .walls = &world->walls,
                      .broadphase = espy_world_upkeep(world),
                      .workspace = &world->workspace,
                      .heap = &world->heap,
                      .kernels = &world->kernels.step,
                      .find_edges = world->kernels.find_edges,
                      .clock = world->clock,
                      .dt = espy_flush(dt),
                      .is_unfiltered = world->is_unfiltered};
    uint32_t leg_count = world->units.leg_count;
    espy_status status = espy_run_step(&step);
    /* What has been removed has no handle by which the game could discard its legs. */
    if (status == ESPY_ERROR_MEMORY_LIMIT && world->units.step_has_failed &&
        espy_legs_discard_removed(&world->units, &world->sensors)) {
        world->discards++;
        status = espy_run_step(&step);
    }
    world->units.step_has_failed = status != ESPY_OK;
    if (status == ESPY_OK) {
        world->steps++;
        world->clock += step.dt;
        espy_trim_world(world, leg_count);
    }
    espy_validate_world(world);
    return status;
}

espy_events espy_world_events(const espy_world *world)
{
    /* No events still have an address, to which a loop may add their count. */
    static const espy_event none;
    if (!world) return (espy_events){NULL, 0};
    return (espy_events){world->workspace.event_count ? world->workspace.events.at : &none,
                         world->workspace.event_count};
}

/* Every buffer of the state. */
typedef struct world_extents {
    espy_extent list[ESPY_MAX_REQUESTS];
    size_t count;
} world_extents;

_Static_assert(2 * (ESPY_SLOT_EXTENTS + ESPY_MAX_COLUMNS) + 7 + 2 * ESPY_OUTLINE_EXTENTS + ESPY_BROADPHASE_EXTENTS +
                       ESPY_WALL_EXTENTS <=
                   ESPY_MAX_REQUESTS,
               "every store's extents must fit");

static void list_extents(const espy_world *world, bool with_edits, world_extents *extents)
{
    const espy_units *units = &world->units;
    const espy_sensors *sensors = &world->sensors;
    espy_columns unit_columns = espy_units_columns(units);
    espy_columns sensor_columns = espy_sensors_columns(sensors);
    espy_extent *next = espy_slots_extents(&units->slots, extents->list);
    next = espy_columns_extents(&unit_columns, units->slots.count, next);
    next = espy_slots_extents(&sensors->slots, next);
    next = espy_columns_extents(&sensor_columns, sensors->slots.count, next);
    *next++ = ESPY_EXTENT(sensors->busy, 0);
    *next++ = ESPY_EXTENT(units->legs, units->leg_count);
    *next++ = ESPY_EXTENT(sensors->past, sensors->past_count);
    *next++ = ESPY_EXTENT(sensors->kinds.all, sensors->kinds.count);
    *next++ = ESPY_EXTENT(sensors->held.words, sensors->held.used);
    *next++ = ESPY_EXTENT(sensors->meters.pool.words, sensors->meters.pool.used);
    *next++ = ESPY_EXTENT(sensors->meters.tips, sensors->meters.tip_count);
    next = espy_outlines_extents(&units->body_outlines, next);
    next = espy_outlines_extents(&sensors->kinds.zones, next);
    next = espy_broadphase_extents(&world->broadphase, units->slots.count, next);
    next = espy_walls_extents(&world->walls, with_edits, next);
    extents->count = (size_t)(next - extents->list);
    ESPY_ASSERT(extents->count <= ESPY_MAX_REQUESTS);
}

#ifdef ESPY_CHECKED
size_t espy_world_bytes_in_use(const espy_world *world)
{
    world_extents extents;
    list_extents(world, true, &extents);
    size_t bytes = 0;
    for (size_t i = 0; i < extents.count; i++) bytes += extents.list[i].used;
    const espy_sensors *sensors = &world->sensors;
    size_t free_words = (size_t)sensors->held.free_words + sensors->meters.pool.released + world->walls.blocks.released;
    return bytes - free_words * sizeof(uint32_t) - sensors->kinds.free_count * sizeof(espy_kind);
}
#endif

void espy_free_state(espy_world *world)
{
    world_extents extents;
    list_extents(world, true, &extents);
    espy_extents_free(&world->heap, extents.list, extents.list + extents.count);
}

void espy_world_destroy(espy_world *world)
{
    if (!world) return;
    espy_free_state(world);
    espy_heap heap = world->heap;
    espy_workspace_free(&heap, &world->workspace);
    espy_buffer_free(&heap, &(espy_buffer){world, sizeof *world});
}

espy_status espy_world_copy(espy_world *target, const espy_world *source)
{
    if (!target || !source) return ESPY_ERROR_NULL;
    if (target == source) return ESPY_OK;
    bool with_edits = !espy_walls_are_same(&target->walls, &source->walls);
    world_extents from;
    world_extents to;
    list_extents(source, with_edits, &from);
    list_extents(target, with_edits, &to);

    /* The source's spare room is promised too: it is why a move or a door cannot fail. */
    espy_request requests[ESPY_MAX_REQUESTS];
    for (size_t i = 0; i < to.count; i++)
        requests[i] = (espy_request){(espy_buffer *)to.list[i].buffer, from.list[i].buffer->size};
    ESPY_TRY(espy_buffers_grow(&target->heap, requests, requests + to.count));

    espy_buffer own[ESPY_MAX_REQUESTS];
    for (size_t i = 0; i < to.count; i++) own[i] = *requests[i].buffer;
    memcpy(target, source, with_edits ? offsetof(espy_world, heap) : offsetof(espy_world, walls.slots));
    for (size_t i = 0; i < to.count; i++) {
        *requests[i].buffer = own[i];
        if (from.list[i].used) memcpy(own[i].data, from.list[i].buffer->data, from.list[i].used);
        espy_buffer_trim(&target->heap, requests[i].buffer, requests[i].size);
    }
    target->broadphase.background = ESPY_BACKGROUND_IDLE; /* its work is in scratch, which is not copied */
    return ESPY_OK;
}

espy_status espy_world_get_info(const espy_world *world, espy_world_info *info)
{
    if (!world || !info) return ESPY_ERROR_NULL;
    *info = (espy_world_info){.steps = world->steps,
                              .held_pairs = world->sensors.held_pairs,
                              .memory = world->heap.used,
                              .units = world->units.slots.live,
                              .sensors = world->sensors.slots.live,
                              .walls = world->walls.slots.live,
                              .simd = world->kernels.simd};
    return ESPY_OK;
}
