#include "step/rules.h"

/* A pair at the two ends of the step. Arrays are indexed by the time, 0 or 1. */
typedef struct pair_motion {
    double radius;
    espy_dvec offsets[2], facings[2]; /* on the ground */
    espy_path eye, target;
    espy_viewer viewer; /* blocked by nothing if the line is known to be clear */
    bool backward;      /* the search under way runs from time 1 to time 0 */
} pair_motion;

static double first_clear_time(void *context, double begin, double end)
{
    const pair_motion *pair = context;
    espy_path eye = pair->backward ? espy_path_reversed(pair->eye) : pair->eye;
    espy_path target = pair->backward ? espy_path_reversed(pair->target) : pair->target;
    return espy_blockers_first_clear(&pair->viewer, eye, target, begin, end);
}

/* The ends of the step are decided by the point test alone, as a query would decide them. */
ESPY_INLINE bool touches_at(const pair_motion *pair, int time, const espy_sector *sector)
{
    return espy_sector_touches(sector, pair->facings[time], pair->offsets[time],
                               espy_sector_reach(sector, pair->radius));
}

ESPY_INLINE bool senses_at(const pair_motion *pair, int time, const espy_sector *sector)
{
    bool touches = touches_at(pair, time, sector);
    if (!pair->viewer.blocked_by) return touches;
    return touches && espy_blockers_clear(&pair->viewer, time ? pair->eye.to : pair->eye.from,
                                          time ? pair->target.to : pair->target.from);
}

/* The first contact, or going backward the last. */
ESPY_INLINE espy_contact find_contact(pair_motion *pair, bool backward, const espy_sector *sector)
{
    espy_passage passage = {pair->offsets[backward], pair->offsets[!backward], pair->facings[backward],
                            pair->facings[!backward]};
    pair->backward = backward;
    return espy_first_contact(sector, &passage, espy_sector_reach(sector, pair->radius),
                              pair->viewer.blocked_by ? first_clear_time : NULL, pair);
}

/* The exit of a pair that is out of contact at time 1, and entered at `earliest` or before this step. */
static uint64_t exit_outcome(const pair_motion *pair, espy_contact last, const espy_sector *sector, double earliest)
{
    bool hidden = last.delayed;
    if (last.time == 0) hidden = touches_at(pair, 1, sector);
    if (last.time > 1) hidden = last.touches && (earliest > 0 || touches_at(pair, 0, sector));
    return espy_outcome(espy_max(1 - last.time, earliest), pair->viewer.to_unit,
                        hidden ? ESPY_OUTCOME_HIDDEN : ESPY_OUTCOME_LEFT);
}

/* An enter and an exit are one search, forward or backward. */
static uint64_t *sweep_pair(pair_motion *pair, const espy_kind *kind, bool *held, uint64_t *outcomes)
{
    bool was_held = *held;
    uint32_t unit = pair->viewer.to_unit;
    const espy_sector *keeping = &kind->keeping, *searched = was_held ? keeping : &kind->sector;
    espy_contact found = {0, true, false};
    if (!senses_at(pair, was_held, searched))
        found = find_contact(pair, was_held, searched);
    else if (was_held)
        return outcomes;

    *held = false;
    bool stays = (!pair->viewer.blocked_by || !was_held) && senses_at(pair, 1, keeping);
    if ((found.time > 0) & (found.time <= 1) & !found.delayed & (was_held != stays)) {
        *outcomes = espy_crossing(was_held, found.time, unit);
        return outcomes + 1;
    }
    if (was_held) {
        *outcomes = exit_outcome(pair, found, keeping, 0);
        return outcomes + 1;
    }

    if (found.time > 1 && !(stays && touches_at(pair, 1, &kind->sector))) return outcomes;
    double entered = espy_min(found.time, 1);
    *outcomes++ = espy_outcome(entered, unit, ESPY_OUTCOME_ENTER | (stays ? 0 : ESPY_OUTCOME_PASSING));
    if (!stays)
        *outcomes++ = exit_outcome(pair, find_contact(pair, true, keeping), keeping, entered) | ESPY_OUTCOME_PASSING;
    return outcomes;
}

/* Gives a held pair's exit at time 0, if it has one. Returns whether the sensor may detect the unit in this step. */
static bool judge_changes(const espy_world *world, uint32_t sensor, uint32_t unit, bool *held, uint64_t **outcomes)
{
    const espy_units *units = &world->units;
    const espy_sensor_record *record = &world->sensors.records.at[sensor];
    const espy_unit_record *body = &units->records.at[unit];
    uint32_t flags = world->sensors.links.at[sensor].state;
    bool ignored = record->ignores.generation && espy_units_names(units, record->ignores, unit);
    bool wanted = body->layers & espy_sensors_kind(&world->sensors, sensor)->detects && !ignored;
    bool reset = body->flags & ESPY_UNIT_RESET || flags & ESPY_SENSOR_RESET;
    if (wanted && !reset) return true;

    bool removed = !espy_slots_is_live(&world->sensors.slots, sensor) || !espy_slots_is_live(&units->slots, unit);
    if (*held)
        *(*outcomes)++ = espy_outcome(0, unit,
                                      removed ? ESPY_OUTCOME_REMOVED
                                      : reset ? ESPY_OUTCOME_DISABLED
                                              : ESPY_OUTCOME_FILTERED);
    *held = false;
    return wanted && flags & ESPY_SENSOR_ENABLED &&
           body->flags & units->records.at[record->carrier].flags & ESPY_UNIT_ENABLED;
}

uint64_t *espy_judge_pair(const espy_world *world, uint32_t sensor, uint32_t unit, bool clear, bool *held,
                          uint64_t *outcomes)
{
    if (!judge_changes(world, sensor, unit, held, &outcomes)) return outcomes;
    const espy_units *units = &world->units;
    const espy_kind *kind = espy_sensors_kind(&world->sensors, sensor);
    const espy_sector *sector = &kind->sector;
    uint32_t carrier = world->sensors.records.at[sensor].carrier;

    pair_motion pair;
    pair.radius = units->records.at[unit].radius, pair.eye = units->paths.at[carrier],
    pair.target = units->paths.at[unit];
    pair.viewer = espy_sensor_viewer(world, sensor);
    pair.viewer.to_unit = unit;
    if (clear) pair.viewer.blocked_by = 0;
    pair.offsets[0] = espy_ground_offset(pair.eye.from, pair.target.from, sector->y_scale);
    pair.offsets[1] = espy_ground_offset(pair.eye.to, pair.target.to, sector->y_scale);
    pair.facings[0] = pair.facings[1] = (espy_dvec){1, 0};
    if (sector->is_cone) {
        espy_dvec from = espy_ground_facing(sector, units->turns.at[carrier].from),
                  to = espy_ground_facing(sector, units->turns.at[carrier].to);
        pair.facings[0] =
            world->sensors.links.at[sensor].state & ESPY_SENSOR_STARTED || espy_turn_snaps(from, to, kind->sweep_limit)
                ? to
                : from,
        pair.facings[1] = to;
    }
    return sweep_pair(&pair, kind, held, outcomes);
}
