/* The judge: decides each pair that the filter could not rule out, exactly once, by the rules of rules.c.
 *
 * After a step, a pair that is sensed is held. The filter relies on that, and a change at time 0 breaks it. So a pair
 * that was held is brought here in another way when one side has changed:
 *
 *     the sensor has changed       its whole held list is judged, and its candidates only if they are not on it
 *     only the unit has changed    its ghost is judged if it is held, and its new self if it is not
 *
 * The judge also ranks each unit that it finds held at the end, since the filter ranks only those that it rules out. */
#include "step/judge.h"

#include "step/legs.h"

espy_viewer espy_viewer_of_pair(const espy_step *step, uint32_t sensor, uint32_t unit)
{
    espy_viewer viewer = espy_viewer_of_sensor(step->walls, step->find_edges, step->units, step->sensors, sensor);
    viewer.to_unit = espy_slots_index(&step->units->slots, unit);
    viewer.blocked_by = espy_layers_that_hide(viewer.blocked_by, espy_units_seen_over(step->units, unit));
    return espy_viewer_over_step(viewer);
}

/* Queues a pair for the rules. */
ESPY_INLINE void judge_member(espy_search *search, uint32_t member, uint32_t unit, espy_path move, float radius,
                              espy_holding holding, espy_pair_sight sight)
{
    const espy_batch *batch = &search->batch;
    const espy_units *units = search->step->units;
    espy_pair_queue *queue = &search->queue;
    uint32_t place = queue->count++;
    queue->members[place] = member;
    queue->units[place] = unit;
    queue->holdings[place] = holding;

    espy_pair *pair = &queue->pairs[place];
    pair->kind = espy_kind_of_member(search->step, batch, member);
    pair->eye = espy_batch_move(batch, member);
    pair->target = move;
    pair->radius = radius;
    espy_give_outlines(pair, units, &search->step->sensors->kinds, unit);
    pair->viewer = NULL;
    if (espy_is_member(batch->cones, member)) {
        uint32_t carrier = espy_proxy_slot(batch->carrier[member]);
        pair->turn.to = units->facings.at[carrier];
        pair->turn.from = espy_is_member(batch->snapped, member) ? pair->turn.to : units->stepped_facings.at[carrier];
    }
    if (sight == ESPY_MAYBE_BLOCKED) {
        queue->viewers[place] = espy_viewer_of_pair(search->step, batch->sensor[member], unit);
        pair->viewer = &queue->viewers[place];
        espy_note_cover(search, member, unit);
    }
    if (queue->count == ESPY_MOST_SWEEPS) espy_judge_queued_pairs(search);
}

static bool sensor_detects(const espy_step *step, uint32_t sensor, uint32_t unit)
{
    const espy_kind *kind = espy_sensors_kind(step->sensors, sensor);
    bool is_ignored =
        kind->settings.ignores_one && espy_units_slot(step->units, step->sensors->details.at[sensor].ignores) == unit;
    return espy_kind_detects(kind, step->units->bodies.at[unit].layers) && !is_ignored;
}

/* Gives a held pair's exit at time 0, and returns whether it has one. */
static bool judge_changes(espy_search *search, uint32_t sensor, uint32_t unit)
{
    uint32_t sensor_flags = espy_sensors_flags(search->step->sensors, sensor);
    uint32_t unit_flags = espy_units_flags(search->step->units, unit);
    espy_outcome_kind reason;
    bool has_legs_first = unit_flags & ESPY_UNIT_LEGS && espy_timeline_of_unit(search->step, unit)->count;
    if (sensor_flags & ESPY_SENSOR_REMOVED || (unit_flags & ESPY_UNIT_REMOVED && !has_legs_first))
        reason = ESPY_OUTCOME_REMOVED;
    else if (sensor_flags & ESPY_SENSOR_RESET || unit_flags & ESPY_UNIT_RESET)
        reason = ESPY_OUTCOME_DISABLED;
    else if (!sensor_detects(search->step, sensor, unit))
        reason = ESPY_OUTCOME_FILTERED;
    else
        return false;
    espy_add_outcome(search, sensor, espy_outcome_key(0, unit, reason));
    return true;
}

void espy_judge_absent_sensor(espy_search *search, uint32_t sensor)
{
    const espy_sensors *sensors = search->step->sensors;
    const espy_held *held = &sensors->records.at[sensor].held;
    ESPY_ASSERT(!held->count || espy_sensors_flags(sensors, sensor) & ESPY_SENSOR_RESET);
    ESPY_EACH_HELD (position, held) {
        uint32_t unit = espy_held_words(&sensors->held, held)[position];
        if (unit != ESPY_HELD_HOLE) judge_changes(search, sensor, unit);
    }
}

static void judge_held_pair(espy_search *search, uint32_t member, uint32_t unit)
{
    const espy_units *units = search->step->units;
    if (espy_has_legs(search->step->units, unit) || judge_changes(search, search->batch.sensor[member], unit)) return;
    judge_member(search, member, unit, espy_units_path(units, unit), units->bodies.at[unit].radius, ESPY_HELD,
                 espy_sight_of_member(search, member));
}

void espy_judge_begin_batch(espy_search *search)
{
    const espy_batch *batch = &search->batch;
    const espy_sensors *sensors = search->step->sensors;
    search->queue.count = 0;
    search->simple = batch->all & ~(batch->extras | batch->walled);
    ESPY_EACH_BIT (member, search->step->notes_cover ? batch->active : 0)
        sensors->covered.at[batch->sensor[member]] = 0;
    for (uint64_t changed = batch->changed; changed;) {
        uint32_t member = espy_pop_bit(&changed);
        const espy_held *held = &sensors->records.at[batch->sensor[member]].held;
        if (held->count && !(batch->state[member] & ESPY_SENSOR_RESET)) search->simple &= ~((uint64_t)1 << member);
        ESPY_EACH_HELD (position, held) {
            uint32_t unit = espy_held_words(&sensors->held, held)[position];
            if (unit != ESPY_HELD_HOLE) judge_held_pair(search, member, unit);
        }
    }
}

void espy_judge_candidate(espy_search *search, uint32_t candidate, espy_pair_sight sight)
{
    const espy_batch *batch = &search->batch;
    const espy_unit_leaf *leaf = espy_candidate_leaf(search->step->broadphase.tree->leaves.at, candidate);
    uint32_t lane = espy_candidate_lane(candidate);
    uint32_t member = espy_candidate_member(candidate);
    uint32_t proxy = leaf->proxy[lane];
    uint32_t unit = espy_proxy_slot(proxy);
    uint32_t sensor = batch->sensor[member];
    bool sensor_changed = espy_is_member(batch->changed, member);

    espy_holding holding = ESPY_NOT_HELD;
    if (proxy & ESPY_PROXY_GHOST) {
        if (!sensor_changed && espy_sensor_holds_slot(search->step, sensor, unit))
            judge_held_pair(search, member, unit);
        return;
    }
    if (proxy & ESPY_PROXY_NEW || batch->state[member] & ESPY_SENSOR_RESET) {
        holding = ESPY_NOT_HELD;
    } else if (sensor_changed || proxy & ESPY_PROXY_CHANGED) {
        if (espy_sensor_holds_slot(search->step, sensor, unit)) return;
    } else if (espy_units_body_has_turned(search->step->units, unit)) {
        holding = espy_sensor_holds_slot(search->step, sensor, unit) ? ESPY_HELD : ESPY_NOT_HELD;
    } else if (sight == ESPY_SURELY_CLEAR && !espy_is_member(batch->extras, member)) {
        holding = ESPY_HELD_IF_TOUCHING;
    } else {
        holding = espy_sensor_holds_slot(search->step, sensor, unit) ? ESPY_HELD : ESPY_OUT_OF_CONTACT;
    }
    judge_member(search, member, unit, espy_leaf_move(leaf, lane), leaf->radius[lane], holding, sight);
}

#ifdef ESPY_CHECKED
static bool passes_far_off(double from, double to, double reach)
{
    return espy_min(from, to) > reach || espy_max(from, to) < -reach;
}

void espy_judge_unfiltered(espy_search *search, uint32_t sensor)
{
    const espy_step *step = search->step;
    const espy_units *units = step->units;
    const espy_sensor_link *link = &step->sensors->links.at[sensor];
    const espy_kind *kind = espy_sensors_kind(step->sensors, sensor);
    espy_viewer viewer;
    espy_pair pair = {.kind = kind, .viewer = &viewer};
    pair.turn = espy_units_turn(units, link->carrier);
    if (espy_sensor_snaps(kind, link->state, pair.turn)) pair.turn.from = pair.turn.to;
    pair.eye = espy_kind_eye_path(kind, espy_units_path(units, link->carrier), pair.turn);
    espy_sensors_forget_target(step->sensors, sensor);

    for (uint32_t unit = 0; unit < units->slots.count; unit++) {
        if (espy_has_legs(step->units, unit)) continue;
        bool is_held = espy_sensor_holds_slot(step, sensor, unit) && !judge_changes(search, sensor, unit);
        if (!(espy_units_flags(units, unit) & ESPY_UNIT_ENABLED) || unit == link->carrier ||
            !sensor_detects(step, sensor, unit))
            continue;
        pair.target = espy_units_path(units, unit);
        pair.radius = units->bodies.at[unit].radius;
        espy_give_outlines(&pair, units, &step->sensors->kinds, unit);
        espy_dvec from = espy_ground_offset(pair.eye.from, pair.target.from, kind->sector.y_scale);
        espy_dvec to = espy_ground_offset(pair.eye.to, pair.target.to, kind->sector.y_scale);
        double reach = 1.01 * ((double)kind->range + pair.radius + (pair.has_outlines ? pair.footprint.extent : 0));
        if (!is_held && (passes_far_off(from.x, to.x, reach) || passes_far_off(from.y, to.y, reach))) continue;
        viewer = espy_viewer_of_pair(step, sensor, unit);
        espy_ruling ruling = espy_apply_rules(&pair, is_held ? ESPY_HELD : ESPY_NOT_HELD);
        espy_add_ruling(search, sensor, unit, &ruling);
    }
    if (units->with_legs) espy_play_unfiltered(search, sensor);
}
#endif
