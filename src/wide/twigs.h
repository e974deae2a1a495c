/* What a batch does at each twig that it reaches, in the trees of bodies and of streaks, and at each changed wall. */
#ifndef WIDE_TWIGS_H
#define WIDE_TWIGS_H

#include "wide/visits.h"

static void wide_visit_bodies(void *context, const espy_node *twig, uint64_t sensors)
{
    wide_filter *filter = context;
    const wide_batch *batch = &filter->batch;
    uint64_t stirred = batch->stirred | batch->jumped;
    uint32_t stirred_leaves = twig->news.stirred;
    if (!stirred_leaves) sensors &= stirred;
    if (!sensors || filter->job.overflowed) return;

    uint32_t first_leaf = wide_admit_twig(filter, &filter->world->bodies.tree, twig);
    wide_children children = wide_children_of(twig, batch->tallest, 0);
    /* Most sensors need only their boxes tested. */
    uint32_t wanted = wide_children_on_layers(&children, batch->nets.all_layers);
    bool alike = wanted == wide_children_on_layers(&children, batch->nets.common_layers);
    uint64_t fussy_sensors = (alike ? batch->broad : UINT64_MAX) | (wanted & ~stirred_leaves ? ~stirred : 0);
    for (int form = 0; form < WIDE_FORMS && sensors; form++) {
        uint64_t rest = sensors & wide_sensors_of_form(batch, form, twig->news.fresh);
        if (!rest) continue;
        sensors &= ~rest;
        wide_visit_list *list = &filter->visits.lists[form];
        size_t count = filter->visits.counts[form];
        uint64_t fussy = rest & fussy_sensors;
        for (rest &= ~fussy; rest;) {
            uint32_t index = espy_pop_bit(&rest);
            uint32_t leaves = wanted & ~wide_children_apart(&children, wide_net_box(&batch->nets, index));
            count = wide_list_visits(list, count, index, first_leaf, leaves);
        }
        uint32_t steady_leaves = form == WIDE_PLAIN_RANGES && !filter->walled ? 0xFF : 0;
        while (fussy) {
            uint32_t index = espy_pop_bit(&fussy);
            uint32_t leaves = alike ? wanted : wide_children_on_layers(&children, batch->nets.layers[index]);
            bool broad = batch->broad >> index & 1;
            if (broad) leaves &= wide_leaves_on_rim(batch, index, twig, steady_leaves);
            if (!broad || form & WIDE_CONES)
                leaves &= ~wide_children_apart(&children, wide_net_box(&batch->nets, index));
            leaves &= stirred_leaves | (0 - (uint32_t)(stirred >> index & 1));
            count = wide_list_visits(list, count, index, first_leaf, leaves);
        }
        filter->visits.counts[form] = (uint32_t)count;
    }
}

/* A streak's box says little, so its line is tested: against the whole batch, and then against each net. */
static uint64_t wide_nets_on_streaks(const wide_batch *batch, const espy_leaf *leaf)
{
    uint64_t lanes = 0, sensors = 0;
    WIDE_EACH_PART (part) {
        wide_mask wanted =
            wide_layers_meet(wide_load_words(leaf->layers + part), wide_all_words(batch->nets.all_layers));
        lanes |= wide_set(wanted & wide_box_near_path(wide_box_all(batch->nets.all), wide_leaf_from(leaf, part),
                                                      wide_leaf_to(leaf, part), wide_load(leaf->radius + part),
                                                      wide_all(batch->tallest)),
                          part);
    }
    while (lanes) {
        espy_item streak = espy_leaf_item(leaf, espy_pop_bit(&lanes));
        WIDE_EACH_SENSOR_PART (part, batch)
            sensors |= wide_set(wide_box_near_path(wide_net_boxes(&batch->nets, part), wide_vec_all(streak.path.from),
                                                   wide_vec_all(streak.path.to), wide_all(streak.radius),
                                                   wide_load(batch->aspect + part)),
                                part);
    }
    return sensors;
}

static void wide_visit_streaks(void *context, const espy_node *twig, uint64_t sensors)
{
    wide_filter *filter = context;
    const wide_batch *batch = &filter->batch;
    const espy_tree *streaks = &filter->world->workspace.streaks;
    if (filter->job.overflowed) return;
    uint32_t first_leaf = wide_admit_twig(filter, streaks, twig);
    wide_children children = wide_children_of(twig, batch->tallest, 0);
    for (uint64_t leaves = wide_children_in_net(&children, wide_box_all(batch->nets.all), batch->nets.all_layers);
         leaves;) {
        uint32_t leaf = first_leaf + espy_pop_bit(&leaves);
        uint64_t crossed = sensors & wide_nets_on_streaks(batch, filter->visits.leaves[leaf]);
        for (int form = 0; crossed && form < WIDE_FORMS; form++)
            for (uint64_t rest = crossed & wide_sensors_of_form(batch, form, true); rest;)
                filter->visits.counts[form] = (uint32_t)wide_list_visits(
                    &filter->visits.lists[form], filter->visits.counts[form], espy_pop_bit(&rest), leaf, 1);
    }
}

typedef struct wide_change_search {
    wide_descent descent;
    uint64_t jumped;
} wide_change_search;

static bool wide_visit_wall_change(void *context, espy_box change)
{
    wide_change_search *search = context;
    uint64_t all = search->descent.batch->all;
    search->jumped |= all & wide_nets_catching(&search->descent, (espy_bounds){change, 0, ESPY_ALL_LAYERS});
    return search->jumped != all;
}

/* A wall that has come or gone is a change at time 0 for the sensors whose lines may cross it. */
static void wide_mark_wall_changes(wide_filter *filter)
{
    const espy_world *world = filter->world;
    if (!world->walls.changes.count) return;

    wide_batch *batch = &filter->batch;
    float beyond_net = world->bodies.tree.largest_radius; /* where a line may end */
    wide_change_search search = {{.batch = batch, .nets = &batch->nets, .extra_radius = beyond_net}, batch->jumped};
    float wider = 2 * beyond_net, taller = wider * batch->tallest;
    espy_box all = batch->nets.all;
    espy_box near = {{all.min.x - wider, all.min.y - taller}, {all.max.x + wider, all.max.y + taller}};
    espy_changes_visit(&world->walls.changes, near, wide_visit_wall_change, &search);
    batch->jumped = search.jumped;
}

#endif
