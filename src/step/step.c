/* One step, from the game's changes to its events. */
#include "query/targets.h"
#include "step/stages.h"

static espy_status prepare_step(espy_world *world)
{
    espy_units *units = &world->units;
    ESPY_EACH_TOUCHED (slot, &units->slots)
        if (units->records.at[slot].flags & ESPY_UNIT_PLACED) units->turns.at[slot].from = units->turns.at[slot].to;
    /* A target is worked out on demand, so one that is to be kept is pinned before its rivals move. */
    for (uint32_t slot = 0; slot < world->sensors.slots.count; slot++)
        if (espy_slots_is_live(&world->sensors.slots, slot) && espy_sensors_kind(&world->sensors, slot)->keep_target)
            world->sensors.records.at[slot].kept_target = espy_pick_target(world, slot);
    espy_changes_prepare(&world->walls.changes);
    return espy_bodies_prepare(&world->heap, &world->bodies, units, &world->workspace.streaks);
}

static espy_status find_events(espy_world *world)
{
    ESPY_TRY(espy_filter(world));
    espy_judge(world);
    return espy_commit(world);
}

/* Makes the end of this step the start of the next. */
static void settle_step(espy_world *world)
{
    espy_sensors_settle(&world->sensors);
    espy_units_settle(world);
    espy_walls_settle(&world->heap, &world->walls);

    const espy_workspace *workspace = &world->workspace;
    uint64_t work = 0, looseness = 0;
    for (const espy_task *task = workspace->tasks; task < workspace->tasks + workspace->task_count; task++) {
        work += task->filter.work, looseness += task->looseness;
        for (size_t i = 0; task->totals.any_restless && i < task->verdict_count; i++)
            if (task->verdicts[i].restless) espy_slots_touch(&world->sensors.slots, task->verdicts[i].sensor);
    }
    espy_bodies_settle(&world->bodies);
    espy_bodies_note_work(&world->bodies, work, looseness);
    world->steps++, world->clock += workspace->dt;
}

espy_status espy_world_step(espy_world *world, float dt)
{
    if (!world) return ESPY_ERROR_NULL;
    if (!espy_is_duration(dt)) return ESPY_ERROR_TIME;
    espy_workspace *workspace = &world->workspace;
    workspace->event_count = 0, workspace->dt = espy_flush(dt);
#ifdef ESPY_CHECKED
    espy_walls_validate(&world->walls);
#endif
    espy_workspace_trim(&world->heap, workspace);

    ESPY_TRY(prepare_step(world));
    ESPY_TRY(espy_refit(world));
    espy_status status = find_events(world);
    if (status == ESPY_OK) {
        settle_step(world);
    } else {
        espy_bodies_anchor_all(&world->bodies, &world->units);
        espy_workspace_free(&world->heap, workspace);
    }
    return status;
}

espy_events espy_world_events(const espy_world *world)
{
    return world ? (espy_events){world->workspace.events.at, world->workspace.event_count} : (espy_events){NULL, 0};
}
