/* The part of a step that moves meters, and gives the events that come of them.
 *
 *     awareness.c    which sensors a step must look at, room for their meters, and the alerts of those that store none
 *     meters.c       the rules for stored meters, with stories.c
 *     rates.c        how fast one rises */
#ifndef ESPY_STEP_AWARENESS_H
#define ESPY_STEP_AWARENESS_H

#include "step/legs.h"

/* awareness.c, for step.c: touches the sensors whose meters may give an event or change pace, with no outcome. */
void espy_wake_meters(const espy_step *step);

/* awareness.c, for step.c: once the stores have settled. */
void espy_settle_meters(const espy_step *step);

/* awareness.c, for verdicts.c: decides a sensor's alert, or if it stores meters, the room that they may need. */
void espy_judge_awareness(const espy_step *step, espy_task *task, espy_verdict *verdict, const uint64_t *keys);

/* awareness.c, for commit.c: makes room for the tables that must grow, and takes their blocks. */
espy_status espy_reserve_meters(espy_step *step);
void espy_take_meter_block(const espy_step *step, espy_verdict *verdict);

/* awareness.c, for commit.c: readies a sensor's table, while its held list is still as it was. */
void espy_prepare_meters(const espy_step *step, const espy_verdict *verdict);

/* awareness.c, for commit.c: once the held lists are edited, updates a sensor's awareness and writes its events.
 * `spare` has room for as many keys as `keys`. Returns the end of the events. */
espy_event *espy_commit_awareness(const espy_step *step, espy_verdict *verdict, const uint64_t *keys, uint64_t *spare,
                                  espy_event *event);

/* awareness.c, for commit.c: once the stores have settled. */
void espy_finish_awareness(const espy_step *step, const espy_verdict *verdict);

/* meters.c: its share of espy_commit_awareness. It fills in the verdict, and whom an alert would name. */
espy_event *espy_play_meters(const espy_step *step, espy_verdict *verdict, const uint64_t *keys, uint64_t *spare,
                             espy_event *alert, espy_event *event);

/* rates.c, for step.c: until the search knows better, a wall may hide part of any unit. */
void espy_begin_noting_cover(espy_step *step);

/* rates.c: can a meter's rate change while the unit's visibility and the sensor's settings do not? */
bool espy_rate_may_vary(const espy_step *step, const espy_kind *kind);

/* rates.c: the rate at a visibility of 1, at a time in the step at which the sensor holds the unit. At time 1 both are
 * where they were last put. */
double espy_rate_at(const espy_step *step, uint32_t sensor, uint32_t unit, double time);

/* Has espy_watch_bit of each unit whose steady meters may change pace in this step. With the first wall, any may. */
static inline uint32_t espy_units_with_new_rates(const espy_step *step)
{
    return step->walls->slots.live && !step->sensors->meters.had_walls ? UINT32_MAX : step->units->new_visibilities;
}

/* The rule on alerts, given whether any meter is full at the end of the step, and whether any is not empty. */
static inline void espy_decide_alert(espy_verdict *verdict, bool was_alert, bool is_any_full, bool is_any_aware)
{
    bool stays_alert = was_alert && !verdict->is_reset && is_any_aware;
    verdict->calms = was_alert && !stays_alert;
    verdict->alerts = is_any_full && !stays_alert;
}

/* Where the unit in an exit was. One at time 0 from a contact of the last step was lost where the unit was then,
 * whatever it has done since. */
static inline espy_vec2 espy_place_of_exit(const espy_units *units, const espy_timed_leg *leg, uint64_t key)
{
    uint32_t unit = espy_outcome_unit(key);
    if (espy_outcome_time(key) == 0 && espy_outcome_ends_old_contact(key)) return units->stepped_positions.at[unit];
    if (leg) return espy_narrow(espy_leg_at(leg, espy_outcome_time(key)));
    return espy_narrow(espy_path_at(espy_units_path(units, unit), espy_outcome_time(key)));
}

/* Is an outcome from before its sensor was last disabled or removed, so that it leaves no trace? */
static inline bool espy_outcome_is_wiped(uint64_t key, bool is_reset)
{
    return key & ESPY_OUTCOME_WIPED || (is_reset && espy_outcome_ends_old_contact(key));
}

#endif
