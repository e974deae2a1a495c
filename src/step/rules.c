/* An enter is the first time of contact with the sensor's shape. An exit is the last time of contact with the shape
 * that keeps a unit held, which is the same search with time running backward. The two ends of the step are decided by
 * the point test alone, as a query would decide them.
 *
 *     in contact at the start    at the end    searches
 *     yes                        yes           none
 *     yes                        no            backward
 *     no                         yes           forward
 *     no                         no            forward, and backward if that finds a contact
 *
 * Which of these a pair is cannot be predicted, so each stage takes many pairs, and makes the sets of those that need
 * each search with no branch. */
#include "step/rules.h"

#include "geometry/outline_sweep.h"

typedef enum step_end { AT_START, AT_END } step_end;

/* A pair as its sensor measures it: on the ground, and from the eye. */
typedef struct pair_motion {
    const espy_pair *pair;
    espy_relative_pose poses[2]; /* by step_end */
    bool is_unseen_at_both_ends;
    step_end swept_from; /* the rest is about the sweep that is under way */
    bool is_swept_by_parts;
    bool must_follow_centre;
    double first_touch; /* among walls, whether it shows or not */
} pair_motion;

ESPY_INLINE void measure_motion(pair_motion *motion, const espy_pair *pair)
{
    const espy_sector *sector = &pair->kind->sector;
    espy_relative_pose *poses = motion->poses;
    motion->pair = pair;
    poses[AT_START].offset = espy_ground_offset(pair->eye.from, pair->target.from, sector->y_scale);
    poses[AT_END].offset = espy_ground_offset(pair->eye.to, pair->target.to, sector->y_scale);
    if (!sector->is_cone) {
        poses[AT_START].facing = (espy_dvec){1, 0};
        poses[AT_END].facing = (espy_dvec){1, 0};
        return;
    }
    poses[AT_START].facing = espy_kind_facing(pair->kind, pair->turn.from);
    poses[AT_END].facing = espy_kind_facing(pair->kind, pair->turn.to);
}

static espy_area area_of_pair(const espy_pair *pair, const espy_sector *sector)
{
    return espy_kind_area(pair->kind, sector, pair->has_outlines ? pair->corners : NULL);
}

static espy_footprint footprint_of_pair(const espy_pair *pair)
{
    return pair->has_outlines ? pair->footprint : espy_disc_footprint(pair->radius);
}

bool espy_outlines_touch(const espy_pair *pair, const espy_sector *sector, const espy_relative_pose *pose)
{
    espy_area area = area_of_pair(pair, sector);
    return espy_area_touches(&area, pose->facing, pose->offset, &pair->footprint);
}

ESPY_INLINE bool touches_at(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    if (motion->pair->has_outlines) return espy_outlines_touch(motion->pair, sector, &motion->poses[end]);
    return espy_sector_touches(sector, motion->poses[end].facing, motion->poses[end].offset,
                               espy_sector_reach(sector, motion->pair->radius));
}

static bool goes_by_parts(const espy_pair *pair)
{
    if (!pair->viewer || pair->kind->settings.sight != ESPY_ANY_PART) return false;
    return pair->radius > 0 || (pair->has_outlines && pair->footprint.extent > 0);
}

/* With time running from one end of the step. */
static espy_look look_from_end(const espy_pair *pair, step_end end, bool by_parts, espy_viewer *viewer)
{
    *viewer = espy_viewer_during(pair->viewer, end == AT_END, end == AT_START);
    return (espy_look){viewer, end == AT_END ? espy_path_reversed(pair->eye) : pair->eye,
                       end == AT_END ? espy_path_reversed(pair->target) : pair->target, pair->kind->sector.y_scale,
                       by_parts ? footprint_of_pair(pair) : espy_disc_footprint(0)};
}

static bool shows_at_end(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    espy_viewer viewer;
    espy_look look = look_from_end(motion->pair, end, goes_by_parts(motion->pair), &viewer);
    espy_area area = area_of_pair(motion->pair, sector);
    return espy_look_sees(&look, 0, &area, &motion->poses[end]);
}

ESPY_INLINE bool senses_at(const pair_motion *motion, step_end end, const espy_sector *sector)
{
    if (!motion->pair->viewer) return touches_at(motion, end, sector);
    return touches_at(motion, end, sector) && shows_at_end(motion, end, sector);
}

/* A larger shape has other points tested, and may lose a sliver that the smaller one finds. */
ESPY_INLINE bool keeps_at_end(const pair_motion *motion)
{
    const espy_pair *pair = motion->pair;
    bool stays = senses_at(motion, AT_END, &pair->kind->keeping);
    if (!pair->viewer || pair->kind->settings.exit_margin == 0) return stays;
    return stays || (goes_by_parts(pair) && senses_at(motion, AT_END, &pair->kind->sector));
}

static double first_showing(void *context, double begin, double end)
{
    pair_motion *motion = context;
    motion->first_touch = espy_min(motion->first_touch, begin);
    const espy_pair *pair = motion->pair;
    step_end from = motion->swept_from;
    espy_viewer viewer;
    espy_look look = look_from_end(pair, from, motion->is_swept_by_parts, &viewer);
    espy_area area = area_of_pair(pair, from == AT_END ? &pair->kind->keeping : &pair->kind->sector);
    espy_glimpse glimpse =
        espy_look_first_glimpse(&look, &area, motion->poses[from].facing, motion->poses[AT_END - from].facing,
                                (espy_time_span){begin, end}, motion->is_unseen_at_both_ends);
    motion->must_follow_centre |= glimpse.may_be_after_centre;
    return glimpse.time;
}

/* Asks for the contact that is nearest to one end of the step, with its time counted from that end. */
ESPY_INLINE void aim_sweep(espy_sweep *sweep, pair_motion *motion, step_end end)
{
    const espy_pair *pair = motion->pair;
    const espy_sector *sectors[] = {&pair->kind->sector, &pair->kind->keeping};
    sweep->sector = sectors[end];
    sweep->reach = espy_sector_reach(sweep->sector, pair->radius);
    sweep->from = &motion->poses[end];
    sweep->to = &motion->poses[AT_END - end];
    sweep->first_clear = pair->viewer ? first_showing : NULL;
    sweep->context = motion;
    motion->swept_from = end;
    motion->first_touch = ESPY_NEVER;
    motion->must_follow_centre = false;
    motion->is_swept_by_parts = goes_by_parts(pair);
}

ESPY_INLINE void answer_sweeps(espy_sweep *sweeps, const pair_motion *motions, uint64_t asked, uint64_t with_outlines,
                               bool of_centres)
{
    espy_find_contacts(sweeps, asked & ~with_outlines);
    ESPY_EACH_BIT (i, asked & with_outlines) {
        const espy_pair *pair = motions[i].pair;
        espy_area area = area_of_pair(pair, sweeps[i].sector);
        espy_footprint footprint = of_centres ? espy_disc_footprint(0) : pair->footprint;
        espy_find_outline_contact(&sweeps[i], &area, &footprint);
    }
}

/* The centre may flash past a slit before enough of the body shows to be found. */
static void follow_centres(espy_sweep *sweeps, pair_motion *motions, uint64_t hidden, uint64_t with_outlines)
{
    espy_contact of_parts[ESPY_MOST_SWEEPS];
    ESPY_EACH_BIT (i, hidden) {
        of_parts[i] = sweeps[i].contact;
        sweeps[i].reach = espy_sector_reach(sweeps[i].sector, 0);
        motions[i].is_swept_by_parts = false;
    }
    answer_sweeps(sweeps, motions, hidden, with_outlines, true);
    ESPY_EACH_BIT (i, hidden) {
        if (sweeps[i].contact.time >= of_parts[i].time) sweeps[i].contact = of_parts[i];
    }
}

ESPY_INLINE void find_contacts(espy_sweep *sweeps, pair_motion *motions, uint64_t asked, uint64_t among_walls,
                               uint64_t with_outlines)
{
    answer_sweeps(sweeps, motions, asked, with_outlines, false);
    uint64_t hidden = 0;
    ESPY_EACH_BIT (i, asked & among_walls) hidden |= espy_bit_if(motions[i].must_follow_centre, i);
    if (hidden) follow_centres(sweeps, motions, hidden, with_outlines);
}

/* For a pair that is out of contact at the start. If the search finds nothing, the point test has the last word. */
ESPY_INLINE void rule_on_enter(const pair_motion *motion, espy_contact first, espy_ruling *ruling)
{
    ruling->enters = first.time <= 1;
    ruling->enter_time = espy_min(first.time, 1);
    if (ruling->is_held & !ruling->enters) {
        ruling->enters = senses_at(motion, AT_END, &motion->pair->kind->sector);
        ruling->is_held = ruling->enters;
    }
}

/* A sweep's spans overlap, and a sliver that was missed in one may be found as the next begins. */
static bool touches_after_exit(const pair_motion *motion, double time_before_end)
{
    double time = espy_min(1 - time_before_end + 1e-7, 1);
    if (time > 1 - motion->first_touch) return false;
    const espy_relative_pose *poses = motion->poses;
    espy_area area = area_of_pair(motion->pair, &motion->pair->kind->keeping);
    espy_footprint footprint = footprint_of_pair(motion->pair);
    return espy_area_touches(&area, espy_facing_during_turn(poses[AT_START].facing, poses[AT_END].facing, time),
                             espy_segment_at((espy_segment){poses[AT_START].offset, poses[AT_END].offset}, time),
                             &footprint);
}

/* For a pair that is out of contact at the end, and entered at the ruling's enter time or before this step. */
ESPY_INLINE void rule_on_exit(const pair_motion *motion, espy_contact last, espy_ruling *ruling)
{
    const espy_sector *keeping = &motion->pair->kind->keeping;
    bool hidden = last.delayed;
    if (last.time == 0)
        hidden = touches_at(motion, AT_END, keeping);
    else if (last.time > 1)
        hidden = last.touches && (ruling->enter_time > 0 || touches_at(motion, AT_START, keeping));
    else if (!hidden && goes_by_parts(motion->pair))
        hidden = touches_after_exit(motion, last.time);
    ruling->exits = true;
    ruling->exit_time = espy_max(1 - last.time, ruling->enter_time);
    ruling->reason = hidden ? ESPY_OUTCOME_HIDDEN : ESPY_OUTCOME_LEFT;
}

ESPY_INLINE void rule_on_motions(const espy_pair *pairs, pair_motion *motions, const espy_holding *holdings,
                                 espy_ruling *rulings, uint32_t count)
{
    uint64_t entering = 0;
    uint64_t leaving = 0;
    uint64_t among_walls = 0;
    uint64_t with_outlines = 0;
    for (uint32_t i = 0; i < count; i++) {
        const espy_kind *kind = pairs[i].kind;
        ESPY_ASSERT(holdings[i] != ESPY_HELD_IF_TOUCHING || (!pairs[i].viewer && kind->settings.exit_margin == 0));
        bool starts_in_contact = holdings[i] == ESPY_HELD || (holdings[i] != ESPY_OUT_OF_CONTACT &&
                                                              senses_at(&motions[i], AT_START, &kind->sector));
        bool stays = keeps_at_end(&motions[i]);
        motions[i].is_unseen_at_both_ends = !starts_in_contact & !stays;
        among_walls |= espy_bit_if(pairs[i].viewer, i);
        rulings[i] = (espy_ruling){.enters = holdings[i] <= ESPY_OUT_OF_CONTACT, .is_held = stays};
        entering |= espy_bit_if(!starts_in_contact, i);
        leaving |= espy_bit_if(starts_in_contact & !stays, i);
        with_outlines |= espy_bit_if(pairs[i].has_outlines, i);
    }

    espy_sweep sweeps[ESPY_MOST_SWEEPS];
    ESPY_EACH_BIT (i, entering | leaving) aim_sweep(&sweeps[i], &motions[i], (step_end)(leaving >> i & 1));
    find_contacts(sweeps, motions, entering | leaving, among_walls, with_outlines);

    uint64_t passing = 0;
    ESPY_EACH_BIT (i, entering) {
        rule_on_enter(&motions[i], sweeps[i].contact, &rulings[i]);
        passing |= espy_bit_if(rulings[i].enters & !rulings[i].is_held, i);
    }
    ESPY_EACH_BIT (i, passing) aim_sweep(&sweeps[i], &motions[i], AT_END);
    if (passing) find_contacts(sweeps, motions, passing, among_walls, with_outlines);
    ESPY_EACH_BIT (i, leaving | passing) rule_on_exit(&motions[i], sweeps[i].contact, &rulings[i]);
}

void espy_apply_rules_to_each(const espy_pair *pairs, const espy_holding *holdings, espy_ruling *rulings,
                              uint32_t count)
{
    ESPY_ASSERT(count <= ESPY_MOST_SWEEPS);
    pair_motion motions[ESPY_MOST_SWEEPS];
    for (uint32_t i = 0; i < count; i++) measure_motion(&motions[i], &pairs[i]);
    rule_on_motions(pairs, motions, holdings, rulings, count);
}

espy_ruling espy_apply_rules_between(const espy_pair *pair, const espy_relative_pose *poses, espy_holding holding)
{
    pair_motion motion = {.pair = pair, .poses = {poses[AT_START], poses[AT_END]}};
    espy_ruling ruling;
    rule_on_motions(pair, &motion, &holding, &ruling, 1);
    return ruling;
}

espy_ruling espy_apply_rules(const espy_pair *pair, espy_holding holding)
{
    espy_ruling ruling;
    espy_apply_rules_to_each(pair, &holding, &ruling, 1);
    return ruling;
}
