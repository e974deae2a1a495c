/* Making, copying and freeing a world. */
#include "world.h"

#include "walls/room.h"

#include <stdlib.h>

/* More than all the stores list together. */
enum { MAX_EXTENTS = 40 };

static void *standard_reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context, (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

espy_world_def espy_default_world_def(void)
{
    return (espy_world_def){.max_memory = (size_t)1 << 31, .stamp = ESPY_STAMP};
}

static const espy_kernels *choose_kernels(espy_simd simd)
{
    const espy_kernels *choices[] = {espy_avx2_kernels(), espy_native_kernels(), espy_scalar_kernels()};
    for (int i = 0; i < 3; i++)
        if (choices[i] && (simd == ESPY_SIMD_BEST || simd == choices[i]->simd)) return choices[i];
    return NULL;
}

espy_status espy_world_create(const espy_world_def *def, espy_world **world)
{
    espy_world_def defaults = espy_default_world_def();
    if (!def) def = &defaults;
    if (!world) return ESPY_ERROR_NULL;
    if (def->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    if (!strict_math_holds()) return ESPY_ERROR_FAST_MATH;
    const espy_kernels *kernels = choose_kernels(def->simd);
    if (!kernels) return ESPY_ERROR_SIMD;

    espy_heap heap = {def->reallocate ? def->reallocate : standard_reallocate, def->allocator_context, 0,
                      def->max_memory};
    espy_buffer self = {0};
    ESPY_TRY(espy_buffer_resize(&heap, &self, sizeof **world));
    espy_world *made = memset(self.data, 0, self.size);
    made->heap = heap, made->kernels = kernels;
    made->parallel_for = def->parallel_for, made->parallel_context = def->parallel_context;
    *world = made;
    return ESPY_OK;
}

static espy_extent *list_extents(const espy_world *world, bool with_walls, espy_extent *next)
{
    next = espy_units_extents(&world->units, next);
    next = espy_sensors_extents(&world->sensors, next);
    if (with_walls) next = espy_walls_extents(&world->walls, next);
    return espy_bodies_extents(&world->bodies, &world->units, next);
}

void espy_world_destroy(espy_world *world)
{
    if (!world) return;
    espy_heap heap = world->heap;
    espy_extent extents[MAX_EXTENTS];
    espy_extents_free(&heap, extents, list_extents(world, true, extents));
    espy_workspace_free(&heap, &world->workspace);
    espy_buffer_free(&heap, &(espy_buffer){world, sizeof *world});
}

espy_status espy_world_copy(espy_world *target, const espy_world *source)
{
    if (!target || !source) return ESPY_ERROR_NULL;
    if (target == source) return ESPY_OK;
    bool with_walls = !espy_walls_are_same(&target->walls, &source->walls);
    espy_extent from[MAX_EXTENTS], to[MAX_EXTENTS];
    size_t count = (size_t)(list_extents(source, with_walls, from) - from);
    list_extents(target, with_walls, to);

    /* The source's spare room is promised too: it is why a move or a door cannot fail. */
    espy_buffer own[MAX_EXTENTS];
    for (size_t i = 0; i < count; i++) {
        espy_buffer *buffer = (espy_buffer *)to[i].buffer;
        if (buffer->size < from[i].buffer->size)
            ESPY_TRY(espy_buffer_resize(&target->heap, buffer, from[i].buffer->size));
        own[i] = *buffer;
    }
    memcpy(target, source, with_walls ? offsetof(espy_world, heap) : offsetof(espy_world, walls));
    for (size_t i = 0; i < count; i++) {
        *(espy_buffer *)to[i].buffer = own[i];
        if (from[i].used) memcpy(own[i].data, from[i].buffer->data, from[i].used);
    }
    if (with_walls) espy_walls_trim(&target->heap, &target->walls);
    return ESPY_OK;
}

espy_status espy_world_get_info(const espy_world *world, espy_world_info *info)
{
    if (!world || !info) return ESPY_ERROR_NULL;
    *info = (espy_world_info){world->steps,
                              world->sensors.held_pairs,
                              world->heap.used,
                              world->units.slots.live,
                              world->sensors.slots.live,
                              world->walls.slots.live,
                              world->kernels->simd};
    return ESPY_OK;
}
