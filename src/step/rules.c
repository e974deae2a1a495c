/* An enter is the first time of contact with the sensor's shape. An exit is the last time of contact with the shape
 * that keeps a unit held, which is the same search with time running backward. The two ends of the step are decided by
 * the point test alone, as a query would decide them. */
#include "step/rules.h"

typedef enum step_end { AT_START, AT_END } step_end;

/* A pair as its sensor measures it: on the ground, and from the eye. */
typedef struct pair_motion {
    const espy_pair *pair;
    espy_dvec offsets[2], facings[2]; /* by step_end */
} pair_motion;

static pair_motion motion_of_pair(const espy_pair *pair)
{
    const espy_sector *sector = &pair->kind->sector;
    pair_motion motion = {pair,
                          {espy_ground_offset(pair->eye.from, pair->target.from, sector->y_scale),
                           espy_ground_offset(pair->eye.to, pair->target.to, sector->y_scale)},
                          {{1, 0}, {1, 0}}};
    if (sector->is_cone) {
        motion.facings[AT_START] = espy_ground_facing(sector, pair->turn.from);
        motion.facings[AT_END] = espy_ground_facing(sector, pair->turn.to);
    }
    return motion;
}

ESPY_INLINE bool touches_at(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    return espy_sector_touches(sector, motion->facings[end], motion->offsets[end],
                               espy_sector_reach(sector, motion->pair->radius));
}

ESPY_INLINE bool senses_at(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    const espy_pair *pair = motion->pair;
    if (!pair->viewer) return touches_at(motion, end, sector);
    espy_vec2 eye = end == AT_END ? pair->eye.to : pair->eye.from;
    espy_vec2 target = end == AT_END ? pair->target.to : pair->target.from;
    return touches_at(motion, end, sector) && espy_blockers_clear(pair->viewer, eye, target);
}

typedef struct pair_sightline {
    const espy_viewer *viewer;
    espy_path eye, target;
} pair_sightline;

static double first_clear_time(void *context, double begin, double end)
{
    const pair_sightline *search = context;
    return espy_blockers_first_clear(search->viewer, search->eye, search->target, begin, end);
}

/* The contact that is nearest to one end of the step, with its time counted from that end. */
ESPY_INLINE espy_contact contact_from(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    const espy_pair *pair = motion->pair;
    step_end other = end == AT_START ? AT_END : AT_START;
    espy_passage passage = {motion->offsets[end], motion->offsets[other], motion->facings[end], motion->facings[other]};
    double reach = espy_sector_reach(sector, pair->radius);
    if (!pair->viewer) return espy_first_contact(sector, &passage, reach, NULL, NULL);

    pair_sightline sight = {pair->viewer, pair->eye, pair->target};
    if (end == AT_END)
        sight = (pair_sightline){pair->viewer, espy_path_reversed(pair->eye), espy_path_reversed(pair->target)};
    return espy_first_contact(sector, &passage, reach, first_clear_time, &sight);
}

/* For a pair that is out of contact at the end, and entered at the ruling's enter time or before this step. */
static void rule_on_exit(const pair_motion *motion, espy_ruling *ruling)
{
    const espy_sector *keeping = &motion->pair->kind->keeping;
    espy_contact last = contact_from(motion, AT_END, keeping);
    bool hidden = last.delayed;
    if (last.time == 0) hidden = touches_at(motion, AT_END, keeping);
    if (last.time > 1) hidden = last.touches && (ruling->enter_time > 0 || touches_at(motion, AT_START, keeping));
    ruling->exits = true;
    ruling->exit_time = espy_max(1 - last.time, ruling->enter_time);
    ruling->reason = hidden ? ESPY_OUTCOME_HIDDEN : ESPY_OUTCOME_LEFT;
}

espy_ruling espy_apply_rules(const espy_pair *pair, espy_holding holding)
{
    ESPY_ASSERT(holding != ESPY_HELD_IF_TOUCHING || (!pair->viewer && pair->kind->settings.exit_margin == 0));
    const espy_sector *sector = &pair->kind->sector;
    pair_motion motion = motion_of_pair(pair);
    bool starts_in_contact = holding == ESPY_HELD || senses_at(&motion, AT_START, sector);
    bool stays = senses_at(&motion, AT_END, &pair->kind->keeping);
    espy_ruling ruling = {.is_held = stays};
    if (starts_in_contact) {
        ruling.enters = holding == ESPY_NOT_HELD;
    } else {
        double time = contact_from(&motion, AT_START, sector).time;
        ruling.enters = time <= 1 || (stays && touches_at(&motion, AT_END, sector));
        ruling.enter_time = espy_min(time, 1);
        if (!ruling.enters) return (espy_ruling){0};
    }
    if (!stays) rule_on_exit(&motion, &ruling);
    return ruling;
}
