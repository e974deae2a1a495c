/* The judge stage: applies the rules to each sensor's candidates. It reads the world and writes only verdicts. */
#include "base/sort.h"
#include "step/alert.h"
#include "step/rules.h"
#include "step/stages.h"

/* With more candidates and more held units than this, they are matched in one pass, not by a search each. */
enum { MANY_PAIRS = 32, LOOKAHEAD = ESPY_PREFETCH_BURST > 1 ? ESPY_PREFETCH_BURST : 12 };

/* Once its sensor is known, a candidate's upper half is reused for 1 + its index in the held list, or 0. */
static uint64_t with_held_mark(uint64_t candidate, uint32_t mark) { return (uint64_t)mark << 32 | (uint32_t)candidate; }

static void mark_many_held(const uint32_t *held, uint32_t held_count, uint64_t *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++) candidates[i] = with_held_mark(candidates[i], 0);
    for (uint32_t i = 0; i < held_count; i++) {
        uint64_t *match = candidates;
        for (size_t left = count; left > 1; left -= left / 2)
            match += espy_candidate_unit(match[left / 2]) <= held[i] ? left / 2 : 0;
        if (espy_candidate_unit(*match) == held[i]) *match = with_held_mark(*match, i + 1);
    }
}

/* Sorts by unit and drops repeats. Of two that differ, the one not known to be clear sorts first and stays. */
ESPY_INLINE size_t distinct_candidates(uint64_t *candidates, size_t count)
{
    espy_sort(candidates, count);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        candidates[kept] = candidates[i];
        kept += candidates[i] >> 1 != candidates[kept - 1] >> 1;
    }
    return kept - (espy_candidate_unit(candidates[kept - 1]) == ESPY_NOBODY);
}

/* Where a task writes next, and its running totals. Drops overwrite candidates that have been read. */
typedef struct judge_output {
    uint64_t *outcomes, *drops;
    espy_verdict *verdict;
    espy_task_totals totals;
} judge_output;

/* Adds the verdict for a sensor whose outcomes and drops have been written. */
ESPY_INLINE void add_verdict(const espy_world *world, uint32_t slot, uint32_t outcome_count, uint32_t drop_count,
                             judge_output *output)
{
    const espy_sensor_record *sensor = &world->sensors.records.at[slot];
    const espy_kind *kind = espy_sensors_kind(&world->sensors, slot);
    uint32_t held_count = sensor->held_count - drop_count;
    bool entered = false;
    for (uint32_t i = 0; i < outcome_count; i++) {
        entered |= (output->outcomes[i] & ESPY_OUTCOME_KIND) == ESPY_OUTCOME_ENTER;
        held_count += (output->outcomes[i] & (ESPY_OUTCOME_KIND | ESPY_OUTCOME_PASSING)) == ESPY_OUTCOME_ENTER;
    }
    espy_verdict *verdict = output->verdict++;
    *verdict = (espy_verdict){.awareness = 1,
                              .sensor = slot,
                              .held_count = held_count,
                              .outcome_count = outcome_count,
                              .drop_count = drop_count};
    output->outcomes += outcome_count, output->drops += drop_count;

    espy_task_totals *totals = &output->totals;
    totals->events += outcome_count, totals->pair_change += (int64_t)held_count - sensor->held_count;
    if (held_count > sensor->held_room)
        verdict->outgrows = true, totals->held_growth += ESPY_POOL_HEADER + espy_held_room(held_count);
    bool reset = world->sensors.links.at[slot].state & ESPY_SENSOR_RESET;
    if (held_count && sensor->awareness == 1 && !reset && !kind->keep_target) return; /* it was and is fully alert */

    espy_judge_awareness(verdict, sensor, kind, reset, entered, world->workspace.dt);
    verdict->restless |= kind->keep_target && outcome_count && held_count; /* it may have a new target to keep */
    totals->events += verdict->calms + verdict->alerts, totals->any_restless |= verdict->restless;
}

ESPY_INLINE void judge_sensor(const espy_world *world, uint64_t *candidates, size_t count, judge_output *output)
{
    uint32_t slot = espy_candidate_sensor(candidates[0]);
    count = distinct_candidates(candidates, count);
    const espy_sensor_record *sensor = &world->sensors.records.at[slot];
    const uint32_t *list = espy_sensors_held(&world->sensors, sensor), held_count = sensor->held_count;
    bool marked = count > MANY_PAIRS && held_count > MANY_PAIRS;
    if (marked) mark_many_held(list, held_count, candidates, count);

    uint64_t *outcome = output->outcomes, *drop = output->drops;
    for (size_t i = 0; i < count; i++) {
        uint32_t unit = espy_candidate_unit(candidates[i]), mark = marked ? espy_candidate_sensor(candidates[i]) : 0;
        espy_plain_pair pair = {0};
        bool clear = candidates[i] & 1, plain = espy_load_plain_pair(&pair, world, slot, unit);
        /* In a long list, the search that fails is the slow one, and a plain pair that was out of range is not held. */
        if (!marked && !(held_count > 4 * MANY_PAIRS && plain && !espy_plain_pair_touches(&pair, 0)))
            mark = world->kernels->find_held(list, held_count, unit);
        *drop = mark - 1;
        if (clear && plain && espy_judge_plain_pair(&pair, unit, mark, outcome)) {
            drop += mark != 0, outcome++;
            continue;
        }
        bool held = mark;
        outcome = espy_judge_pair(world, slot, unit, clear, &held, outcome);
        drop += (mark != 0) & !held;
    }
    uint32_t outcome_count = (uint32_t)(outcome - output->outcomes), drop_count = (uint32_t)(drop - output->drops);
    if (outcome_count == 1) {
        add_verdict(world, slot, 1, drop_count, output);
        return;
    }
    espy_sort(output->outcomes, outcome_count);
    espy_sort(output->drops, drop_count);
    add_verdict(world, slot, outcome_count, drop_count, output);
}

/* Candidates are scattered over memory, but known well ahead: first the records, then what those point to. */
ESPY_INLINE void prefetch_records(const espy_world *world, uint64_t later)
{
    uint32_t slot = espy_candidate_sensor(later), unit = espy_candidate_unit(later);
    unit = unit == ESPY_NOBODY ? 0 : unit;
    ESPY_PREFETCH(&world->sensors.records.at[slot]);
    ESPY_PREFETCH(&world->sensors.links.at[slot]);
    ESPY_PREFETCH(&world->units.records.at[unit]);
    ESPY_PREFETCH(&world->units.paths.at[unit]);
}

ESPY_INLINE void prefetch_through_sensor(const espy_world *world, uint32_t slot)
{
    if (espy_kinds_are_many(&world->sensors.kinds)) espy_prefetch_kind(espy_sensors_kind(&world->sensors, slot));
    const espy_sensor_record *sensor = &world->sensors.records.at[slot];
    const uint32_t *held = espy_sensors_held(&world->sensors, sensor);
    ESPY_PREFETCH(held);
    ESPY_PREFETCH(held + ESPY_HELD_OVERREAD - 1);
    ESPY_PREFETCH(&world->units.paths.at[sensor->carrier]);
    if (world->units.any_turned) ESPY_PREFETCH(&world->units.turns.at[sensor->carrier]);
}

static void judge_task(void *work, uint32_t index)
{
    espy_world *world = work;
    espy_task *task = &world->workspace.tasks[index];
    judge_output output = {task->outcomes, task->candidates, task->verdicts, {0}};
    uint64_t *end = task->candidates + task->candidate_count;
    for (uint64_t *first = task->candidates, *next = first; first < end; first = next) {
        do {
            size_t due =
                espy_prefetches_due((size_t)(next - task->candidates), (size_t)2 * LOOKAHEAD, task->candidate_count);
            for (size_t i = 0; i < due; i++) prefetch_records(world, next[i + (size_t)2 * LOOKAHEAD]);
            for (size_t i = 0; i < due; i++) prefetch_through_sensor(world, espy_candidate_sensor(next[i + LOOKAHEAD]));
        } while (++next < end && espy_candidate_sensor(*next) == espy_candidate_sensor(*first));
        /* Most sensors have one, and a copy of the code for that count has no loops. */
        if (next - first == 1)
            judge_sensor(world, first, 1, &output);
        else
            judge_sensor(world, first, (size_t)(next - first), &output);
    }
    task->outcome_count = (size_t)(output.outcomes - task->outcomes);
    task->verdict_count = (size_t)(output.verdict - task->verdicts), task->totals = output.totals;
}

void espy_judge(espy_world *world) { espy_run_tasks(world, judge_task); }
