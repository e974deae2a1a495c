/* The rules for one pair in one step, exact and in double precision. */
#ifndef ESPY_STEP_RULES_H
#define ESPY_STEP_RULES_H

#include "geometry/sweep.h"
#include "world.h"

/* Writes the pair's outcomes, at most three, and returns their end. `held` goes in as before the step, and comes out
 * as whether that same contact goes on. `clear` says that no wall can matter. */
uint64_t *espy_judge_pair(const espy_world *world, uint32_t sensor, uint32_t unit, bool clear, bool *held,
                          uint64_t *outcomes);

/* The one outcome of a pair that enters or, if it was held, leaves. `searched` is the time of the first contact, or of
 * the last counted back from the end. Which of the two a pair has is a coin toss, so there is no branch on it. */
static inline uint64_t espy_crossing(bool was_held, double searched, uint32_t unit)
{
    return espy_outcome(fabs(was_held - searched), unit,
                        ESPY_OUTCOME_ENTER + was_held * (ESPY_OUTCOME_LEFT - ESPY_OUTCOME_ENTER));
}

/* The commonest pair of all: a plain range and a unit, neither of which has changed. */
typedef struct espy_plain_pair {
    espy_dvec offsets[2]; /* at time 0 and 1, on the ground */
    double rim;
} espy_plain_pair;

/* Returns false if the pair is not one. */
ESPY_INLINE bool espy_load_plain_pair(espy_plain_pair *pair, const espy_world *world, uint32_t sensor, uint32_t unit)
{
    const espy_sensor_record *record = &world->sensors.records.at[sensor];
    const espy_kind *kind = espy_sensors_kind(&world->sensors, sensor);
    const espy_unit_record *body = &world->units.records.at[unit];
    if (!kind->is_plain || world->sensors.links.at[sensor].state & ESPY_SENSOR_JUMPED || record->ignores.generation ||
        (body->flags & ~(uint32_t)ESPY_UNIT_REFILED) != (ESPY_UNIT_ENABLED | ESPY_UNIT_STEPPED))
        return false;
    const espy_path *eye = &world->units.paths.at[record->carrier], *target = &world->units.paths.at[unit];
    pair->offsets[0] = espy_ground_offset(eye->from, target->from, kind->sector.y_scale);
    pair->offsets[1] = espy_ground_offset(eye->to, target->to, kind->sector.y_scale);
    pair->rim = kind->sector.range + espy_sector_reach(&kind->sector, body->radius);
    return true;
}

ESPY_INLINE bool espy_plain_pair_touches(const espy_plain_pair *pair, int time)
{
    return espy_dot(pair->offsets[time], pair->offsets[time]) <= pair->rim * pair->rim;
}

/* A short cut through espy_judge_pair for a plain pair in the clear that crosses the rim once. False for any other. */
ESPY_INLINE bool espy_judge_plain_pair(const espy_plain_pair *pair, uint32_t unit, bool held, uint64_t *outcome)
{
    if (espy_plain_pair_touches(pair, held) || !espy_plain_pair_touches(pair, !held)) return false;
    espy_time_span inside = espy_span_in_disc(pair->offsets[held], pair->offsets[!held], pair->rim);
    *outcome = espy_crossing(held, inside.begin, unit);
    return inside.begin > 0 && !espy_span_is_empty(inside);
}

#endif
