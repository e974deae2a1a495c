/* The lines of sight of some candidates, grouped by sensor. */
#ifndef WIDE_LINES_H
#define WIDE_LINES_H

#include "step/sides.wide.h"

enum { WIDE_LINE_ROOM = ESPY_MOST_CANDIDATES + WIDE_LANES };

typedef struct wide_sight_lines {
    const espy_step *step;
    const uint32_t *candidates;
    uint8_t *sights;
    /* Each unit's move, from its sensor's eye, and its espy_sight_reach. */
    float from_x[WIDE_LINE_ROOM], from_y[WIDE_LINE_ROOM], to_x[WIDE_LINE_ROOM], to_y[WIDE_LINE_ROOM];
    float reach[WIDE_LINE_ROOM];
    uint32_t ends[ESPY_BATCH + 1]; /* a member's lines start at its entry, and end at the next */
    espy_box boxes[ESPY_BATCH];    /* about each member's lines and bodies */
    uint64_t members;              /* that have any */
} wide_sight_lines;

ESPY_INLINE wide_offsets wide_line_at(const wide_sight_lines *lines, uint32_t line)
{
    return (wide_offsets){{wide_at(lines->from_x, line), wide_at(lines->from_y, line)},
                          {wide_at(lines->to_x, line), wide_at(lines->to_y, line)}};
}

ESPY_INLINE uint32_t wide_proxy_of_line(const wide_sight_lines *lines, uint32_t line)
{
    uint32_t candidate = lines->candidates[line];
    return espy_candidate_leaf(lines->step->broadphase.tree->leaves.at, candidate)
        ->proxy[espy_candidate_lane(candidate)];
}

/* A ghost is held by what its unit was seen over at the last step, which is not kept. */
ESPY_INLINE uint32_t wide_seen_over(const espy_units *units, uint32_t proxy)
{
    return proxy & ESPY_PROXY_GHOST ? units->low_layers : espy_units_seen_over(units, espy_proxy_slot(proxy));
}

/* Whose walls count for a sensor, as far as the filter goes. It leaves the walls of a unit that is ignored in doubt. */
typedef struct wide_viewer {
    uint32_t blocked_by;
    uint32_t carrier; /* the index of its handle */
    bool ignores_one;
} wide_viewer;

ESPY_INLINE wide_viewer wide_viewer_of_member(const espy_search *search, uint32_t member)
{
    const espy_kind *kind = espy_kind_of_member(search->step, &search->batch, member);
    uint32_t carrier = espy_slots_index(&search->step->units->slots, espy_proxy_slot(search->batch.carrier[member]));
    return (wide_viewer){kind->blocked_by, carrier, kind->settings.ignores_one};
}

/* Of a vector of edges, those that a line's unit owns or is seen over. */
ESPY_INLINE uint32_t wide_lanes_waived(const wide_sight_lines *lines, uint32_t line, uint32_t blocked_by,
                                       wide_words owners, wide_words layers)
{
    const espy_units *units = lines->step->units;
    uint32_t proxy = wide_proxy_of_line(lines, line);
    return wide_bits(wide_either(wide_is(owners, espy_slots_index(&units->slots, espy_proxy_slot(proxy))),
                                 wide_lacks(layers, espy_layers_that_hide(blocked_by, wide_seen_over(units, proxy)))));
}

/* Sorts the candidates by member, gives each its line, and returns the box about them all. */
static espy_box wide_list_lines(wide_sight_lines *lines, const espy_search *search, uint32_t *candidates,
                                uint32_t count)
{
    const espy_batch *batch = &search->batch;
    const espy_unit_leaf *leaves = search->step->broadphase.tree->leaves.at;
    uint32_t unsorted[ESPY_MOST_CANDIDATES];
    uint32_t counts[ESPY_BATCH] = {0};
    float reach_scales[ESPY_BATCH];
    lines->step = search->step;
    lines->candidates = candidates;
    lines->members = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsorted[i] = candidates[i];
        counts[espy_candidate_member(candidates[i])]++;
        lines->members |= (uint64_t)1 << espy_candidate_member(candidates[i]);
    }
    uint32_t start = 0;
    lines->ends[0] = 0;
    for (uint32_t member = 0; member < batch->count; member++) {
        lines->ends[member + 1] = start;
        start += counts[member];
    }
    ESPY_EACH_BIT (member, lines->members) {
        espy_path eye = espy_batch_move(batch, member);
        lines->boxes[member] = espy_box_around(eye.from, eye.to);
        reach_scales[member] = espy_reach_scale(espy_kind_of_member(search->step, &search->batch, member));
    }

    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = espy_candidate_member(unsorted[i]);
        const espy_unit_leaf *leaf = espy_candidate_leaf(leaves, unsorted[i]);
        espy_path eye = espy_batch_move(batch, member);
        espy_path move = espy_leaf_move(leaf, espy_candidate_lane(unsorted[i]));
        uint32_t line = lines->ends[member + 1]++;
        candidates[line] = unsorted[i];
        lines->from_x[line] = move.from.x - eye.from.x;
        lines->from_y[line] = move.from.y - eye.from.y;
        lines->to_x[line] = move.to.x - eye.to.x;
        lines->to_y[line] = move.to.y - eye.to.y;
        espy_box box = espy_box_around(move.from, move.to);
        lines->reach[line] = 0;
        if (reach_scales[member] > 0) {
            float reach =
                espy_sight_reach(reach_scales[member], espy_leaf_reach(leaf, espy_candidate_lane(unsorted[i])), box);
            lines->reach[line] = reach;
            box = espy_box_grown(box, (espy_vec2){reach, reach});
        }
        lines->boxes[member] = espy_box_union(lines->boxes[member], box);
    }
    /* The last vector's spare lanes are read, and must not be subnormal. */
    float *columns[] = {lines->from_x, lines->from_y, lines->to_x, lines->to_y, lines->reach};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) wide_store(columns[i] + count, wide_zero());

    espy_box all = ESPY_NO_BOX;
    ESPY_EACH_BIT (member, lines->members) all = espy_box_union(all, lines->boxes[member]);
    return all;
}

#endif
