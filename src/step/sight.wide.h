/* The filter's test of lines of sight. In floats, it finds the units that an edge surely hides for the whole step, and
 * those that every edge surely misses for the whole step. The rest are doubtful, and the judge follows them exactly.
 * sides.wide.h has the test. This file brings lines and still edges together, in one of three ways:
 *
 *     few leaves of walls are near all the lines    they are listed once, and each sensor picks out its own edges
 *     more are                                      each line walks the tree
 *     the sensor has a depth map                    that settles most lines, and the rest walk the tree */
#ifndef WIDE_SIGHT_H
#define WIDE_SIGHT_H

#include "step/attached.wide.h"
#include "step/batch.wide.h"
#include "step/depths.wide.h"

enum { WIDE_MOST_WALL_LEAVES = 64, WIDE_MOST_LEAVES_OF_SENSOR = 12, WIDE_MOST_EDGES = 32 };

typedef struct wide_sight_test {
    const espy_search *search;
    wide_sight_lines lines;
    uint32_t leaf_count;
    const espy_leaf *leaves[WIDE_MOST_WALL_LEAVES];
    espy_vec_column leaf_min, leaf_max;
} wide_sight_test;

_Static_assert((int)WIDE_MOST_WALL_LEAVES <= (int)ESPY_BATCH, "the leaves' boxes are kept in a batch's columns");

/* Some of one sensor's lines. */
typedef struct wide_line_run {
    wide_sight_lines *lines;
    uint32_t first, end;
    espy_path eye;
    float size; /* of the box about them */
    wide_viewer viewer;
} wide_line_run;

typedef struct wide_edges {
    wide_vec first, second;
    wide_words owners, layers;
} wide_edges;

/* Tests the lines against some lanes of a vector of edges. */
ESPY_INLINE void wide_test_edges(const wide_line_run *run, wide_edges edges, uint32_t lanes)
{
    wide_sight_lines *lines = run->lines;
    uint32_t unowned = wide_bits(wide_is(edges.owners, ESPY_NONE));
    uint32_t hiding = run->viewer.ignores_one ? unowned : WIDE_ALL_LANES;
    uint32_t high = espy_layers_that_hide(run->viewer.blocked_by, lines->step->units->low_layers);
    lanes &= ~wide_bits(wide_is(edges.owners, run->viewer.carrier));
    bool may_be_waived = lanes & (~unowned | wide_bits(wide_lacks(edges.layers, high)));

    wide_offsets eye = {wide_vec_all(run->eye.from), wide_vec_all(run->eye.to)};
    wide_offsets first = {wide_between(eye.from, edges.first), wide_between(eye.to, edges.first)};
    wide_offsets second = {wide_between(eye.from, edges.second), wide_between(eye.to, edges.second)};
    wide_float eye_at_start = wide_cross(first.from, second.from);
    wide_float eye_at_end = wide_cross(first.to, second.to);
    wide_edge_sizes sizes = wide_sizes_of_edges(first, second, run->size);
    wide_sides sides = {.eye = wide_interval_of(eye_at_start, eye_at_end)};

    for (uint32_t i = run->first; i < run->end; i++) {
        wide_offsets line = wide_line_at(lines, i);
        wide_side first_side = wide_side_of(line, first);
        wide_side second_side = wide_side_of(line, second);
        sides.first = first_side.throughout;
        sides.second = second_side.throughout;
        /* The triangle of the unit and the edge is made of the three that share the eye. */
        sides.unit = wide_interval_of(wide_sub(wide_add(eye_at_start, first_side.at_start), second_side.at_start),
                                      wide_sub(wide_add(eye_at_end, first_side.at_end), second_side.at_end));
        uint32_t counted = lanes;
        if (may_be_waived) counted &= ~wide_lanes_waived(lines, i, run->viewer.blocked_by, edges.owners, edges.layers);
        lines->sights[i] |= wide_sight_past_edges(&sides, &sizes, lines->reach[i], counted, counted & hiding);
    }
}

static bool wide_test_wall_leaf(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    const wide_line_run *run = context;
    WIDE_EACH (part, ESPY_WIDTH) {
        uint32_t wanted = lanes >> part & WIDE_ALL_LANES;
        wide_edges edges = {wide_vec_load(leaf->from_x + part, leaf->from_y + part),
                            wide_vec_load(leaf->to_x + part, leaf->to_y + part), wide_load(leaf->owner + part),
                            wide_load(leaf->layers + part)};
        if (wanted) wide_test_edges(run, edges, wanted);
    }
    return !(run->lines->sights[run->first] & ESPY_SIGHT_HIDDEN);
}

static void wide_walk_line(const wide_sight_test *test, wide_line_run run, uint32_t line)
{
    const wide_sight_lines *lines = run.lines;
    espy_dvec from = {lines->from_x[line], lines->from_y[line]};
    espy_dvec to = {lines->to_x[line], lines->to_y[line]};
    espy_dvec eye_move = espy_between(run.eye.from, run.eye.to);
    double travel = espy_length(eye_move) + espy_length(espy_sub(to, from)) + WIDE_PAD * run.size;
    espy_dvec eye = espy_widen(run.eye.to);
    espy_probe probe = espy_probe_along(eye, espy_add(eye, to), travel + lines->reach[line]);
    run.first = line;
    run.end = line + 1;
    wide_find_edges(&test->search->step->walls->tree, &probe, run.viewer.blocked_by, wide_test_wall_leaf, &run);
}

static void wide_test_by_depths(const wide_sight_test *test, const wide_line_run *run)
{
    const espy_depth_map *map = test->search->depths;
    wide_sight_lines *lines = run->lines;
    for (uint32_t first = run->first; first < run->end; first += WIDE_LANES) {
        wide_vec from = wide_vec_load(lines->from_x + first, lines->from_y + first);
        wide_vec to = wide_vec_load(lines->to_x + first, lines->to_y + first);
        wide_float width = wide_rough_length(wide_between(from, to));
        wide_spans spans;
        wide_store_spans(&spans, 0,
                         wide_places_of_bodies(wide_vec_add(from, to), width, wide_load(lines->reach + first)));
        for (uint32_t lane = 0; lane < espy_least(run->end - first, WIDE_LANES); lane++) {
            uint32_t line = first + lane;
            bool is_mapped =
                !map->has_low_walls ||
                !(wide_seen_over(lines->step->units, wide_proxy_of_line(lines, line)) & run->viewer.blocked_by);
            if (is_mapped && wide_is_hidden(map, &spans, lane))
                lines->sights[line] = ESPY_SIGHT_HIDDEN;
            else if (!is_mapped || !wide_is_clear(map, &spans, lane))
                wide_walk_line(test, *run, line);
        }
    }
}

/* One sensor's edges, waiting to be tested. */
typedef struct wide_edge_list {
    uint32_t count;
    float first_x[WIDE_MOST_EDGES], first_y[WIDE_MOST_EDGES], second_x[WIDE_MOST_EDGES], second_y[WIDE_MOST_EDGES];
    uint32_t owners[WIDE_MOST_EDGES], layers[WIDE_MOST_EDGES];
} wide_edge_list;

static void wide_test_edge_list(const wide_line_run *run, wide_edge_list *edges)
{
    WIDE_EACH (first, edges->count) {
        uint32_t lanes = (1U << espy_least(edges->count - first, WIDE_LANES)) - 1;
        wide_edges some = {wide_vec_load(edges->first_x + first, edges->first_y + first),
                           wide_vec_load(edges->second_x + first, edges->second_y + first),
                           wide_load(edges->owners + first), wide_load(edges->layers + first)};
        wide_test_edges(run, some, lanes);
    }
    edges->count = 0;
}

ESPY_INLINE void wide_list_edges(wide_edge_list *edges, const espy_leaf *leaf, uint32_t lanes)
{
    uint32_t first = edges->count;
    wide_append(edges->first_x, first, leaf->from_x, ESPY_WIDTH, lanes);
    wide_append(edges->first_y, first, leaf->from_y, ESPY_WIDTH, lanes);
    wide_append(edges->second_x, first, leaf->to_x, ESPY_WIDTH, lanes);
    wide_append(edges->second_y, first, leaf->to_y, ESPY_WIDTH, lanes);
    wide_append(edges->layers, first, leaf->layers, ESPY_WIDTH, lanes);
    edges->count = wide_append(edges->owners, first, leaf->owner, ESPY_WIDTH, lanes);
}

/* Returns false, having done nothing, if the sensor's lines meet too many of the listed leaves. */
static bool wide_test_listed_leaves(const wide_sight_test *test, const wide_line_run *run, espy_box about_lines,
                                    wide_edge_list *edges)
{
    wide_box box = wide_box_all(about_lines);
    uint64_t leaves = 0;
    WIDE_EACH (first, test->leaf_count)
        leaves |= wide_set(wide_boxes_meet(box, (wide_box){wide_column_load(&test->leaf_min, first),
                                                           wide_column_load(&test->leaf_max, first)}),
                           first);
    if (test->leaf_count) leaves &= UINT64_MAX >> (64 - test->leaf_count);
    if (espy_count_bits(leaves) > WIDE_MOST_LEAVES_OF_SENSOR) return false;
    while (leaves) {
        const espy_leaf *leaf = test->leaves[espy_pop_bit(&leaves)];
        uint32_t lanes = 0;
        WIDE_EACH (part, ESPY_WIDTH) {
            wide_mask unwanted = wide_lacks(wide_load(leaf->layers + part), run->viewer.blocked_by);
            lanes |=
                (uint32_t)wide_set(wide_but_not(wide_boxes_meet(box, wide_edge_boxes(leaf, part)), unwanted), part);
        }
        wide_list_edges(edges, leaf, lanes);
        if (edges->count > WIDE_MOST_EDGES - 2 * ESPY_WIDTH) wide_test_edge_list(run, edges);
    }
    wide_test_edge_list(run, edges);
    return true;
}

static bool wide_list_wall_leaf(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    wide_sight_test *test = context;
    if (test->leaf_count == WIDE_MOST_WALL_LEAVES) return false;
    wide_box all = wide_no_box();
    WIDE_EACH (part, ESPY_WIDTH)
        all = wide_box_union(all, wide_box_unless(wide_not_in(lanes, part), wide_edge_boxes(leaf, part)));
    espy_box box = wide_box_of_lanes(all);
    uint32_t index = test->leaf_count++;
    test->leaves[index] = leaf;
    test->leaf_min.x[index] = box.min.x;
    test->leaf_min.y[index] = box.min.y;
    test->leaf_max.x[index] = box.max.x;
    test->leaf_max.y[index] = box.max.y;
    return true;
}

static void wide_test_still_walls(wide_sight_test *test, const espy_probe *probe)
{
    const espy_search *search = test->search;
    wide_sight_lines *lines = &test->lines;
    test->leaf_count = 0;
    bool is_listed = !search->depths &&
                     wide_find_edges(&search->step->walls->tree, probe, ESPY_ALL_LAYERS, wide_list_wall_leaf, test);
    wide_edge_list edges = {0};
    ESPY_EACH_BIT (member, lines->members) {
        wide_line_run run = {lines,
                             lines->ends[member],
                             lines->ends[member + 1],
                             espy_batch_move(&search->batch, member),
                             espy_box_size(lines->boxes[member]),
                             wide_viewer_of_member(search, member)};
        if (search->depths)
            wide_test_by_depths(test, &run);
        else if (!is_listed || !wide_test_listed_leaves(test, &run, lines->boxes[member], &edges))
            for (uint32_t line = run.first; line < run.end; line++) wide_walk_line(test, run, line);
    }
}

static void wide_test_sight(const espy_search *search, uint32_t *candidates, uint8_t *sights, uint32_t count)
{
    wide_sight_test test; /* too large to clear */
    test.search = search;
    test.lines.sights = memset(sights, ESPY_SIGHT_CLEAR, count);
    espy_probe probe = {.box = wide_list_lines(&test.lines, search, candidates, count)};
    if (search->step->walls->tree.count) wide_test_still_walls(&test, &probe);
    if (search->step->walls->attached.tree.count) wide_test_attached(search, &probe, &test.lines);
}

#endif
