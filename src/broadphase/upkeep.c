/* Fitting the tree to a step, and deciding when to pack it afresh.
 *
 * Each step adds an estimate of the time that loose boxes and extra runs have cost it to `waste`. When that reaches the
 * cost of packing, it is time to pack. Where sensors are many, packing is a small part of a step, and is done at once.
 * Where they are few it would make one step slow, so it is done in the background: one step lists the units, the next
 * few sort them, and the last plants them as the main run. A unit that has been filed afresh in the meantime has
 * ESPY_UNIT_REFILED, and stays in the step's own run. */
#include "broadphase/build.h"

/* The cost of a step, for each of what it handles. */
enum { UNIT_COST = 8, SENSOR_COST = 20, OUTCOME_COST = 70, SPARSE_UNIT_COST = 30 };

/* A unit that has legs has its ghost among them. */
static bool needs_ghost(uint32_t flags)
{
    return flags & ESPY_UNIT_CHANGED && flags & ESPY_UNIT_STEPPED && !(flags & ESPY_UNIT_LEGS);
}

static uint32_t count_ghosts(const espy_upkeep *upkeep)
{
    uint32_t count = 0;
    if (!upkeep->sensors->held_pairs) return 0;
    ESPY_EACH_TOUCHED (slot, &upkeep->units->slots) count += needs_ghost(espy_units_flags(upkeep->units, slot));
    return count;
}

static void list_ghosts(const espy_units *units, uint32_t *proxies)
{
    ESPY_EACH_TOUCHED (slot, &units->slots) {
        uint32_t flags = espy_units_flags(units, slot);
        if (!needs_ghost(flags)) continue;
        uint32_t proxy =
            espy_proxy_of(slot) | ESPY_PROXY_GHOST | (flags & ESPY_UNIT_RESET ? ESPY_PROXY_NEW : ESPY_PROXY_CHANGED);
        *proxies++ = proxy | (flags & ESPY_UNIT_REMOVED ? ESPY_PROXY_REMOVED : 0);
    }
}

static uint32_t fit_options(const espy_upkeep *upkeep)
{
    return (upkeep->sensors->kinds.by_priority ? ESPY_FIT_PRIORITIES : 0) |
           (upkeep->tree->has_strip_boxes ? ESPY_FIT_STRIPS : 0);
}

/* The packing has its units listed in `proxies`. */
static void add_ghosts_and_sort(const espy_upkeep *upkeep, espy_packing *packing, uint32_t *proxies, uint32_t ghosts)
{
    if (ghosts) list_ghosts(upkeep->units, proxies + packing->count);
    packing->count += ghosts;
    espy_group_packing(upkeep, packing, &upkeep->tree->grouping);
    espy_sort_packing(upkeep, packing);
}

static void repack_everyone(const espy_upkeep *upkeep, uint32_t ghosts)
{
    espy_broadphase *tree = upkeep->tree;
    espy_packing packing;
    tree->background = ESPY_BACKGROUND_IDLE;
    uint32_t *proxies = espy_begin_packing(tree, &packing, tree->count + ghosts);
    packing.count = espy_list_units(upkeep->units, proxies);
    espy_survey_world(upkeep);
    add_ghosts_and_sort(upkeep, &packing, proxies, ghosts);
    espy_plant_run(upkeep, &packing, 0, fit_options(upkeep));
}

static uint32_t keep_refiled(const espy_units *units, uint32_t *proxies, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        proxies[kept] = proxies[i];
        kept += (espy_units_flags(units, espy_proxy_slot(proxies[i])) & ESPY_UNIT_REFILED) != 0;
    }
    return kept;
}

/* Returns false if a unit in the main run has made a long move. */
static bool refit_main_run(const espy_upkeep *upkeep)
{
    espy_broadphase *tree = upkeep->tree;
    uint32_t options = fit_options(upkeep);
    if (tree->has_priorities && !upkeep->units->any_new_priority) options &= ~(uint32_t)ESPY_FIT_PRIORITIES;
    espy_fit_report report = espy_fit_twigs(upkeep, ESPY_TOP_NODE + 1, espy_run_start(tree, 1).node, options);
    tree->looseness = espy_looseness(tree, report);
    return report.longest_move <= tree->grouping.long_limit;
}

/* Keeps the main run, or plants the one that is ready, and packs the rest into one. Returns false if that will not do.
 */
static bool repack_recent_units(const espy_upkeep *upkeep, uint32_t recent_lanes, uint32_t ghosts)
{
    espy_broadphase *tree = upkeep->tree;
    if (recent_lanes + ghosts > tree->count / 4) return false;
    espy_packing packing;
    uint32_t *proxies = espy_begin_packing(tree, &packing, recent_lanes + ghosts);
    packing.count = espy_list_runs(tree, 1, proxies);
    if (tree->background == ESPY_BACKGROUND_READY && tree->ends_are_stepped) {
        packing.count = keep_refiled(upkeep->units, proxies, packing.count);
        espy_plant_run(upkeep, &tree->next_main, 0, fit_options(upkeep) | ESPY_FIT_DROP_STALE);
    } else if (!refit_main_run(upkeep)) {
        return false;
    }

    if (!espy_run_fits(tree, espy_run_start(tree, 1), packing.count + ghosts, ESPY_GROUPS)) return false;
    if (packing.count + ghosts == 0 && tree->run_count == 1) return true;
    add_ghosts_and_sort(upkeep, &packing, proxies, ghosts);
    espy_plant_run(upkeep, &packing, 1, fit_options(upkeep));
    if (packing.count == 0) tree->run_count = 1;
    return true;
}

static uint32_t recent_lanes_of(const espy_broadphase *tree)
{
    return (tree->leaf_count - espy_run_start(tree, 1).leaf) * ESPY_FANOUT;
}

bool espy_broadphase_begin_step(const espy_upkeep *upkeep)
{
    espy_broadphase *tree = upkeep->tree;
    if (!tree->run_count) return true;
    tree->has_strip_boxes = upkeep->sensors->slots.live > tree->count / 8;
    uint32_t ghosts = count_ghosts(upkeep);
    bool ghosts_fit = espy_run_fits(tree, espy_run_start(tree, 0), tree->count + ghosts, ESPY_GROUPS);
    if (!ghosts_fit) ghosts = 0;

    uint32_t recent_lanes = recent_lanes_of(tree);
    espy_survey_moves(upkeep, tree->ends_are_stepped && recent_lanes <= tree->count / 2);
    if (tree->must_repack || !repack_recent_units(upkeep, recent_lanes, ghosts)) repack_everyone(upkeep, ghosts);
    espy_fit_top(upkeep, 0);
    tree->has_priorities = fit_options(upkeep) & ESPY_FIT_PRIORITIES;
    return ghosts_fit;
}

static void clear_proxy_flags(espy_unit_leaf *leaf)
{
    for (uint32_t lane = 0; lane < ESPY_FANOUT; lane++) {
        uint32_t proxy = leaf->proxy[lane];
        bool is_empty = proxy & (ESPY_PROXY_GHOST | ESPY_PROXY_EMPTY);
        leaf->proxy[lane] = is_empty ? ESPY_PROXY_EMPTY : proxy & ~(uint32_t)ESPY_PROXY_FLAGS;
        leaf->layers[lane] = is_empty ? 0 : leaf->layers[lane];
    }
}

/* Drops the ghosts, and shrinks the boxes of long moves to their ends. */
static void ready_for_queries(const espy_upkeep *upkeep)
{
    espy_broadphase *tree = upkeep->tree;
    bool any_long = false;
    for (uint32_t index = ESPY_TOP_NODE + 1; index < tree->node_count; index++) {
        const espy_unit_node *node = &tree->nodes.at[index];
        for (uint64_t leaves = node->changed; leaves;)
            clear_proxy_flags(&tree->leaves.at[node->child[espy_pop_bit(&leaves)]]);
        if (node->has_long_moves) espy_fit_twigs(upkeep, index, index + 1, ESPY_FIT_ENDS_ONLY);
        any_long |= node->has_long_moves;
    }
    if (any_long) espy_fit_top(upkeep, 0);
    espy_anchor_all(tree, upkeep->units);
}

static void begin_background_packing(const espy_upkeep *upkeep)
{
    espy_broadphase *tree = upkeep->tree;
    espy_units *units = upkeep->units;
    ESPY_ASSERT(tree->background == ESPY_BACKGROUND_IDLE);
    uint32_t *proxies = espy_begin_packing(tree, &tree->next_main, tree->count);
    tree->next_main.count = espy_list_units(units, proxies);
    for (uint32_t slot = 0; slot < units->slots.count; slot++)
        units->bodies.at[slot].flags &= ~(uint32_t)ESPY_UNIT_REFILED;
    espy_survey_world(upkeep);
    espy_grouping grouping = tree->grouping;
    grouping.long_limit = ESPY_FAR;
    espy_group_packing(upkeep, &tree->next_main, &grouping);
    tree->background = ESPY_BACKGROUND_SORTING;
}

/* The lanes that are searched unit by unit: those of other runs, and those that were packed during a long move. */
static uint32_t sparse_lanes_of(const espy_broadphase *tree)
{
    uint32_t leaves = 0;
    for (const espy_unit_node *node = tree->nodes.at + ESPY_TOP_NODE + 1; node < tree->nodes.at + tree->node_count;
         node++)
        leaves += node->is_twig && node->is_sparse ? node->count : 0;
    return leaves * ESPY_FANOUT;
}

static void plan_repacking(const espy_upkeep *upkeep, const espy_step_work *work)
{
    espy_broadphase *tree = upkeep->tree;
    float count = (float)tree->count;
    /* The game's queries cannot count their work, so this stands for a few. */
    float search_cost = ESPY_VISIT_COST * (float)work->visits + 2 * count;
    float emptied = 1 - espy_minf(count / (float)(tree->packed_count + 1), 1);
    float sparse = (float)sparse_lanes_of(tree);
    tree->waste += search_cost * (tree->looseness + emptied + 4 * sparse / (count + 1)) + SPARSE_UNIT_COST * sparse;
    tree->must_repack = emptied > 0.5F;

    float cost = espy_repacking_cost(tree);
    float step_cost =
        UNIT_COST * count + search_cost + SENSOR_COST * (float)work->sensors + OUTCOME_COST * (float)work->outcomes;
    bool is_urgent = tree->waste > 8 * cost;
    if (tree->waste > cost && (cost < 0.25F * step_cost || is_urgent)) tree->must_repack = true;
    if (tree->must_repack) return;

    if (tree->background == ESPY_BACKGROUND_IDLE && tree->waste > cost)
        begin_background_packing(upkeep);
    else if (tree->background == ESPY_BACKGROUND_SORTING &&
             espy_sort_some(upkeep, &tree->next_main, tree->count / 2 + 1))
        tree->background = ESPY_BACKGROUND_READY;
}

void espy_broadphase_end_step(const espy_upkeep *upkeep, const espy_step_work *work)
{
    espy_broadphase *tree = upkeep->tree;
    if (!tree->run_count) return;
    ready_for_queries(upkeep);
    tree->all_have_moved = false;
    tree->ends_are_stepped = work != NULL;
    if (work)
        plan_repacking(upkeep, work);
    else
        tree->must_repack = true; /* units that have changed may be in the main run now */
}
