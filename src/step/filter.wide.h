/* The filter: finds the pairs that may have an event in this step, and picks each sensor's target on the way.
 *
 * Sensors are taken in the order of their carriers' leaves, which keeps neighbours together, 64 to a batch. A batch
 * walks the tree (descend.wide.h), and each sensor visits the leaves that its box meets (visits.wide.h), which tests it
 * against 16 units (pairs.wide.h). A sensor that stands still among units that stand still visits none.
 *
 * Invariant: the filter may pass too much to the judge, never too little. It drops a pair only if that surely has no
 * event, so its rounding, its instruction set and the shape of the tree cannot change the events. */
#ifndef WIDE_FILTER_H
#define WIDE_FILTER_H

#include "step/legs.wide.h"

/* After this many edges, a search gives up and takes every sensor for one that is near. Attached edges cost more to
 * test, so among them it gives up that soon only on the sensors that sleep. */
enum { WIDE_NEAR_EDGES = 16, WIDE_NEAR_ATTACHED_EDGES = 256 };

/* Looks for the sensors that some walls are near. */
typedef struct wide_wall_search {
    const espy_batch *batch;
    const espy_attached *attached;
    espy_vec2 margin; /* by which a line of sight may stray from its sensor's box */
    uint64_t wanted, found;
    uint32_t edge_count;
    const espy_leaf *sample; /* of the still edges */
} wide_wall_search;

ESPY_INLINE espy_box wide_with_margin(const wide_wall_search *walls, espy_box box)
{
    /* The sums round to the nearest float, and a point of a body must be a few floats from a wall. */
    float blur = 4e-7F * espy_box_magnitude(box);
    return espy_box_grown(box, (espy_vec2){walls->margin.x + blur, walls->margin.y + blur});
}

static bool wide_note_wall_box(void *context, espy_box box)
{
    wide_wall_search *walls = context;
    walls->found |= walls->wanted & wide_members_meeting(walls->batch, wide_box_all(wide_with_margin(walls, box)));
    return walls->found != walls->wanted;
}

static bool wide_note_wall_edges(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    wide_wall_search *walls = context;
    walls->sample = leaf;
    while (lanes) {
        espy_edge edge = espy_leaf_blocker(leaf, espy_pop_bit(&lanes)).edge;
        if (walls->edge_count++ == WIDE_NEAR_EDGES) walls->found = walls->wanted;
        if (!wide_note_wall_box(walls, espy_box_of_edge(edge))) return false;
    }
    return true;
}

static bool wide_note_attached_edges(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    wide_wall_search *walls = context;
    ESPY_EACH_BIT (lane, lanes) {
        const espy_attached_edge *edge = &walls->attached->edges.at[leaf->index[lane]];
        if (walls->edge_count++ == WIDE_NEAR_EDGES) walls->found |= walls->wanted & ~walls->batch->active;
        if (walls->edge_count == WIDE_NEAR_ATTACHED_EDGES) walls->found = walls->wanted;
        if (!wide_note_wall_box(walls, espy_swept_box(edge->start, edge->now))) return false;
    }
    return true;
}

/* Adds the sensors that are near some of these boxes to a set. */
static void wide_add_members_near(wide_wall_search *walls, const espy_wall_changes *boxes, espy_box bounds,
                                  uint64_t *members)
{
    walls->found = *members & walls->wanted;
    if (walls->found != walls->wanted && boxes->count) espy_changes_visit(boxes, bounds, wide_note_wall_box, walls);
    *members |= walls->found;
}

/* A line of sight matters only while its unit touches the shape, so it ends within a radius of the sensor's box, or two
 * for exposure. That box is off by the flow. A wall that moves wakes the sensors that it is near, as a unit does, and
 * one that has come or gone is a change at time 0 for them. */
static wide_wall_search wide_find_walls(espy_batch *batch, const espy_step *step)
{
    const espy_broadphase *tree = step->broadphase.tree;
    float radius = tree->largest_radius * (step->notes_cover ? 2.0F : 1.0F) * (1 + WIDE_PAD);
    espy_vec2 margin = {radius + fabsf(tree->grouping.flow.x) * (1 + WIDE_PAD),
                        radius * batch->tallest + fabsf(tree->grouping.flow.y) * (1 + WIDE_PAD)};
    wide_wall_search walls = {batch, &step->walls->attached, margin, batch->blockable, 0, 0, NULL};
    espy_probe probe = {.box = wide_with_margin(&walls, batch->box)};
    if (walls.wanted && step->walls->tree.count)
        step->find_edges(&step->walls->tree, &probe, ESPY_ALL_LAYERS, wide_note_wall_edges, &walls);
    batch->walled = walls.found;
    wide_add_members_near(&walls, &walls.attached->sweeps, probe.box, &batch->active);
    wide_add_members_near(&walls, &step->walls->changes, probe.box, &batch->changed);
    return walls;
}

/* Comes once the batch knows which of its sensors are awake. */
static void wide_find_attached_walls(espy_batch *batch, const espy_step *step, wide_wall_search *walls)
{
    walls->found = batch->walled;
    if (walls->found == walls->wanted || !walls->attached->tree.count) return;
    espy_probe probe = {.box = wide_with_margin(walls, batch->box)};
    step->find_edges(&walls->attached->tree, &probe, ESPY_ALL_LAYERS, wide_note_attached_edges, walls);
    batch->walled = walls->found;
}

static espy_box wide_box_of_member(const espy_batch *batch, uint32_t member)
{
    return (espy_box){espy_column_at(&batch->min, member), espy_column_at(&batch->max, member)};
}

/* The sensors for which a depth map should pay: their boxes are many leaves wide, of walls and of units. */
static uint64_t wide_long_views(const wide_filter *filter, const wide_wall_search *walls)
{
    enum { WALL_LEAVES = 5, UNIT_LEAVES = 3 };
    const espy_batch *batch = &filter->search->batch;
    if (!walls->sample) return 0;
    espy_box sample = ESPY_NO_BOX;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_blocker blocker = espy_leaf_blocker(walls->sample, lane);
        if (blocker.layers) sample = espy_box_union(sample, espy_box_of_edge(blocker.edge));
    }
    float least_size = espy_maxf(WALL_LEAVES * espy_box_size(sample), UNIT_LEAVES * filter->tree->leaf_size);
    uint64_t members = 0;
    WIDE_EACH_MEMBER (first, batch) {
        wide_box boxes = wide_member_boxes(batch, first);
        members |=
            wide_set(wide_greater(wide_rough_length(wide_between(boxes.min, boxes.max)), wide_all(least_size)), first);
    }
    return members & batch->active & batch->walled & ~batch->fast;
}

/* Each has its own map, so each searches alone. */
static void wide_search_long_views(wide_filter *filter, const wide_wall_search *walls, uint64_t members)
{
    espy_search *search = filter->search;
    espy_depth_map map;
    search->depths = &map;
    ESPY_EACH_BIT (member, members) {
        espy_box box = wide_with_margin(walls, wide_box_of_member(&search->batch, member));
        search->step->kernels->map_depths(search, member, box, &map);
        wide_descend(filter, filter->tree->root, (uint64_t)1 << member, wide_visit_twig);
        wide_hand_over_findings(filter, false);
    }
    search->depths = NULL;
}

/* Most targets stay the same, and writing those again would take their cache lines from other threads. */
static void wide_store_targets(wide_filter *filter)
{
    espy_search *search = filter->search;
    const espy_batch *batch = &search->batch;
    uint64_t ranked = batch->ranked & batch->active;
    for (uint64_t members = ranked & ~batch->walled; members;) {
        uint32_t member = espy_pop_bit(&members);
        search->best[member] = espy_min(search->best[member], wide_least_key(filter->best[member]));
    }

    uint32_t targets[ESPY_BATCH];
    uint64_t differing = 0;
    WIDE_EACH_MEMBER (first, batch) {
        /* A key's two words are loaded as a point's x and y. */
        wide_vec keys = wide_gather_points((const espy_vec2 *)(search->best + first), espy_lane_candidates,
                                           ESPY_CANDIDATE_PLACE_SHIFT);
        wide_words proxy = wide_xor(keys.x, wide_signs(keys.y));
        wide_words target = wide_select(wide_lacks(proxy, ESPY_PROXY_DOUBTFUL), wide_drop_byte(proxy),
                                        wide_all_words(ESPY_TARGET_UNKNOWN));
        target = wide_select(wide_is(keys.y, ESPY_KEY_LAST), wide_all_words(ESPY_NONE), target);
        wide_store(targets + first, target);
        differing |= wide_set_unless(wide_same(target, wide_load(batch->target + first)), first);
    }
    for (differing &= ranked; differing;) {
        uint32_t member = espy_pop_bit(&differing);
        search->step->sensors->links.at[batch->sensor[member]].target = targets[member];
    }
}

static void wide_filter_batch(wide_filter *filter)
{
    espy_search *search = filter->search;
    espy_batch *batch = &search->batch;
    wide_load_batch(batch, search->step);
    wide_wall_search walls = wide_find_walls(batch, search->step);
    batch->active = (batch->active | batch->changed) & batch->all;
    wide_descend(filter, filter->tree->root, batch->all & ~batch->active, wide_wake_members);
    wide_find_attached_walls(batch, search->step, &walls);

    if (batch->active) {
        WIDE_EACH_MEMBER (first, batch)
            wide_store(filter->droppable + first, wide_select(wide_not_in(batch->walled | batch->changed, first),
                                                              wide_all_words(ESPY_WHOLE_LEAF), wide_zero()));
        for (uint32_t member = 0; member < ESPY_BATCH; member++) {
            filter->best[member] = wide_all_keys(espy_key(ESPY_KEY_LAST, 0));
            search->best[member] = espy_key(ESPY_KEY_LAST, 0);
        }
        espy_judge_begin_batch(search);
        uint64_t long_views = wide_long_views(filter, &walls);
        wide_descend(filter, filter->tree->root, batch->active & ~long_views, wide_visit_twig);
        wide_hand_over_findings(filter, false);
        if (long_views) wide_search_long_views(filter, &walls, long_views);
        espy_judge_queued_pairs(search);
        if (!search->task->is_out_of_room) wide_store_targets(filter);
    }
    if (search->step->leg_node_count) wide_search_legs(filter);
    batch->count = 0;
}

/* Adds a carrier's sensors from `slot` on, one by one. */
static void wide_batch_sensors(wide_filter *filter, const espy_unit_leaf *leaf, uint32_t lane, uint32_t slot)
{
    espy_batch *batch = &filter->search->batch;
    for (const espy_sensor_link *link; slot != ESPY_NONE; slot = link->next) {
        link = &filter->search->step->sensors->links.at[slot];
        if (!(link->state & ESPY_SENSOR_ENABLED)) continue;
        if (batch->count == ESPY_BATCH) wide_filter_batch(filter);
        uint32_t member = batch->count++;
        batch->sensor[member] = slot;
        batch->state[member] = link->state;
        batch->target[member] = link->target;
        batch->carrier[member] = espy_proxy_of(link->carrier);
        batch->from.x[member] = leaf->from_x[lane];
        batch->from.y[member] = leaf->from_y[lane];
        batch->to.x[member] = leaf->to_x[lane];
        batch->to.y[member] = leaf->to_y[lane];
    }
}

/* For sets that are mostly whole. Narrow instruction sets are slow to pack. */
ESPY_INLINE void wide_pack_most(void *to, wide_words words, uint32_t lanes)
{
    if (WIDE_LANES < 8 && lanes == WIDE_ALL_LANES)
        wide_store(to, words);
    else
        wide_pack(to, words, lanes);
}

/* Adds the sensors that a leaf's units carry. Each unit's first goes in by vectors. */
ESPY_INLINE void wide_batch_leaf(wide_filter *filter, const espy_unit_leaf *leaf)
{
    espy_batch *batch = &filter->search->batch;
    const espy_sensors *sensors = filter->search->step->sensors;
    if (batch->count + ESPY_FANOUT > ESPY_BATCH) wide_filter_batch(filter);
    uint32_t next_sensors[ESPY_FANOUT];
    uint64_t have_more = 0;
    uint32_t count = batch->count;
    WIDE_EACH_PART (part) {
        /* A lane with no sensor reads the spare link at the end, which no thread writes. */
        wide_words first = wide_load(leaf->first_sensor + part);
        wide_mask none = wide_is(first, ESPY_NONE);
        uint32_t slots[WIDE_LANES];
        wide_store(slots, wide_select(none, wide_all_words(sensors->slots.count), first));
        wide_rows links = wide_gather_rows(sensors->links.at, sizeof(espy_sensor_link), slots, 0);
        wide_store(next_sensors + part, links.field[ESPY_LINK_NEXT]);
        have_more |= wide_set_unless(wide_either(none, wide_is(links.field[ESPY_LINK_NEXT], ESPY_NONE)), part);

        uint32_t lanes = (uint32_t)wide_set_unless(
            wide_either(none, wide_lacks(links.field[ESPY_LINK_STATE], ESPY_SENSOR_ENABLED)), 0);
        wide_pack_most(batch->sensor + count, first, lanes);
        wide_pack_most(batch->state + count, links.field[ESPY_LINK_STATE], lanes);
        wide_pack_most(batch->target + count, links.field[ESPY_LINK_TARGET], lanes);
        wide_pack_most(batch->carrier + count,
                       wide_and(wide_load(leaf->proxy + part), wide_all_words(~(uint32_t)ESPY_PROXY_FLAGS)), lanes);
        wide_pack_most(batch->from.x + count, wide_load(leaf->from_x + part), lanes);
        wide_pack_most(batch->from.y + count, wide_load(leaf->from_y + part), lanes);
        wide_pack_most(batch->to.x + count, wide_load(leaf->to_x + part), lanes);
        wide_pack_most(batch->to.y + count, wide_load(leaf->to_y + part), lanes);
        count += wide_count(lanes);
    }
    batch->count = count;
    while (have_more) {
        uint32_t lane = espy_pop_bit(&have_more);
        wide_batch_sensors(filter, leaf, lane, next_sensors[lane]);
    }
}

/* Neighbours in space are anywhere in the stores. */
ESPY_INLINE void wide_prefetch_carriers(const espy_step *step, const espy_unit_leaf *leaf)
{
    const espy_sensor_link *links = step->sensors->links.at;
    uint32_t spare = step->sensors->slots.count;
    for (uint32_t lane = 0; lane < ESPY_FANOUT; lane++)
        ESPY_PREFETCH(&links[espy_least(leaf->first_sensor[lane], spare)]);
    bool reads_facings = step->units->any_turned && step->sensors->kinds.cones;
    for (uint32_t lane = 0; reads_facings && lane < ESPY_FANOUT; lane++) {
        ESPY_PREFETCH(&step->units->facings.at[espy_proxy_slot(leaf->proxy[lane])]);
        ESPY_PREFETCH(&step->units->stepped_facings.at[espy_proxy_slot(leaf->proxy[lane])]);
    }
}

static void wide_search_twig(espy_search *search, const espy_unit_node *twig)
{
    wide_filter filter; /* too large to clear */
    filter.search = search;
    filter.tree = search->step->broadphase.tree;
    filter.home = twig;
    filter.visits = 0;
    filter.finding_count = 0;
    search->batch.count = 0;
    for (uint64_t leaves = twig->carriers; leaves;)
        wide_prefetch_carriers(search->step, &filter.tree->leaves.at[twig->child[espy_pop_bit(&leaves)]]);
    for (uint64_t leaves = twig->carriers; leaves && !search->task->is_out_of_room;)
        wide_batch_leaf(&filter, &filter.tree->leaves.at[twig->child[espy_pop_bit(&leaves)]]);
    if (search->batch.count) wide_filter_batch(&filter);
    search->task->visits += filter.visits;
}

#endif
