/* The stages of a step, in order:
 *
 *     broad phase -> search (the filter, then the judge) -> verdicts -> commit -> settle
 *
 * Each is shared out as tasks that never allocate. Until the commit has its memory, nothing that the game can see has
 * changed, so a step that fails loses nothing. */
#include "step/awareness.h"
#include "walls/follow.h"

static espy_status find_and_commit_events(espy_step *step)
{
    espy_wake_meters(step);
    espy_begin_noting_cover(step);
    espy_begin_search(step);
    if (step->units->with_legs) ESPY_TRY(espy_prepare_legs(step));
    espy_hide_legs(step, true);
    espy_status status = espy_find_outcomes(step);
    espy_hide_legs(step, false);
    ESPY_TRY(status);
    ESPY_TRY(espy_reach_verdicts(step));
    return espy_commit(step);
}

/* The search writes targets as it goes. One that is unknown is worked out from the held list, as it was. */
static void forget_new_targets(espy_sensors *sensors)
{
    for (uint32_t slot = 0; slot < sensors->slots.count; slot++) espy_sensors_forget_target(sensors, slot);
}

static espy_step_work work_of_step(const espy_step *step)
{
    espy_step_work work = {.sensors = step->sensors->slots.live, .outcomes = step->workspace->outcome_count};
    for (uint32_t task = 0; task < step->task_count; task++) work.visits += step->workspace->tasks[task].visits;
    return work;
}

espy_status espy_run_step(espy_step *step)
{
    espy_workspace_begin(step->heap, step->workspace);
    step->task_count =
        espy_task_count(step->broadphase.threads, espy_most(step->broadphase.tree->count, step->sensors->slots.live));
    step->sensors_per_task = (step->sensors->slots.count / step->task_count / 64 + 1) * 64; /* whole words of bits */
    espy_walls_begin_step(step->walls, step->units);
    step->has_ghosts = espy_broadphase_begin_step(&step->broadphase);

    espy_status status = find_and_commit_events(step);
    if (status != ESPY_OK) {
        forget_new_targets(step->sensors);
        espy_broadphase_end_step(&step->broadphase, NULL);
        espy_workspace_free(step->heap, step->workspace);
        return status;
    }

    espy_sensors_settle(step->sensors);
    espy_units_settle(step->units);
    espy_walls_settle(step->heap, step->walls);
    espy_settle_meters(step);
    espy_finish_verdicts(step);
    espy_step_work work = work_of_step(step);
    espy_broadphase_end_step(&step->broadphase, &work);
    espy_workspace_end(step->heap, step->workspace);
    return ESPY_OK;
}
