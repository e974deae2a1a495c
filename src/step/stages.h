/* What the stages of a step share. step.c runs them in order. */
#ifndef ESPY_STEP_STAGES_H
#define ESPY_STEP_STAGES_H

#include "step/batch.h"
#include "step/depths.h"
#include "step/queue.h"
#include "step/step.h"
#include "store/contacts.h"

/* A candidate is a pair that the filter could not rule out: a place in the tree and a member of the batch. */
enum { ESPY_CANDIDATE_STEADY = 1, ESPY_CANDIDATE_MEMBER_SHIFT = 1, ESPY_CANDIDATE_PLACE_SHIFT = 7 };

static inline uint32_t espy_candidate_of(uint32_t place, uint32_t member)
{
    return place << ESPY_CANDIDATE_PLACE_SHIFT | member << ESPY_CANDIDATE_MEMBER_SHIFT;
}

static inline uint32_t espy_candidate_place(uint32_t candidate) { return candidate >> ESPY_CANDIDATE_PLACE_SHIFT; }
static inline uint32_t espy_candidate_lane(uint32_t candidate) { return espy_candidate_place(candidate) % ESPY_FANOUT; }
static inline const espy_unit_leaf *espy_candidate_leaf(const espy_unit_leaf *leaves, uint32_t candidate)
{
    return &leaves[espy_candidate_place(candidate) / ESPY_FANOUT];
}
static inline uint32_t espy_candidate_member(uint32_t candidate)
{
    return (candidate >> ESPY_CANDIDATE_MEMBER_SHIFT) % ESPY_BATCH;
}

/* What each lane of a leaf adds to a candidate. */
extern const uint32_t espy_lane_candidates[ESPY_MOST_LANES];

enum { ESPY_MOST_CANDIDATES = 384, ESPY_MOST_PENDING = 384 };

/* What the walls do to a candidate during the step. With no bit, they miss all of it. */
enum { ESPY_SIGHT_CLEAR = 0, ESPY_SIGHT_DOUBTFUL = 1, ESPY_SIGHT_HIDDEN = 2, ESPY_SIGHT_CENTRE_DOUBTFUL = 4 };

static inline float espy_reach_scale(const espy_kind *kind)
{
    return kind->settings.sight == ESPY_CENTRE ? 0 : 1.001F * espy_maxf(kind->aspect, 1);
}

/* How far in the world, from a centre that stays in a box, the points may be that are tested for sight. They are
 * rounded to floats, and must not be within a few floats of a wall (sight/look.c). */
static inline float espy_sight_reach(float reach_scale, float leaf_reach, espy_box centres)
{
    return reach_scale * leaf_reach > 0 ? reach_scale * leaf_reach + 4e-7F * espy_box_magnitude(centres) : 0;
}

/* One task's search for outcomes. The filter fills the batch, and the judge writes the outcomes. */
typedef struct espy_search {
    espy_batch batch;
    double best[ESPY_BATCH]; /* the least rank key of the units that the judge has found each sensor to hold */
    uint64_t simple; /* the sensors with no extras, no wall near and, if they have changed, no contact that goes on */
    const espy_step *step;
    espy_task *task;
    const espy_depth_map *depths; /* of the one member that is searching, or NULL */
    espy_pair_queue queue;
    uint32_t pending_count;
    espy_outcome pending[ESPY_MOST_PENDING]; /* on their way to the task's list */
} espy_search;

static inline const espy_kind *espy_kind_of_member(const espy_step *step, const espy_batch *batch, uint32_t member)
{
    return &step->sensors->kinds.all.at[batch->state[member] >> ESPY_KIND_SHIFT];
}

/* One sensor's share of the sorted outcomes is a stretch of `keys`, with its slot in `sensors` for each. */
typedef struct espy_sorted_outcomes {
    uint64_t *keys;
    uint32_t *sensors;
    uint32_t count;
} espy_sorted_outcomes;

typedef struct espy_player espy_player;

struct espy_step_kernels {
    /* Searches for the sensors that a twig's units carry, and hands what it finds to the judge. */
    void (*search_twig)(espy_search *search, const espy_unit_node *twig);
    /* Searches from one of a sensor's own legs, and plays what it finds. */
    void (*search_from_leg)(espy_player *player, uint32_t leg);
    /* Sorts some candidates by member, and gives each its ESPY_SIGHT_ bits. */
    void (*test_sight)(const espy_search *search, uint32_t *candidates, uint8_t *sights, uint32_t count);
    /* Is a disc surely sensed at both ends of the step, by a range or a cone that goes by any part? */
    bool (*surely_shows)(const espy_search *search, uint32_t candidate, const espy_viewer *viewer);
    espy_sort_strips_fn *sort_strips;
    /* See depths.wide.h. */
    void (*map_depths)(const espy_search *search, uint32_t member, espy_box box, espy_depth_map *map);
    bool (*hides_box)(const espy_depth_map *map, espy_box centres, float reach);
    /* A unit's position in a held list, or 0. */
    uint32_t (*find_held)(const espy_held_pool *pool, const espy_held *list, uint32_t unit);
    /* Sorts each sensor's keys, which end where its tally says, from `unsorted` into the outcomes. */
    void (*sort_outcomes)(const espy_sorted_outcomes *outcomes, uint64_t *unsorted, const espy_sensor_tally *tallies);
    void (*edit_held)(const espy_sorted_outcomes *outcomes, espy_sensors *sensors);
};

/* search.c: the first empties the tasks, and the second finds every outcome, in lists by task. */
void espy_begin_search(espy_step *step);
espy_status espy_find_outcomes(espy_step *step);

/* mounts.c, for the filter: the first comes before a batch's boxes are fitted, and the second after, if there are legs.
 */
void espy_place_eyes(espy_batch *batch, const espy_step *step);
void espy_widen_for_swings(espy_batch *batch, const espy_step *step);

/* judge.c and candidates.c, for the filter. It begins each batch, and then hands over three kinds of candidate: steady
 * pairs with a change, pairs that are not steady, and any pair that a wall may be near. Each call uses up its list. */
void espy_judge_begin_batch(espy_search *search);
void espy_judge_steady(espy_search *search, uint32_t *candidates, uint32_t count);
void espy_judge_unsteady(espy_search *search, uint32_t *candidates, uint32_t count);
void espy_judge_among_walls(espy_search *search, uint32_t *candidates, uint32_t count);

/* queue.c: finishes judging what has been handed over. */
void espy_judge_queued_pairs(espy_search *search);

/* judge.c, for search.c. */
void espy_judge_absent_sensor(espy_search *search, uint32_t sensor);
void espy_flush_outcomes(espy_search *search);

#ifdef ESPY_CHECKED
/* Judges every unit that is near a sensor in play, with no filter and no short cut. */
void espy_judge_unfiltered(espy_search *search, uint32_t sensor);
#endif

/* verdicts.c: sorts the outcomes by sensor, and decides what else happens to each sensor. */
espy_status espy_reach_verdicts(espy_step *step);

/* commit.c: makes room for all that; then, unable to fail, writes the events and updates the sensors. */
espy_status espy_commit(espy_step *step);

/* commit.c: what is left to do once the stores have settled. */
void espy_finish_verdicts(espy_step *step);

/* workspace.c: reserves part of the workspace, going over the memory limit if the exits found so far need that. */
espy_status espy_reserve_for_step(espy_step *step, espy_buffer *buffer, uint64_t size);

/* Raises the memory limit by what the exits found so far need. */
void espy_allow_for_exits(espy_step *step);

/* The first sensor's slot in a task's share. */
static inline uint32_t espy_first_sensor_of_task(const espy_step *step, uint32_t task)
{
    return espy_least(task * step->sensors_per_task, step->sensors->slots.count);
}

static inline espy_sorted_outcomes espy_outcomes_of_task(const espy_step *step, const espy_task *task)
{
    const espy_workspace *workspace = step->workspace;
    return (espy_sorted_outcomes){ESPY_FROM(workspace->keys, task->first_outcome),
                                  ESPY_FROM(workspace->sensors, task->first_outcome), task->outcome_count};
}

/* Does a touched sensor need a verdict even if it has no outcomes? */
static inline bool espy_sensor_has_past(const espy_sensors *sensors, uint32_t slot)
{
    const espy_sensor_record *record = &sensors->records.at[slot];
    const espy_sensor_detail *detail = &sensors->details.at[slot];
    bool must_forget = espy_sensors_flags(sensors, slot) & ESPY_SENSOR_RESET && detail->loss.unit.generation;
    return record->held.count || record->is_alert || must_forget || espy_sensor_uses_meters(sensors, slot);
}

#endif
