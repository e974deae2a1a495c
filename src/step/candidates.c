/* The judge's first look at the filter's candidates. It settles the commonest kinds in flat loops with few branches,
 * since whether a pair enters or leaves is a coin toss, and passes the rest to judge.c. Test builds check these short
 * cuts against a step that takes none. */
#include "step/judge.h"

#include "geometry/span.h"

_Static_assert(ESPY_OUTCOME_LEFT == ESPY_OUTCOME_ENTER + 1, "a kind is made by adding a flag");
_Static_assert((int)ESPY_MOST_PENDING >= (int)ESPY_MOST_CANDIDATES,
               "a short cut gives each candidate one outcome at most");

static espy_outcome *room_for_outcomes(espy_search *search, uint32_t count)
{
    if (search->pending_count + count > ESPY_MOST_PENDING) espy_flush_outcomes(search);
    return search->pending + search->pending_count;
}

static void judge_in_full(espy_search *search, const uint32_t *candidates, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        espy_judge_candidate(search, candidates[i], espy_sight_of_member(search, espy_candidate_member(candidates[i])));
}

/* A steady pair of which one side is new enters at time 0. The ghost of a unit that has gone was held, unless the
 * sensor is new, and exits then. The filter has ranked them all. */
void espy_judge_steady(espy_search *search, uint32_t *candidates, uint32_t count)
{
    const espy_batch *batch = &search->batch;
    const espy_unit_leaf *leaves = search->step->broadphase.tree->leaves.at;
    espy_outcome *outcome = room_for_outcomes(search, count);
    uint32_t others = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = espy_candidate_member(candidates[i]);
        uint32_t proxy = espy_candidate_leaf(leaves, candidates[i])->proxy[espy_candidate_lane(candidates[i])];
        if (!espy_is_member(search->simple, member) ||
            proxy & ESPY_PROXY_FLAGS & ~(ESPY_PROXY_GHOST | ESPY_PROXY_NEW | ESPY_PROXY_REMOVED)) {
            candidates[others++] = candidates[i];
            continue;
        }
        uint32_t is_ghost = (proxy & ESPY_PROXY_GHOST) != 0;
        uint32_t exit = proxy & ESPY_PROXY_REMOVED ? ESPY_OUTCOME_REMOVED : ESPY_OUTCOME_DISABLED;
        outcome->key =
            espy_outcome_key(0, espy_proxy_slot(proxy), ESPY_OUTCOME_ENTER + is_ghost * (exit - ESPY_OUTCOME_ENTER));
        outcome->sensor = batch->sensor[member];
        outcome += !(is_ghost & espy_is_member(batch->changed, member));
    }
    search->pending_count = (uint32_t)(outcome - search->pending);
    judge_in_full(search, candidates, others);
}

static double beyond_cone(const espy_edge_columns *edges, uint32_t member, espy_dvec offset)
{
    espy_dvec beyond = espy_beyond_edges(edges, member, offset);
    return espy_max(beyond.x, beyond.y);
}

/* For a path that meets the rim. */
ESPY_INLINE bool stays_between_edges(const espy_batch *batch, uint32_t member, espy_dvec from, espy_dvec to, double rim)
{
    ESPY_ASSERT(!espy_is_member(batch->polygons, member)); /* whose edges may not have been loaded */
    double beyond =
        espy_max(beyond_cone(&batch->shape.at_start, member, from), beyond_cone(&batch->shape.at_end, member, to));
    return beyond < -espy_batch_bow(batch, member, espy_sub(to, from), rim);
}

/* A pair of a plain range or cone and a disc, neither of which has changed, that only crosses the rim, and once. */
typedef struct rim_crossing {
    espy_dvec offsets[2]; /* on the ground, at the two ends */
    double rim;
    uint32_t candidate;
    uint32_t leaves; /* 1 if it starts inside, and 0 if it ends there */
} rim_crossing;

/* Returns false for a pair that is not one. */
ESPY_INLINE bool load_crossing(const espy_search *search, const espy_unit_leaf *leaves, uint32_t candidate,
                               rim_crossing *crossing)
{
    const espy_batch *batch = &search->batch;
    const espy_unit_leaf *leaf = espy_candidate_leaf(leaves, candidate);
    uint32_t lane = espy_candidate_lane(candidate);
    uint32_t member = espy_candidate_member(candidate);
    const espy_sector *sector = &espy_kind_of_member(search->step, batch, member)->sector;
    espy_path eye = espy_batch_move(batch, member);
    espy_path move = espy_leaf_move(leaf, lane);
    espy_dvec from = espy_ground_offset(eye.from, move.from, sector->y_scale);
    espy_dvec to = espy_ground_offset(eye.to, move.to, sector->y_scale);
    double rim = sector->range + espy_sector_reach(sector, leaf->radius[lane]);
    bool starts_inside = espy_dot(from, from) <= rim * rim;
    bool ends_inside = espy_dot(to, to) <= rim * rim;
    *crossing = (rim_crossing){{from, to}, rim, candidate, starts_inside};

    bool crosses = (starts_inside != ends_inside) & !(leaf->proxy[lane] & ESPY_PROXY_FLAGS);
    if (!espy_is_member(batch->cones, member)) return crosses;
    bool misses_edges = stays_between_edges(batch, member, from, to, rim);
    return crosses & misses_edges;
}

/* Searches from the end that is outside, as rules.c does. Returns false if rounding leaves no time between the ends. */
ESPY_INLINE bool time_crossing(espy_search *search, const espy_unit_leaf *leaves, const rim_crossing *crossing,
                               espy_outcome *outcome)
{
    const espy_unit_leaf *leaf = espy_candidate_leaf(leaves, crossing->candidate);
    uint32_t lane = espy_candidate_lane(crossing->candidate);
    uint32_t member = espy_candidate_member(crossing->candidate);
    espy_time_span inside =
        espy_span_in_disc(crossing->offsets[crossing->leaves], crossing->offsets[!crossing->leaves], crossing->rim);
    if (espy_span_is_empty(inside) | (inside.begin == 0)) return false;
    outcome->key = espy_outcome_key(fabs((int)crossing->leaves - inside.begin), espy_proxy_slot(leaf->proxy[lane]),
                                    ESPY_OUTCOME_ENTER + crossing->leaves);
    outcome->sensor = search->batch.sensor[member];
    double keys[2] = {espy_rank_key_of(search, member, leaf->proxy[lane], espy_leaf_move(leaf, lane).to),
                      espy_key(ESPY_KEY_LAST, 0)};
    espy_offer_target(search, member, keys[crossing->leaves]);
    return true;
}

/* Two passes keep each chain of latency short enough for the processor to overlap many. */
void espy_judge_unsteady(espy_search *search, uint32_t *candidates, uint32_t count)
{
    enum { AT_ONCE = 64 };
    const espy_unit_leaf *leaves = search->step->broadphase.tree->leaves.at;
    uint64_t plain = search->simple & ~(search->batch.changed | search->batch.polygons);
    if (plain && search->step->units->any_outlined) count = espy_judge_outlined(search, plain, candidates, count);
    espy_outcome *outcome = room_for_outcomes(search, count);
    uint32_t others = plain ? 0 : count;
    for (uint32_t done = others; done < count;) {
        rim_crossing crossings[AT_ONCE];
        rim_crossing *last = crossings;
        for (uint32_t end = espy_least(done + AT_ONCE, count); done < end; done++) {
            uint32_t candidate = candidates[done];
            bool is_crossing = espy_is_member(plain, espy_candidate_member(candidate)) &&
                               load_crossing(search, leaves, candidate, last);
            candidates[others] = candidate;
            others += !is_crossing;
            last += is_crossing;
        }
        for (const rim_crossing *crossing = crossings; crossing < last; crossing++) {
            if (time_crossing(search, leaves, crossing, outcome))
                outcome++;
            else
                candidates[others++] = crossing->candidate;
        }
    }
    search->pending_count = (uint32_t)(outcome - search->pending);
    judge_in_full(search, candidates, others);
}

static bool is_surely_inside(const espy_batch *batch, uint32_t member, const espy_edge_columns *edges, espy_dvec offset)
{
    double range = batch->shape.range[member];
    if (espy_dot(offset, offset) >= range * range) return false;
    if (!espy_is_member(batch->cones, member)) return true;
    return beyond_cone(edges, member, offset) < -ESPY_EDGE_ROUNDING * range;
}

/* Then a clear line to the centre is enough, whatever hides the rest. */
static bool has_centre_at_both_ends(const espy_batch *batch, uint32_t member, espy_path move)
{
    if (espy_is_member(batch->extras | batch->polygons, member)) return false;
    espy_path eye = espy_batch_move(batch, member);
    double y_scale = batch->y_scale[member];
    return is_surely_inside(batch, member, &batch->shape.at_start, espy_ground_offset(eye.from, move.from, y_scale)) &&
           is_surely_inside(batch, member, &batch->shape.at_end, espy_ground_offset(eye.to, move.to, y_scale));
}

static bool has_part_showing(const espy_search *search, const espy_unit_leaf *leaf, uint32_t candidate)
{
    const espy_batch *batch = &search->batch;
    uint32_t lane = espy_candidate_lane(candidate);
    uint32_t member = espy_candidate_member(candidate);
    if (espy_kind_of_member(search->step, batch, member)->settings.sight != ESPY_ANY_PART) return false;
    if (espy_is_member(batch->polygons, member) || leaf->extent[lane] > 0 || leaf->radius[lane] == 0) return false;
    espy_viewer viewer = espy_viewer_of_pair(search->step, batch->sensor[member], espy_proxy_slot(leaf->proxy[lane]));
    return search->step->kernels->surely_shows(search, candidate, &viewer);
}

/* For a steady pair, in which nothing has changed. */
static bool surely_shows(const espy_search *search, const espy_unit_leaf *leaf, uint32_t candidate, uint8_t sight)
{
    if (sight == ESPY_SIGHT_CLEAR) return true;
    espy_path move = espy_leaf_move(leaf, espy_candidate_lane(candidate));
    if (sight == ESPY_SIGHT_DOUBTFUL && has_centre_at_both_ends(&search->batch, espy_candidate_member(candidate), move))
        return true;
    return has_part_showing(search, leaf, candidate);
}

void espy_judge_among_walls(espy_search *search, uint32_t *candidates, uint32_t count)
{
    const espy_unit_leaf *leaves = search->step->broadphase.tree->leaves.at;
    uint8_t sights[ESPY_MOST_CANDIDATES];
    search->step->kernels->test_sight(search, candidates, sights, count);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        candidates[seen] = candidates[i];
        sights[seen] = sights[i];
        seen += !(sights[i] & ESPY_SIGHT_HIDDEN);
    }
    for (uint32_t i = 0; i < seen; i++) {
        const espy_unit_leaf *leaf = espy_candidate_leaf(leaves, candidates[i]);
        uint32_t lane = espy_candidate_lane(candidates[i]);
        uint32_t member = espy_candidate_member(candidates[i]);
        if (candidates[i] & ESPY_CANDIDATE_STEADY && surely_shows(search, leaf, candidates[i], sights[i])) {
            if (sights[i] != ESPY_SIGHT_CLEAR) espy_note_cover(search, member, espy_proxy_slot(leaf->proxy[lane]));
            /* With extras, a steady unit may be in the margin and not held. */
            uint32_t proxy =
                leaf->proxy[lane] | (espy_is_member(search->batch.extras, member) ? ESPY_PROXY_DOUBTFUL : 0);
            espy_offer_target(search, member, espy_rank_key_of(search, member, proxy, espy_leaf_move(leaf, lane).to));
        } else {
            espy_judge_candidate(search, candidates[i],
                                 sights[i] == ESPY_SIGHT_CLEAR ? ESPY_SURELY_CLEAR : ESPY_MAYBE_BLOCKED);
        }
    }
}
