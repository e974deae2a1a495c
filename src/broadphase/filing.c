/* Keeping the tree right for queries, as the game changes units between steps.
 *
 * A unit is filed at the end of the tail. A full tail is packed, together with each earlier run that is not many times
 * larger. So there are only a few runs, and a unit is packed a few times for each eightfold growth of its run. */
#include "broadphase/build.h"

enum { TAIL_LENGTH = 4 * ESPY_FANOUT, RUN_RATIO = 8 };

/* The game's threads are for steps. */
static const espy_threads calling_thread = {0};

static void pack_for_queries(const espy_upkeep *given, uint32_t first_run)
{
    espy_upkeep upkeep = *given;
    upkeep.threads = &calling_thread;
    espy_broadphase *tree = upkeep.tree;
    espy_packing packing;
    espy_grouping grouping = {.long_limit = ESPY_FAR};
    if (first_run == 0) {
        tree->background = ESPY_BACKGROUND_IDLE;
        packing.count = espy_list_units(upkeep.units, espy_begin_packing(tree, &packing, tree->count));
        espy_anchor_all(tree, upkeep.units);
        espy_survey_world(&upkeep);
        grouping = tree->grouping;
        grouping.long_limit = ESPY_FAR;
        tree->ends_are_stepped = false;
        tree->must_repack = true; /* a step needs the units that have changed to be in its own run */
    } else {
        uint32_t *proxies =
            espy_begin_packing(tree, &packing, (tree->leaf_count - tree->runs[first_run].leaf) * ESPY_FANOUT);
        packing.count = espy_list_runs(tree, first_run, proxies);
        for (uint32_t i = 0; i < packing.count; i++)
            tree->anchors.at[espy_proxy_slot(proxies[i])] = upkeep.units->positions.at[espy_proxy_slot(proxies[i])];
    }
    espy_group_packing(&upkeep, &packing, &grouping);
    espy_sort_packing(&upkeep, &packing);
    espy_plant_run(&upkeep, &packing, first_run, ESPY_FIT_ENDS_ONLY);
    espy_fit_top(&upkeep, first_run);
}

void espy_broadphase_rebuild(const espy_upkeep *upkeep) { pack_for_queries(upkeep, 0); }

static void pack_tail(const espy_upkeep *upkeep)
{
    const espy_broadphase *tree = upkeep->tree;
    uint32_t run = tree->run_count - 1;
    while (run > 0 &&
           tree->runs[run].leaf - tree->runs[run - 1].leaf <= RUN_RATIO * (tree->leaf_count - tree->runs[run].leaf))
        run--;
    bool fits = espy_run_fits(tree, tree->runs[run], (tree->leaf_count - tree->runs[run].leaf) * ESPY_FANOUT, 1);
    pack_for_queries(upkeep, fits ? run : 0);
}

static void open_tail(espy_broadphase *tree)
{
    espy_open_run(tree, tree->run_count);
    espy_unit_node *top = &tree->nodes.at[ESPY_TOP_NODE];
    espy_put_child_box(top, top->count, ESPY_NO_BOX);
    top->radius[top->count] = 0;
    top->child[top->count++] = espy_new_unit_node(tree, true);
    tree->root = ESPY_TOP_NODE;
}

static void widen_last_child(espy_unit_node *node, const espy_proxy_state *state)
{
    uint32_t lane = node->count - 1;
    espy_put_child_box(node, lane,
                       espy_box_union(espy_child_box(node, lane), (espy_box){state->move.to, state->move.to}));
    node->radius[lane] = espy_maxf(node->radius[lane], state->radius + state->extent);
    node->layers[lane] |= state->layers;
}

static void append_to_tail(espy_broadphase *tree, const espy_units *units, uint32_t slot)
{
    espy_unit_node *twig = &tree->nodes.at[tree->node_count - 1];
    uint32_t lane = tree->tail_count++ % ESPY_FANOUT;
    if (lane == 0) {
        espy_unit_leaf *fresh = memset(&tree->leaves.at[tree->leaf_count], 0, sizeof *fresh);
        for (uint32_t i = 0; i < ESPY_FANOUT; i++) espy_vacate_lane(fresh, i);
        twig->child[twig->count++] = tree->leaf_count++;
    }
    espy_unit_leaf *leaf = &tree->leaves.at[tree->leaf_count - 1];
    espy_proxy_state state = espy_state_of_proxy(units, espy_proxy_of(slot));
    leaf->proxy[lane] = espy_proxy_of(slot);
    espy_put_proxy_state(leaf, lane, &state);
    tree->places.at[slot] = (tree->leaf_count - 1) * ESPY_FANOUT + lane;
    tree->anchors.at[slot] = state.move.to;
    widen_last_child(twig, &state);
    widen_last_child(&tree->nodes.at[ESPY_TOP_NODE], &state);
    tree->largest_radius = espy_maxf(tree->largest_radius, state.radius + state.extent);
}

void espy_broadphase_add(const espy_upkeep *upkeep, uint32_t slot)
{
    espy_broadphase *tree = upkeep->tree;
    upkeep->units->bodies.at[slot].flags |= ESPY_UNIT_REFILED;
    tree->count++;
    if (!tree->tail_count) {
        bool can_open = tree->run_count > 0 && tree->run_count < ESPY_MOST_RUNS;
        if (!can_open || !espy_run_fits(tree, espy_run_start(tree, tree->run_count), TAIL_LENGTH, 1)) {
            espy_broadphase_rebuild(upkeep);
            return;
        }
        open_tail(tree);
    }
    append_to_tail(tree, upkeep->units, slot);
    if (tree->tail_count == TAIL_LENGTH) pack_tail(upkeep);
}

void espy_broadphase_remove(espy_broadphase *tree, uint32_t slot)
{
    uint32_t place = tree->places.at[slot];
    espy_unit_leaf *leaf = &tree->leaves.at[place / ESPY_FANOUT];
    ESPY_ASSERT(leaf->proxy[place % ESPY_FANOUT] == espy_proxy_of(slot));
    espy_vacate_lane(leaf, place % ESPY_FANOUT);
    tree->count--;
    /* A giant that has gone must not go on widening searches. Most worlds have none, and spare two cache misses. */
    float giant_reach = 4 * tree->drift_limit;
    if (tree->largest_radius > giant_reach && espy_leaf_reach(leaf, place % ESPY_FANOUT) > giant_reach)
        tree->waste += espy_repacking_cost(tree) / 4;
}

void espy_broadphase_refile(const espy_upkeep *upkeep, uint32_t slot)
{
    espy_broadphase_remove(upkeep->tree, slot);
    espy_broadphase_add(upkeep, slot);
}

void espy_broadphase_note_sensors(espy_broadphase *tree, const espy_units *units, uint32_t slot)
{
    if (!(espy_units_flags(units, slot) & ESPY_UNIT_ENABLED)) return;
    uint32_t place = tree->places.at[slot];
    tree->leaves.at[place / ESPY_FANOUT].first_sensor[place % ESPY_FANOUT] = units->bodies.at[slot].first_sensor;
}

void espy_broadphase_follow(const espy_upkeep *upkeep, uint32_t slot)
{
    espy_broadphase *tree = upkeep->tree;
    espy_vec2 position = upkeep->units->positions.at[slot];
    float drift = espy_drift_between(tree->anchors.at[slot], position);
    if (!(espy_units_flags(upkeep->units, slot) & ESPY_UNIT_ENABLED))
        tree->anchors.at[slot] = position;
    else if (drift <= tree->drift_limit)
        tree->drift = espy_maxf(tree->drift, drift);
    else
        espy_broadphase_refile(upkeep, slot);
}

static void refit_for_queries(const espy_upkeep *given)
{
    /* Queries cannot count their work, so suppose that each unit makes one, which visits this many leaves. */
    enum { VISITS = 4 };
    espy_upkeep upkeep = *given;
    upkeep.threads = &calling_thread;
    espy_broadphase *tree = upkeep.tree;
    espy_fit_report report = espy_fit_twigs(&upkeep, ESPY_TOP_NODE + 1, tree->node_count, ESPY_FIT_ENDS_ONLY);
    float extra_runs = (float)(tree->run_count - 1) / VISITS;
    tree->waste += ESPY_VISIT_COST * VISITS * (float)tree->count * (espy_looseness(tree, report) + extra_runs);
    if (tree->waste > espy_repacking_cost(tree)) {
        espy_broadphase_rebuild(&upkeep);
        return;
    }
    espy_fit_top(&upkeep, 0);
    espy_anchor_all(tree, upkeep.units);
    tree->ends_are_stepped = false;
}

static espy_drift_report measure_drift(const espy_upkeep *upkeep, uint32_t first, uint32_t count)
{
    const espy_broadphase *tree = upkeep->tree;
    return upkeep->kernels->measure_drift(upkeep->units->positions.at + first, tree->anchors.at + first, count,
                                          tree->drift_limit);
}

void espy_broadphase_follow_all(const espy_upkeep *upkeep, bool most_have_moved)
{
    enum { SEARCHED_AT_ONCE = 64 };
    espy_broadphase *tree = upkeep->tree;
    uint32_t slot_count = upkeep->units->slots.count;
    espy_drift_report report = measure_drift(upkeep, 0, slot_count);
    /* A game that moves everyone again with no step between is one that only queries, and those are quickest with no
     * drift. */
    bool only_queries = tree->all_have_moved && most_have_moved && report.drift > 0;
    tree->all_have_moved |= most_have_moved;
    if (only_queries || report.far_count > tree->count / 16) {
        refit_for_queries(upkeep);
        return;
    }
    tree->drift = espy_maxf(tree->drift, report.drift);
    for (uint32_t first = 0; report.far_count && first < slot_count; first += SEARCHED_AT_ONCE) {
        uint32_t count = espy_least(slot_count - first, SEARCHED_AT_ONCE);
        if (!measure_drift(upkeep, first, count).far_count) continue;
        for (uint32_t slot = first; slot < first + count; slot++) espy_broadphase_follow(upkeep, slot);
    }
}
