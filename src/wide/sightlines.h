/* Sorts a batch's near pairs into those surely hidden all step, those surely clear all step, and the rest. */
#ifndef WIDE_SIGHTLINES_H
#define WIDE_SIGHTLINES_H

#include "wide/descend.h"

enum { WIDE_MAX_LINES = 512, WIDE_MAX_EDGES = 32 };

typedef struct wide_line {
    espy_path path; /* the unit's, from the sensor */
    uint32_t unit;
    uint32_t next; /* the same sensor's; WIDE_MAX_LINES ends the list */
    uint8_t index; /* the sensor's, in the batch */
    bool steady;
    bool whole;               /* this is the unit's real path, not a ghost's or the end of a streak */
    uint8_t hidden, doubtful; /* not 0 if an edge surely blocks it all step, and if one may at some time */
} wide_line;

typedef struct wide_sightlines {
    wide_nets nets; /* around each sensor's lines */
    const espy_world *world;
    const wide_batch *batch;

    uint32_t count;
    wide_line lines[WIDE_MAX_LINES];
    uint32_t first[WIDE_BATCH];
    uint32_t edge_counts[WIDE_BATCH];
    uint32_t edges[WIDE_BATCH][WIDE_MAX_EDGES]; /* indices, waiting to be tested */
} wide_sightlines;

static void wide_clear_lines(wide_sightlines *sight)
{
    const wide_batch *batch = sight->batch;
    sight->count = 0;
    sight->nets.min = batch->path_min, sight->nets.max = batch->path_max;

    memset(sight->edge_counts, 0, sizeof sight->edge_counts);
    for (uint32_t i = 0; i < WIDE_BATCH; i++) sight->first[i] = WIDE_MAX_LINES;
}

ESPY_INLINE void wide_set_line(wide_sightlines *sight, uint32_t number, uint32_t index, const espy_leaf *leaf,
                               uint32_t lane, bool steady)
{
    const wide_batch *batch = sight->batch;
    wide_nets *nets = &sight->nets;
    espy_path path = espy_leaf_path(leaf, lane);
    espy_box box = espy_box_around(path.from, path.to);
    nets->min.x[index] = espy_minf(nets->min.x[index], box.min.x),
    nets->min.y[index] = espy_minf(nets->min.y[index], box.min.y);
    nets->max.x[index] = espy_maxf(nets->max.x[index], box.max.x),
    nets->max.y[index] = espy_maxf(nets->max.y[index], box.max.y);

    wide_line *line = &sight->lines[number];
    line->path.from = (espy_vec2){path.from.x - batch->from.x[index], path.from.y - batch->from.y[index]};
    line->path.to = (espy_vec2){path.to.x - batch->to.x[index], path.to.y - batch->to.y[index]};
    line->unit = espy_body_slot(leaf->word[lane]), line->next = sight->first[index], line->index = (uint8_t)index;
    line->steady = steady, line->whole = !(leaf->word[lane] & (ESPY_BODY_GHOST | ESPY_BODY_STREAK));
    line->hidden = line->doubtful = 0;
    sight->first[index] = number;
}

/* The least and greatest that a signed area may be during the step. */
typedef struct wide_span {
    wide_float low, high;
} wide_span;

ESPY_INLINE wide_span wide_span_of(wide_float a, wide_float b) { return (wide_span){wide_min(a, b), wide_max(a, b)}; }

/* Above 0 if both keep one sign throughout: the same sign, or opposite ones. */
ESPY_INLINE wide_float wide_alike(wide_span a, wide_span b)
{
    return wide_max(wide_min(a.low, b.low), -wide_max(a.high, b.high));
}

ESPY_INLINE wide_float wide_opposed(wide_span a, wide_span b) { return wide_alike(a, (wide_span){-b.high, -b.low}); }

/* Edges from the sensor, at the two ends of the step. */
typedef struct wide_edges {
    wide_vec first[2], second[2];
    wide_mask is_unowned; /* whom an owned wall blocks is left to the judge */
} wide_edges;

ESPY_INLINE wide_edges wide_load_edges(const wide_sightlines *sight, uint32_t index, const uint32_t *ids)
{
    espy_path paths[WIDE_LANES];
    uint32_t owners[WIDE_LANES], lanes[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        espy_item item = espy_tree_item(&sight->world->walls.tree, ids[lane]);
        paths[lane] = item.path;
        owners[lane] = item.tag;
        lanes[lane] = lane;
    }
    wide_four ends = wide_gather(paths, sizeof *paths, lanes);
    wide_vec first = {ends.a, ends.b}, second = {ends.c, ends.d};
    wide_vec from = wide_column_all(&sight->batch->from, index), to = wide_column_all(&sight->batch->to, index);
    return (wide_edges){{wide_sub(first, from), wide_sub(first, to)},
                        {wide_sub(second, from), wide_sub(second, to)},
                        wide_load_words(owners) == wide_all_words(ESPY_NONE)};
}

/* Tests all of a sensor's lines against a vector of edges. The four signs are those of geometry/shadow.c. */
ESPY_INLINE void wide_test_lines(wide_sightlines *sight, uint32_t index, const wide_edges *edges)
{
    wide_float eye_from = wide_cross(edges->first[0], edges->second[0]),
               eye_to = wide_cross(edges->first[1], edges->second[1]);
    wide_span eye = wide_span_of(eye_from, eye_to);
    wide_float size = wide_max(wide_rough_length(edges->first[0]) + wide_rough_length(edges->second[0]),
                               wide_rough_length(edges->first[1]) + wide_rough_length(edges->second[1]));
    const wide_nets *nets = &sight->nets;
    float longest = nets->max.x[index] - nets->min.x[index] + (nets->max.y[index] - nets->min.y[index]);
    wide_float pad = 1e-6F * size * (size + longest) + 1e-30F;

    for (uint32_t next = sight->first[index]; next != WIDE_MAX_LINES;) {
        wide_line *line = &sight->lines[next];
        next = line->next;
        wide_vec from = wide_vec_all(line->path.from), to = wide_vec_all(line->path.to);
        wide_float sides[2][2];
        wide_span ends[2];
        for (int end = 0; end < 2; end++) {
            const wide_vec *point = end ? edges->second : edges->first;
            sides[end][0] = wide_cross(from, point[0]), sides[end][1] = wide_cross(to, point[1]);
            /* A quadratic keeps its sign if its two ends and this middle term agree. */
            wide_float middle = wide_cross(from, point[1]) + wide_cross(to, point[0]);
            ends[end] = wide_span_of(sides[end][0], sides[end][1]);
            ends[end] = (wide_span){wide_min(ends[end].low, middle), wide_max(ends[end].high, middle)};
        }
        wide_span target = wide_span_of(eye_from + sides[0][0] - sides[1][0], eye_to + sides[0][1] - sides[1][1]);

        wide_mask hides = wide_min(wide_opposed(eye, target), wide_opposed(ends[0], ends[1])) > pad;
        wide_mask misses = wide_max(wide_alike(eye, target), wide_alike(ends[0], ends[1])) > pad;
        line->hidden |= (uint8_t)wide_bits(edges->is_unowned & hides);
        line->doubtful |= (uint8_t)wide_bits(~misses);
    }
}

static void wide_test_waiting_edges(wide_sightlines *sight, uint32_t index)
{
    uint32_t *ids = sight->edges[index], count = sight->edge_counts[index];
    wide_store_words(ids + count, wide_all_words(ids[0]));
    for (uint32_t part = 0; part < count; part += WIDE_LANES) {
        wide_edges edges = wide_load_edges(sight, index, ids + part);
        wide_test_lines(sight, index, &edges);
    }
    sight->edge_counts[index] = 0;
}

static void wide_collect_edges(void *context, const espy_node *twig, uint64_t sensors)
{
    wide_sightlines *sight = context;
    const wide_nets *nets = &sight->nets;
    wide_visit_list list;
    size_t count = 0;
    wide_children children = wide_children_of(twig, 1, 0);
    while (sensors) {
        uint32_t index = espy_pop_bit(&sensors);
        count = wide_list_visits(&list, count, index, 0,
                                 wide_children_in_net(&children, wide_net_box(nets, index), nets->layers[index]));
    }
    for (size_t visit = 0; visit < count; visit++) {
        uint32_t index = list.sensor[visit], child = twig->child[list.leaf[visit]], lanes = 0;
        const espy_leaf *leaf = &sight->world->walls.tree.leaves.at[child];
        WIDE_EACH_PART (part) {
            wide_mask blocks =
                wide_layers_meet(wide_load_words(leaf->layers + part), wide_all_words(nets->layers[index]));
            lanes |= wide_bits(blocks & wide_boxes_meet(wide_item_boxes(leaf, part), wide_net_box(nets, index)))
                     << part;
        }
        wide_pack_lanes(sight->edges[index] + sight->edge_counts[index], leaf->word, lanes);
        sight->edge_counts[index] += espy_lanes_counted[lanes];
        if (sight->edge_counts[index] > WIDE_MAX_EDGES - 2 * ESPY_WIDTH) wide_test_waiting_edges(sight, index);
    }
}

/* Sets `hidden` and `doubtful` on every line. */
static void wide_test_sightlines(wide_sightlines *sight)
{
    uint64_t sensors = 0;
    WIDE_EACH_SENSOR_PART (part, sight->batch) {
        wide_mask has_lines = wide_load_words(sight->first + part) != WIDE_MAX_LINES,
                  layers = wide_load_words(sight->batch->blocked_by + part);
        wide_store_words(sight->nets.layers + part, wide_select_words(has_lines, layers, wide_all_words(0)));
        sensors |= wide_set(has_lines, part);
    }
    wide_close_nets(&sight->nets, sight->batch);
    wide_descend(&(wide_descent){&sight->world->walls.tree, sight->batch, &sight->nets, 0, wide_collect_edges, sight},
                 sensors);
    uint64_t waiting = 0;
    WIDE_EACH_SENSOR_PART (part, sight->batch)
        waiting |= wide_set(wide_load_words(sight->edge_counts + part) != 0, part);
    while (waiting) wide_test_waiting_edges(sight, espy_pop_bit(&waiting));
}

#endif
