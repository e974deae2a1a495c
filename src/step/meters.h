/* What meters.c and stories.c share: one sensor's part of a step, and what follows from a meter's new line. */
#ifndef ESPY_STEP_METERS_H
#define ESPY_STEP_METERS_H

#include "step/awareness.h"

#include <float.h>

#define ESPY_NEVER_DUE DBL_MAX

typedef struct espy_meter_play {
    const espy_step *step;
    espy_verdict *verdict;
    const espy_meters *meters;
    espy_meter_table *table;
    const espy_kind *kind;
    double start, end; /* of the step, on the meters' clock */
    bool is_alert, is_reviewed, rate_may_vary;
    bool reviews_all; /* and not only the meters that are held */
} espy_meter_play;

/* stories.c: plays each pair that has outcomes. `spare` has room for the sensor's. */
void espy_play_stories(const espy_meter_play *play, const uint64_t *keys, uint64_t *spare);

/* Has espy_meter_bit of each held meter whose line may be out of date. */
static inline uint32_t espy_positions_to_review(const espy_step *step, const espy_meter_table *table)
{
#ifdef ESPY_CHECKED
    if (step->is_unfiltered) return table->held_positions;
#endif
    return table->watched & espy_units_with_new_rates(step) ? table->held_positions : table->restless_positions;
}

/* These two are early by more than any rounding. */
static inline double espy_time_of_filling(const espy_meter *meter)
{
    return meter->slope > 0 ? meter->since + (1 - 2 * ESPY_METER_SNAP - meter->level) / meter->slope : ESPY_NEVER_DUE;
}

static inline double espy_time_of_emptying(const espy_meter *meter)
{
    return meter->slope < 0 ? meter->since + (2 * ESPY_METER_SNAP - meter->level) / meter->slope : ESPY_NEVER_DUE;
}

static inline double espy_rising_slope(const espy_meter_play *play, uint32_t unit, float visibility, double time)
{
    double rate = visibility;
    if (play->rate_may_vary) rate *= espy_rate_at(play->step, play->verdict->sensor, unit, time);
    return rate / play->kind->settings.notice_time;
}

static inline double espy_falling_slope(const espy_meter_play *play)
{
    return espy_slope_of_forgetting(play->kind->settings.forget_time);
}

/* For a meter with this level at the step's end. */
static inline void espy_note_restlessness(const espy_meter_play *play, const espy_meter *meter, bool is_in_view,
                                          double level)
{
    bool is_rated_again = play->rate_may_vary && is_in_view && level < 1;
    bool is_emptied_next = play->kind->settings.forget_time == 0 && !is_in_view && level > 0;
    if (is_rated_again) play->table->restless_positions |= espy_meter_bit(play->meters, play->table, meter);
    if (is_rated_again || is_emptied_next) play->verdict->is_restless = true;
}

/* Brings the time at which the table is due up to date, for a meter that has just been given a new line. An alert
 * sensor cannot calm before this meter is empty, so that may put it off. */
static inline void espy_schedule_meter(const espy_meter_play *play, const espy_meter *meter, bool is_in_view)
{
    espy_meter_table *table = play->table;
    bool reports = play->kind->settings.meter_events;
    if (!play->is_alert || (reports && !meter->is_reported))
        table->due = espy_min(meter->level == 1 ? 0 : espy_time_of_filling(meter), table->due);
    if (is_in_view) return;
    double empty = meter->level > 0 ? espy_time_of_emptying(meter) : 0;
    if (reports || table->due == ESPY_NEVER_DUE)
        table->due = espy_min(empty, table->due);
    else if (play->is_alert && empty != ESPY_NEVER_DUE)
        table->due = espy_max(empty, table->due);
}

#endif
