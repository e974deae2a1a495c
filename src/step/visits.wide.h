/* Visits of a batch's sensors to leaves. A visit tests one sensor against one leaf. Most find nothing for the judge,
 * and those that do are listed with no branch, to be turned into candidates afterward. */
#ifndef WIDE_VISITS_H
#define WIDE_VISITS_H

#include "step/pairs.wide.h"

enum { WIDE_MOST_FINDINGS = 256 };

/* The test is too long to unroll more than twice. */
#if WIDE_LANES >= 8
#define WIDE_EACH_TESTED_PART(part) WIDE_EACH_PART (part)
#else
#define WIDE_EACH_TESTED_PART(part) WIDE_EACH (part, ESPY_FANOUT)
#endif

/* A visit that left some lanes open. */
typedef struct wide_finding {
    uint32_t candidate; /* for the leaf's first lane */
    uint16_t open, steady;
} wide_finding;

typedef struct wide_filter {
    wide_keys best[ESPY_BATCH];     /* each sensor's least keys so far, by lane */
    uint32_t droppable[ESPY_BATCH]; /* the steady lanes that it may drop: all, or none if it is walled */
    espy_search *search;
    const espy_broadphase *tree;
    uint32_t finding_count;
    wide_finding findings[WIDE_MOST_FINDINGS];
} wide_filter;

/* Appends a finding's candidates, and returns the new count. */
ESPY_INLINE uint32_t wide_list_candidates(uint32_t *candidates, uint32_t count, wide_finding finding, bool marks_steady)
{
    WIDE_EACH_PART (part) {
        uint32_t lanes = (uint32_t)finding.open >> part & WIDE_ALL_LANES;
        wide_words all = wide_or(wide_all_words(finding.candidate), wide_load(espy_lane_candidates + part));
        if (marks_steady)
            all = wide_select(wide_not_in(finding.steady, part), all,
                              wide_or(all, wide_all_words(ESPY_CANDIDATE_STEADY)));
        wide_pack(candidates + count, all, lanes);
        count += wide_count(lanes);
    }
    return count;
}

/* The lines of a long move sweep over too many walls to be worth testing in lanes. */
static void wide_hand_over_findings(wide_filter *filter, bool are_long_moves)
{
    espy_search *search = filter->search;
    uint64_t walled = are_long_moves ? 0 : search->batch.walled & ~search->batch.fast;
    uint32_t direct[ESPY_MOST_CANDIDATES];
    uint32_t among_walls[ESPY_MOST_CANDIDATES];
    for (uint32_t done = 0; done < filter->finding_count && !search->task->is_out_of_room;) {
        uint32_t direct_count = 0;
        uint32_t walled_count = 0;
        for (; done < filter->finding_count && direct_count + walled_count + 2 * ESPY_FANOUT <= ESPY_MOST_CANDIDATES;
             done++) {
            wide_finding finding = filter->findings[done];
            if (espy_is_member(walled, espy_candidate_member(finding.candidate)))
                walled_count = wide_list_candidates(among_walls, walled_count, finding, true);
            else
                direct_count = wide_list_candidates(direct, direct_count, finding, false);
        }
        if (direct_count) espy_judge_candidates(search, direct, direct_count);
        if (walled_count) espy_judge_among_walls(search, among_walls, walled_count);
    }
    filter->finding_count = 0;
}

ESPY_INLINE void wide_visit_as(wide_filter *filter, uint32_t leaf, uint64_t members, uint32_t lanes, int form)
{
    if (!members) return;
    const espy_batch *batch = &filter->search->batch;
    wide_units units[ESPY_FANOUT / WIDE_LANES];
    WIDE_EACH_PART (part) units[part / WIDE_LANES] = wide_load_units(&filter->tree->leaves.at[leaf], part, form);
    wide_finding *finding = filter->findings + filter->finding_count;
    do {
        uint32_t member = espy_pop_bit(&members);
        wide_keys best = filter->best[member];
        uint32_t near_lanes = 0;
        uint32_t steady_lanes = 0;
        WIDE_EACH_TESTED_PART (part) {
            wide_pair_lanes pairs = wide_test_pairs(batch, member, &units[part / WIDE_LANES], &best, form);
            near_lanes |= wide_bits(pairs.is_near) << part;
            steady_lanes |= wide_bits(pairs.is_steady) << part;
        }
        filter->best[member] = best;
        uint32_t open = near_lanes & lanes & ~(steady_lanes & filter->droppable[member]);
        finding->candidate = espy_candidate_of(leaf * ESPY_FANOUT, member);
        finding->open = (uint16_t)open;
        finding->steady = (uint16_t)steady_lanes;
        finding += open != 0;
    } while (members);
    filter->finding_count = (uint32_t)(finding - filter->findings);
}

/* Tests some sensors against a leaf. Only the given lanes can become candidates. */
static void wide_visit_leaf(wide_filter *filter, uint32_t leaf, uint64_t members, uint32_t lanes)
{
    const espy_batch *batch = &filter->search->batch;
    filter->search->task->visits += espy_count_bits(members);
    uint64_t nearest = members & batch->by_distance & ~batch->extras;
    wide_visit_as(filter, leaf, nearest & ~batch->cones, lanes, 0);
    wide_visit_as(filter, leaf, nearest & batch->cones, lanes, WIDE_CONES);
    if (nearest == members) return;
    uint64_t others = members & ~nearest & ~batch->extras;
    wide_visit_as(filter, leaf, others & ~batch->cones, lanes, WIDE_ANY_RANKING);
    wide_visit_as(filter, leaf, others & batch->cones, lanes, WIDE_ANY_RANKING | WIDE_CONES);
    wide_visit_as(filter, leaf, members & batch->extras & ~batch->cones, lanes, WIDE_EXTRAS);
    wide_visit_as(filter, leaf, members & batch->extras & batch->cones, lanes, WIDE_EXTRAS | WIDE_CONES);
}

ESPY_INLINE void wide_make_room_for_visits(wide_filter *filter, bool are_long_moves)
{
    if (filter->finding_count + ESPY_BATCH > WIDE_MOST_FINDINGS) wide_hand_over_findings(filter, are_long_moves);
}

#endif
