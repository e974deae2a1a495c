/* What the judge's files share. */
#ifndef ESPY_STEP_JUDGE_H
#define ESPY_STEP_JUDGE_H

#include "step/stages.h"
#include "store/ranks.h"

/* What is known of the walls between a pair. */
typedef enum espy_pair_sight { ESPY_SURELY_CLEAR, ESPY_MAYBE_BLOCKED } espy_pair_sight;

/* The walls that count between a sensor and a unit, over the whole step. */
espy_viewer espy_viewer_of_pair(const espy_step *step, uint32_t sensor, uint32_t unit);

/* Judges any candidate, by the whole of the rules. */
void espy_judge_candidate(espy_search *search, uint32_t candidate, espy_pair_sight sight);

/* outlined.c: judges the candidates that pair one of these members, which are plain ranges or cones with no wall near,
 * with an unchanged unit that has an outline. Leaves the rest in the list, and returns how many they are. */
uint32_t espy_judge_outlined(espy_search *search, uint64_t members, uint32_t *candidates, uint32_t count);

/* Lists a ruling's outcomes. */
void espy_add_ruling(espy_search *search, uint32_t sensor, uint32_t unit, const espy_ruling *ruling);

static inline void espy_add_outcome(espy_search *search, uint32_t sensor, uint64_t key)
{
    if (search->pending_count == ESPY_MOST_PENDING) espy_flush_outcomes(search);
    search->pending[search->pending_count++] = (espy_outcome){key, sensor};
}

/* A unit's position in a sensor's held list, or 0. */
static inline uint32_t espy_position_in_held(const espy_step *step, uint32_t sensor, uint32_t unit)
{
    return step->kernels->find_held(&step->sensors->held, &step->sensors->records.at[sensor].held, unit);
}

static inline bool espy_sensor_holds_slot(const espy_step *step, uint32_t sensor, uint32_t unit)
{
    return espy_position_in_held(step, sensor, unit) != 0;
}

/* For a pair that may be held, and whose line is not surely clear of the whole body. */
static inline void espy_note_cover(const espy_search *search, uint32_t member, uint32_t unit)
{
    if (search->step->notes_cover)
        search->step->sensors->covered.at[search->batch.sensor[member]] |= espy_watch_bit(unit);
}

static inline espy_pair_sight espy_sight_of_member(const espy_search *search, uint32_t member)
{
    return espy_is_member(search->batch.walled, member) ? ESPY_MAYBE_BLOCKED : ESPY_SURELY_CLEAR;
}

ESPY_INLINE double espy_rank_key_of(const espy_search *search, uint32_t member, uint32_t proxy, espy_vec2 position)
{
    const espy_batch *batch = &search->batch;
    uint32_t traits = batch->traits[member];
    uint32_t rank = traits & ESPY_TRAIT_BY_PRIORITY
                        ? espy_priority_rank(search->step->units->labels.at[espy_proxy_slot(proxy)].priority)
                        : espy_distance_rank(espy_column_at(&batch->to, member), position, batch->y_scale[member]);
    return espy_rank_key(rank, traits, proxy);
}

/* For a unit that is held at the end of the step. */
ESPY_INLINE void espy_offer_target(espy_search *search, uint32_t member, double key)
{
    search->best[member] = espy_min(key, search->best[member]);
}

#endif
