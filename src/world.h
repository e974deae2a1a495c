/* The world: its stores, and what the game gave it. */
#ifndef ESPY_WORLD_INTERNAL_H
#define ESPY_WORLD_INTERNAL_H

#include "index/bodies.h"
#include "step/workspace.h"
#include "store/sensors.h"
#include "store/units.h"
#include "walls/blockers.h"

#include <espy/espy.h>

struct espy_world {
    /* The state, which espy_world_copy copies. It holds indices, never pointers, apart from its own buffers. */
    espy_units units;
    espy_sensors sensors;
    espy_bodies bodies;
    uint64_t steps;
    double clock;     /* seconds, at the end of the last step */
    espy_walls walls; /* last, since a copy may leave them out */

    espy_heap heap;
    const espy_kernels *kernels;
    espy_parallel_for_fn *parallel_for;
    void *parallel_context;
    espy_workspace workspace;
};

/* A viewer that no unit's walls are open to, until its units are set. */
static inline espy_viewer espy_world_viewer(const espy_world *world, uint32_t blocked_by)
{
    return (espy_viewer){&world->walls, world->kernels->find_edges, blocked_by, ESPY_NONE, ESPY_NONE, ESPY_NONE};
}

static inline espy_viewer espy_sensor_viewer(const espy_world *world, uint32_t sensor)
{
    const espy_sensor_record *record = &world->sensors.records.at[sensor];
    espy_viewer viewer = espy_world_viewer(world, espy_sensors_kind(&world->sensors, sensor)->blocked_by);
    viewer.from_unit = record->carrier;
    viewer.ignored_unit = espy_units_slot(&world->units, record->ignores);
    return viewer;
}

#endif
