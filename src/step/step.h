/* One step, from the game's changes to its events. */
#ifndef ESPY_STEP_STEP_H
#define ESPY_STEP_STEP_H

#include "broadphase/broadphase.h"
#include "step/workspace.h"
#include "walls/blockers.h"

typedef struct espy_step_kernels espy_step_kernels;

/* All that a step reads and writes. */
typedef struct espy_step {
    espy_units *units;
    espy_sensors *sensors;
    espy_walls *walls;
    espy_upkeep broadphase;
    espy_workspace *workspace;
    espy_heap *heap;
    const espy_step_kernels *kernels;
    espy_find_edges_fn *find_edges;
    double clock; /* seconds, at its start */
    float dt;
    bool is_unfiltered; /* only ever in a test build */

    /* Set as it runs. */
    uint32_t task_count, sensors_per_task;
    uint32_t leg_node_count;
    bool has_past_user_data; /* some leg is reported with other than what its unit or sensor has now */
    bool has_ghosts;         /* otherwise every sensor counts as changed */
    /* The search then gives each sensor the espy_watch_bit of every slot whose unit it holds and a wall may hide in
     * part, in `covered`. That spares its meters the exposure of the rest. */
    bool notes_cover;
} espy_step;

/* If it fails, there are no events, and the stores keep their changes for the next step. */
espy_status espy_run_step(espy_step *step);

/* Whose walls count for a sensor. */
static inline espy_viewer espy_viewer_of_sensor(const espy_walls *walls, espy_find_edges_fn *find_edges,
                                                const espy_units *units, const espy_sensors *sensors, uint32_t slot)
{
    const espy_kind *kind = espy_sensors_kind(sensors, slot);
    uint32_t carrier = espy_slots_index(&units->slots, sensors->links.at[slot].carrier);
    uint32_t ignored =
        kind->settings.ignores_one ? espy_units_index(units, sensors->details.at[slot].ignores) : ESPY_NONE;
    return espy_viewer_now(walls, find_edges, kind->blocked_by, carrier, ESPY_NONE, ignored);
}

#endif
