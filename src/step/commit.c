/* The commit stage: turns verdicts into events, held lists, awareness and memory. */
#include "step/stages.h"

enum { VERDICT_LOOKAHEAD = 8 };

static void held_block_moved(void *sensors, uint32_t slot, uint32_t offset)
{
    ((espy_sensors *)sensors)->records.at[slot].held = offset;
}

/* Takes out the entries at some indices, which are in order, and returns how many are left. */
static uint32_t drop_held(uint32_t *held, uint32_t count, const uint64_t *drops, uint32_t drop_count)
{
    if (drop_count == 1 && count <= 16) { /* a call to memmove would cost more than the move */
        for (uint32_t i = (uint32_t)drops[0], kept = i; i < count; i++) held[kept] = held[i], kept += i != drops[0];
        return count - 1;
    }
    for (uint32_t i = 0; i < drop_count && drop_count < count; i++) {
        uint32_t first = (uint32_t)drops[i] + 1, end = i + 1 < drop_count ? (uint32_t)drops[i + 1] : count;
        memmove(held + first - i - 1, held + first, (end - first) * sizeof *held);
    }
    return count - drop_count;
}

/* Gives larger blocks to the held lists that need them. */
static void grow_held_lists(espy_sensors *sensors, const espy_task *task)
{
    for (size_t i = 0; task->totals.held_growth && i < task->verdict_count; i++) {
        const espy_verdict *verdict = &task->verdicts[i];
        if (!verdict->outgrows) continue;
        espy_sensor_record *sensor = &sensors->records.at[verdict->sensor];
        sensor->held_room = espy_held_room(verdict->held_count);
        uint32_t block = espy_pool_take(&sensors->held, verdict->sensor, sensor->held_room);
        uint32_t *words = sensors->held.words.at;
        memcpy(words + block, words + sensor->held, sensor->held_count * sizeof *words);
        espy_pool_release(&sensors->held, sensor->held);
        sensor->held = block;
    }
}

/* An exit at time 0 from a contact of the last step was lost where the unit was then, whatever it has done since. */
static espy_vec2 place_of_loss(const espy_world *world, uint64_t outcome)
{
    uint32_t unit = espy_outcome_unit(outcome);
    if (!(outcome >> 32) && !(outcome & ESPY_OUTCOME_PASSING))
        return espy_bodies_stepped_position(&world->bodies, &world->units, unit);
    return espy_narrow(espy_path_at(world->units.paths.at[unit], espy_outcome_time(outcome)));
}

static espy_event *commit_sensor(espy_world *world, const espy_verdict *verdict, const uint64_t *outcomes,
                                 const uint64_t *drops, espy_event *event)
{
    static const uint16_t reasons[] = {ESPY_REMOVED,   ESPY_DISABLED, ESPY_FILTERED,
                                       ESPY_NO_REASON, ESPY_LEFT,     ESPY_HIDDEN};
    espy_sensors *sensors = &world->sensors;
    espy_sensor_record *sensor = &sensors->records.at[verdict->sensor];
    espy_sensor_loss *loss = &sensors->losses.at[verdict->sensor];
    espy_sensor handle = espy_sensors_handle(sensors, verdict->sensor);
    bool reset = sensors->links.at[verdict->sensor].state & ESPY_SENSOR_RESET;
    if (reset) *loss = (espy_sensor_loss){0};
    if (sensor->kept_target != ESPY_NONE && !espy_sensors_kind(sensors, verdict->sensor)->keep_target)
        sensor->kept_target = ESPY_NONE;

    uint32_t *held = sensors->held.words.at + sensor->held;
    uint32_t count = drop_held(held, sensor->held_count, drops, verdict->drop_count);
    for (uint32_t i = 0; i < verdict->outcome_count; i++, event++) {
        uint64_t outcome = outcomes[i];
        uint32_t unit = espy_outcome_unit(outcome), kind = outcome & ESPY_OUTCOME_KIND;
        *event = (espy_event){kind == ESPY_OUTCOME_ENTER ? ESPY_ENTER : ESPY_EXIT,
                              reasons[kind >> 1],
                              espy_outcome_time(outcome),
                              handle,
                              espy_units_handle(&world->units, unit),
                              sensor->user_data,
                              world->units.labels.at[unit].user_data};
        if (kind == ESPY_OUTCOME_ENTER) {
            if (!(outcome & ESPY_OUTCOME_PASSING)) held[count++] = unit;
            continue;
        }
        if (sensor->kept_target == unit) sensor->kept_target = ESPY_NONE;
        /* While it holds others, its memory is of them, and one of them will exit later than this. */
        if (verdict->held_count || (reset && kind < ESPY_OUTCOME_ENTER)) continue;
        *loss = (espy_sensor_loss){event->unit, event->unit_data, place_of_loss(world, outcome),
                                   world->clock + (double)event->time * world->workspace.dt};
    }
    sensor->held_count = count;

    sensor->awareness = verdict->awareness;
    sensor->alert = (sensor->alert && !verdict->calms) || verdict->alerts;
    if (verdict->calms) *event++ = (espy_event){ESPY_CALM, ESPY_NO_REASON, 1, handle, {0, 0}, sensor->user_data, 0};
    if (verdict->alerts) *event++ = (espy_event){ESPY_ALERT, ESPY_NO_REASON, 1, handle, {0, 0}, sensor->user_data, 0};
    return event;
}

ESPY_INLINE void prefetch_verdict(const espy_world *world, const espy_verdict *verdict)
{
    const espy_sensors *sensors = &world->sensors;
    ESPY_PREFETCH(&sensors->records.at[verdict[(ptrdiff_t)2 * VERDICT_LOOKAHEAD].sensor]);
    ESPY_PREFETCH(espy_sensors_held(sensors, &sensors->records.at[verdict[VERDICT_LOOKAHEAD].sensor]));
}

static void commit_task(void *work, uint32_t index)
{
    espy_world *world = work;
    const espy_task *task = &world->workspace.tasks[index];
    const uint64_t *outcomes = task->outcomes, *drops = task->candidates;
    espy_event *event = world->workspace.events.at + task->first_event;
    for (size_t i = 0; i < task->verdict_count; i++) {
        const espy_verdict *verdict = &task->verdicts[i];
        size_t due = espy_prefetches_due(i, (size_t)2 * VERDICT_LOOKAHEAD, task->verdict_count);
        for (size_t later = 0; later < due; later++) prefetch_verdict(world, verdict + later);
        /* Verdicts typically have a little over one outcome each. */
        size_t first = (size_t)(outcomes - task->outcomes) + VERDICT_LOOKAHEAD;
        for (size_t later = first; later < first + due + due / 4 && later < task->outcome_count; later++)
            ESPY_PREFETCH(&world->units.labels.at[espy_outcome_unit(task->outcomes[later])]);
        event = commit_sensor(world, verdict, outcomes, drops, event);
        outcomes += verdict->outcome_count, drops += verdict->drop_count;
    }
}

espy_status espy_commit(espy_world *world)
{
    espy_workspace *workspace = &world->workspace;
    espy_sensors *sensors = &world->sensors;
    espy_task *tasks = workspace->tasks, *end = tasks + workspace->task_count;
    size_t events = 0;
    uint64_t growth = 0;
    for (espy_task *task = tasks; task < end; task++) {
        task->first_event = events;
        events += task->totals.events, growth += task->totals.held_growth;
    }
    ESPY_TRY(ESPY_RESERVE_AMPLY(&world->heap, workspace->events, events + ESPY_SPARE_PAIRS));
    ESPY_TRY(espy_pool_reserve(&world->heap, &sensors->held, growth + ESPY_HELD_OVERREAD, held_block_moved, sensors));

    for (const espy_task *task = tasks; task < end; task++) {
        grow_held_lists(sensors, task);
        sensors->held_pairs += (uint64_t)task->totals.pair_change;
    }
    espy_run_tasks(world, commit_task);
    workspace->event_count = events;
    return ESPY_OK;
}
