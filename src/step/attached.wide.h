/* The filter's test of lines of sight against attached walls, as in sight.wide.h. Here the edges move too, so all four
 * signed areas are quadratic.
 *
 * The edges that are near any of the lines are taken a vector at a time, and offered to each sensor. */
#ifndef WIDE_ATTACHED_H
#define WIDE_ATTACHED_H

#include "index/probe.wide.h"
#include "step/lines.wide.h"

/* The paths of one end of each of some edges. */
typedef struct wide_end_columns {
    float from_x[WIDE_LANES], from_y[WIDE_LANES], to_x[WIDE_LANES], to_y[WIDE_LANES];
} wide_end_columns;

typedef struct wide_attached_test {
    const espy_search *search;
    wide_sight_lines *lines;
    uint32_t edge_count;
    wide_end_columns first, second;
    uint32_t layers[WIDE_LANES], owners[WIDE_LANES];
} wide_attached_test;

ESPY_INLINE wide_offsets wide_load_ends(const wide_end_columns *ends)
{
    return (wide_offsets){wide_vec_load(ends->from_x, ends->from_y), wide_vec_load(ends->to_x, ends->to_y)};
}

/* Tests all of a sensor's lines against some lanes of the edges. */
static void wide_test_attached_lanes(const wide_attached_test *test, uint32_t member, uint32_t lanes)
{
    wide_viewer viewer = wide_viewer_of_member(test->search, member);
    wide_words owners = wide_load(test->owners);
    wide_words layers = wide_load(test->layers);
    lanes &= ~wide_bits(wide_either(wide_lacks(layers, viewer.blocked_by), wide_is(owners, viewer.carrier)));
    if (!lanes) return;

    espy_path move = espy_batch_move(&test->search->batch, member);
    wide_offsets eye = {wide_vec_all(move.from), wide_vec_all(move.to)};
    wide_offsets first = wide_offsets_between(eye, wide_load_ends(&test->first));
    wide_offsets second = wide_offsets_between(eye, wide_load_ends(&test->second));
    wide_sight_lines *lines = test->lines;
    wide_edge_sizes sizes = wide_sizes_of_edges(first, second, espy_box_size(lines->boxes[member]));
    wide_sides sides = {.eye = wide_side_of(first, second).throughout};

    for (uint32_t i = lines->ends[member]; i < lines->ends[member + 1]; i++) {
        if (lines->sights[i] & ESPY_SIGHT_HIDDEN) continue;
        wide_offsets line = wide_line_at(lines, i);
        sides.first = wide_side_of(line, first).throughout;
        sides.second = wide_side_of(line, second).throughout;
        wide_float beside = wide_alike(wide_widened(sides.first, sizes.first, lines->reach[i]),
                                       wide_widened(sides.second, sizes.second, lines->reach[i]));
        uint32_t near = lanes & ~wide_bits(wide_greater(beside, sizes.pad));
        if (!near) continue;

        near &= ~wide_lanes_waived(lines, i, viewer.blocked_by, owners, layers);
        sides.unit = wide_side_of(wide_offsets_between(line, first), wide_offsets_between(line, second)).throughout;
        lines->sights[i] |= wide_sight_past_edges(&sides, &sizes, lines->reach[i], near, viewer.ignores_one ? 0 : near);
    }
}

static void wide_test_attached_edges(wide_attached_test *test)
{
    wide_offsets first = wide_load_ends(&test->first);
    wide_offsets second = wide_load_ends(&test->second);
    wide_box swept = wide_box_union(wide_box_around(first.from, first.to), wide_box_around(second.from, second.to));
    uint32_t present = (1U << test->edge_count) - 1;
    ESPY_EACH_BIT (member, test->lines->members) {
        uint32_t lanes = present & wide_bits(wide_boxes_meet(swept, wide_box_all(test->lines->boxes[member])));
        if (lanes) wide_test_attached_lanes(test, member, lanes);
    }
    test->edge_count = 0;
}

ESPY_INLINE void wide_put_end(wide_end_columns *ends, uint32_t lane, espy_vec2 from, espy_vec2 to)
{
    ends->from_x[lane] = from.x;
    ends->from_y[lane] = from.y;
    ends->to_x[lane] = to.x;
    ends->to_y[lane] = to.y;
}

static bool wide_list_attached_edges(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    wide_attached_test *test = context;
    const espy_step *step = test->search->step;
    ESPY_EACH_BIT (lane, lanes) {
        const espy_attached_edge *edge = &step->walls->attached.edges.at[leaf->index[lane]];
        wide_put_end(&test->first, test->edge_count, edge->start.from, edge->now.from);
        wide_put_end(&test->second, test->edge_count, edge->start.to, edge->now.to);
        test->layers[test->edge_count] = leaf->layers[lane];
        test->owners[test->edge_count] = leaf->owner[lane];
        if (++test->edge_count == WIDE_LANES) wide_test_attached_edges(test);
    }
    return true;
}

/* Adds what attached walls do to the sights. The probe covers every line, and there must be some attached edge. */
static void wide_test_attached(const espy_search *search, const espy_probe *probe, wide_sight_lines *lines)
{
    wide_attached_test test = {.search = search, .lines = lines};
    wide_find_edges(&search->step->walls->attached.tree, probe, ESPY_ALL_LAYERS, wide_list_attached_edges, &test);
    if (test.edge_count) wide_test_attached_edges(&test);
}

#endif
