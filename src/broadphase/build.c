#include "broadphase/build.h"

/* A level of nodes has at most one more than its share, and 16,000,000 units need five levels. */
static uint32_t nodes_for_run(uint32_t count, uint32_t groups)
{
    uint32_t levels = 1;
    for (uint64_t held = (uint64_t)ESPY_FANOUT * ESPY_FANOUT; held < count; held *= ESPY_FANOUT) levels++;
    return count / ESPY_FANOUT / (ESPY_FANOUT - 1) + groups * (levels + 1);
}

/* The quarter to spare is for ghosts, and for lanes that are emptied as their units are filed afresh. */
static uint32_t leaves_for_units(uint32_t unit_room)
{
    return (unit_room + unit_room / 4 + 2 * ESPY_PACKING_SLACK) / ESPY_FANOUT + 1;
}

void espy_broadphase_set_room(espy_broadphase *tree, uint32_t unit_room)
{
    tree->proxy_room = leaves_for_units(unit_room) * ESPY_FANOUT;
    tree->background = ESPY_BACKGROUND_IDLE; /* the scratch's columns have moved */
}

espy_request *espy_broadphase_requests(const espy_broadphase *tree, uint32_t unit_room, espy_request *next)
{
    uint32_t leaves = leaves_for_units(unit_room);
    *next++ = ESPY_REQUEST(tree->leaves, leaves);
    *next++ = ESPY_REQUEST(tree->nodes, 1 + nodes_for_run(leaves * ESPY_FANOUT, 2 * ESPY_GROUPS));
    *next++ = ESPY_REQUEST(tree->places, unit_room);
    *next++ = ESPY_REQUEST(tree->anchors, unit_room);
    *next++ = ESPY_REQUEST(tree->scratch, (uint64_t)leaves * ESPY_FANOUT * ESPY_TILING_COLUMNS);
    return next;
}

espy_extent *espy_broadphase_extents(const espy_broadphase *tree, uint32_t unit_slots, espy_extent *next)
{
    *next++ = ESPY_EXTENT(tree->leaves, tree->leaf_count);
    *next++ = ESPY_EXTENT(tree->nodes, tree->node_count);
    *next++ = ESPY_EXTENT(tree->places, unit_slots);
    *next++ = ESPY_EXTENT(tree->anchors, unit_slots);
    *next++ = ESPY_EXTENT(tree->scratch, 0);
    return next;
}

espy_run espy_run_start(const espy_broadphase *tree, uint32_t run)
{
    if (run == 0) return (espy_run){0, ESPY_TOP_NODE + 1, 0};
    if (run < tree->run_count) return tree->runs[run];
    return (espy_run){tree->leaf_count, tree->node_count, tree->nodes.at[ESPY_TOP_NODE].count};
}

bool espy_run_fits(const espy_broadphase *tree, espy_run start, uint32_t count, uint32_t groups)
{
    return (start.leaf + groups + 1) * ESPY_FANOUT + count <= tree->proxy_room &&
           start.node + nodes_for_run(count, groups) <= ESPY_CAPACITY(tree->nodes) &&
           start.top_lane + groups <= ESPY_FANOUT;
}

static espy_tiling tiling_of(const espy_broadphase *tree, const espy_packing *packing)
{
    uint32_t *first = tree->scratch.at + packing->base;
    size_t column = tree->proxy_room;
    return (espy_tiling){.x = {(float *)first, (float *)(first + column)},
                         .y = {(float *)(first + 2 * column), (float *)(first + 3 * column)},
                         .items = {first + 4 * column, first + 5 * column},
                         .bins = first + 6 * column,
                         .counters = first + 7 * column,
                         .tallness = tree->tallness};
}

uint32_t *espy_begin_packing(espy_broadphase *tree, espy_packing *packing, uint32_t most)
{
    uint32_t base = tree->next_main.group_first[ESPY_GROUPS] + ESPY_FANOUT;
    if (base + most + ESPY_PACKING_SLACK > tree->proxy_room) tree->background = ESPY_BACKGROUND_IDLE;
    packing->base = tree->background == ESPY_BACKGROUND_IDLE ? 0 : base;
    return tiling_of(tree, packing).items[1];
}

uint32_t espy_list_runs(const espy_broadphase *tree, uint32_t first_run, uint32_t *proxies)
{
    uint32_t count = 0;
    for (uint32_t leaf = espy_run_start(tree, first_run).leaf; leaf < tree->leaf_count; leaf++) {
        for (uint32_t lane = 0; lane < ESPY_FANOUT; lane++) {
            proxies[count] = tree->leaves.at[leaf].proxy[lane];
            count += proxies[count] != ESPY_PROXY_EMPTY;
        }
    }
    return count;
}

uint32_t espy_list_units(const espy_units *units, uint32_t *proxies)
{
    _Static_assert(ESPY_UNIT_ENABLED == 1, "the flag is counted");
    const espy_body *bodies = units->bodies.at;
    uint32_t slot_count = units->slots.count;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        proxies[count] = espy_proxy_of(slot);
        count += bodies[slot].flags & ESPY_UNIT_ENABLED;
    }
    return count;
}

void espy_group_packing(const espy_upkeep *upkeep, espy_packing *packing, const espy_grouping *grouping)
{
    espy_tiling tiling = tiling_of(upkeep->tree, packing);
    upkeep->kernels->group(upkeep->units, grouping, &tiling, packing);
    packing->stack.count = 0;
    for (uint32_t group = 0; group < ESPY_GROUPS; group++)
        if (packing->group_end[group] > packing->group_first[group] + ESPY_FANOUT)
            packing->stack.ranges[packing->stack.count++] =
                (espy_tile_range){packing->group_first[group], packing->group_end[group], 0};
}

static bool sort_ranges(const espy_upkeep *upkeep, const espy_tiling *tiling, espy_tile_stack *stack, uint64_t budget)
{
    for (uint64_t spent = 0; stack->count && spent < budget;) {
        espy_tile_range range = stack->ranges[--stack->count];
        upkeep->kernels->cut_range(tiling, range, stack);
        spent += range.end - range.first;
    }
    return !stack->count;
}

bool espy_sort_some(const espy_upkeep *upkeep, espy_packing *packing, uint32_t budget)
{
    espy_tiling tiling = tiling_of(upkeep->tree, packing);
    return sort_ranges(upkeep, &tiling, &packing->stack, budget);
}

static void sort_range(const espy_upkeep *upkeep, const espy_tiling *tiling, espy_tile_range range)
{
    espy_tile_stack stack;
    stack.count = 1;
    stack.ranges[0] = range;
    sort_ranges(upkeep, tiling, &stack, UINT64_MAX);
}

typedef struct shared_sort {
    const espy_upkeep *upkeep;
    espy_tiling tiling;
    espy_tile_stack slabs;
    uint32_t task_count;
} shared_sort;

static void sort_slabs_task(void *work, uint32_t task)
{
    const shared_sort *sort = work;
    uint32_t end = espy_share_start(sort->slabs.count, task + 1, sort->task_count);
    for (uint32_t slab = espy_share_start(sort->slabs.count, task, sort->task_count); slab < end; slab++)
        sort_range(sort->upkeep, &sort->tiling, sort->slabs.ranges[slab]);
}

/* Each group's first cut is made here, and its slabs are shared out. */
void espy_sort_packing(const espy_upkeep *upkeep, espy_packing *packing)
{
    shared_sort sort;
    sort.upkeep = upkeep;
    sort.tiling = tiling_of(upkeep->tree, packing);
    sort.task_count = espy_task_count(upkeep->threads, packing->count);
    sort.slabs.count = 0;
    for (uint32_t i = 0; i < packing->stack.count; i++)
        upkeep->kernels->cut_range(&sort.tiling, packing->stack.ranges[i], &sort.slabs);
    packing->stack.count = 0;
    espy_run_tasks(upkeep->threads, sort_slabs_task, &sort, sort.task_count);
}

uint32_t espy_new_unit_node(espy_broadphase *tree, bool is_twig)
{
    ESPY_ASSERT(tree->node_count < ESPY_CAPACITY(tree->nodes));
    espy_unit_node *node = &tree->nodes.at[tree->node_count];
    *node = (espy_unit_node){.is_twig = is_twig};
    for (uint32_t lane = 0; lane < ESPY_FANOUT; lane++) espy_put_child_box(node, lane, ESPY_NO_BOX);
    return tree->node_count++;
}

void espy_open_run(espy_broadphase *tree, uint32_t run)
{
    espy_run start = espy_run_start(tree, run);
    if (run == 0) {
        tree->node_count = ESPY_TOP_NODE;
        espy_new_unit_node(tree, false);
    }
    espy_unit_node *top = &tree->nodes.at[ESPY_TOP_NODE];
    while (top->count > start.top_lane) top->layers[--top->count] = 0;
    tree->runs[run] = start;
    tree->run_count = run + 1;
    tree->tail_count = 0;
    tree->leaf_count = start.leaf;
    tree->node_count = start.node;
}

/* Puts a parent in the place of a tile of points, midway between the first and the last of them. */
static void replace_tile(const espy_tiling *tiling, uint32_t first, uint32_t count, uint32_t place, uint32_t parent)
{
    tiling->x[0][place] = (tiling->x[0][first] + tiling->x[0][first + count - 1]) / 2;
    tiling->y[0][place] = (tiling->y[0][first] + tiling->y[0][first + count - 1]) / 2;
    tiling->items[0][place] = parent;
}

/* Until its twig is made, a leaf's proxies wait in a column that the fit will overwrite. */
static uint32_t *waiting_proxies(espy_broadphase *tree, uint32_t leaf) { return tree->leaves.at[leaf].first_sensor; }

/* Gives a twig leaves that lie together in memory, so that a pass over them can be prefetched. */
static void make_leaves(espy_broadphase *tree, espy_unit_node *twig)
{
    for (uint32_t lane = 0; lane < twig->count; lane++) {
        espy_unit_leaf *leaf = &tree->leaves.at[tree->leaf_count];
        memcpy(leaf->proxy, waiting_proxies(tree, twig->child[lane]), sizeof leaf->proxy);
        twig->child[lane] = tree->leaf_count++;
    }
}

/* Tiles the middles of a group's leaves to make twigs, and so on up. Returns the top node. */
static uint32_t plant_group(const espy_upkeep *upkeep, const espy_tiling *tiling, uint32_t first, uint32_t end)
{
    espy_broadphase *tree = upkeep->tree;
    uint32_t level_end = first;
    for (uint32_t tile = first, leaf = tree->leaf_count; tile < end; tile += ESPY_FANOUT, leaf++) {
        uint32_t *proxies = waiting_proxies(tree, leaf);
        memcpy(proxies, tiling->items[0] + tile, ESPY_FANOUT * sizeof *proxies);
        for (uint32_t lane = end - tile; lane < ESPY_FANOUT; lane++) proxies[lane] = ESPY_PROXY_EMPTY;
        replace_tile(tiling, tile, espy_least(end - tile, ESPY_FANOUT), level_end++, leaf);
    }
    for (bool twigs = true; twigs || level_end - first > 1; twigs = false) {
        uint32_t children_end = level_end;
        sort_range(upkeep, tiling, (espy_tile_range){first, children_end, 0});
        level_end = first;
        for (uint32_t tile = first; tile < children_end; tile += ESPY_FANOUT) {
            uint32_t index = espy_new_unit_node(tree, twigs);
            espy_unit_node *node = &tree->nodes.at[index];
            node->count = espy_least(children_end - tile, ESPY_FANOUT);
            memcpy(node->child, tiling->items[0] + tile, node->count * sizeof *node->child);
            if (twigs) make_leaves(tree, node);
            replace_tile(tiling, tile, node->count, level_end++, index);
        }
    }
    return tiling->items[0][first];
}

static float typical_size(espy_fit_report report)
{
    return report.sized_leaves ? espy_bits_float((uint32_t)(report.size_bits / report.sized_leaves)) : 0;
}

float espy_looseness(const espy_broadphase *tree, espy_fit_report report)
{
    /* Leaves that are small beside the sensors cost little more as they grow. */
    float growth = espy_maxf(typical_size(report) - tree->leaf_size, 0);
    return espy_minf(growth / espy_maxf(espy_maxf(tree->leaf_size, tree->sensor_range), 1e-20F), 100);
}

void espy_plant_run(const espy_upkeep *upkeep, const espy_packing *packing, uint32_t run, uint32_t options)
{
    espy_broadphase *tree = upkeep->tree;
    espy_tiling tiling = tiling_of(tree, packing);
    espy_open_run(tree, run);
    espy_unit_node *top = &tree->nodes.at[ESPY_TOP_NODE];
    for (uint32_t group = 0; group < ESPY_GROUPS; group++) {
        if (packing->group_end[group] == packing->group_first[group]) continue;
        uint32_t first_node = tree->node_count;
        ESPY_ASSERT(top->count < ESPY_FANOUT);
        top->child[top->count++] = plant_group(upkeep, &tiling, packing->group_first[group], packing->group_end[group]);
        for (espy_unit_node *node = &tree->nodes.at[first_node]; node < &tree->nodes.at[tree->node_count]; node++) {
            node->has_long_moves = group == ESPY_LONG_GROUP;
            node->is_sparse = run > 0 || node->has_long_moves;
        }
    }
    espy_fit_report report = espy_fit_twigs(upkeep, tree->runs[run].node, tree->node_count, options | ESPY_FIT_FILL);
    if (run > 0) return;

    tree->leaf_size = typical_size(report);
    tree->drift_limit = espy_maxf(tree->leaf_size / 6, tree->sensor_range / 4);
    tree->packed_count = tree->count;
    tree->looseness = 0;
    tree->waste = 0;
    tree->background = ESPY_BACKGROUND_IDLE;
}

typedef struct shared_fit {
    const espy_upkeep *upkeep;
    uint32_t first_node, node_count, options, task_count;
    espy_fit_report reports[ESPY_MAX_TASKS];
} shared_fit;

static void fit_twigs_task(void *work, uint32_t task)
{
    shared_fit *fit = work;
    uint32_t first = fit->first_node + espy_share_start(fit->node_count, task, fit->task_count);
    uint32_t end = fit->first_node + espy_share_start(fit->node_count, task + 1, fit->task_count);
    fit->upkeep->kernels->fit_twigs(fit->upkeep->tree, fit->upkeep->units, first, end, fit->options,
                                    &fit->reports[task]);
}

espy_fit_report espy_fit_twigs(const espy_upkeep *upkeep, uint32_t first_node, uint32_t end_node, uint32_t options)
{
    shared_fit fit;
    fit.upkeep = upkeep;
    fit.first_node = first_node;
    fit.node_count = end_node - first_node;
    fit.options = options;
    fit.task_count = espy_task_count(upkeep->threads, fit.node_count * ESPY_FANOUT * ESPY_FANOUT);
    espy_run_tasks(upkeep->threads, fit_twigs_task, &fit, fit.task_count);

    espy_fit_report total = {0};
    for (const espy_fit_report *report = fit.reports; report < fit.reports + fit.task_count; report++) {
        total.size_bits += report->size_bits;
        total.sized_leaves += report->sized_leaves;
        total.longest_move = espy_maxf(total.longest_move, report->longest_move);
    }
    return total;
}

void espy_fit_top(const espy_upkeep *upkeep, uint32_t first_run)
{
    espy_broadphase *tree = upkeep->tree;
    espy_unit_node *top = &tree->nodes.at[ESPY_TOP_NODE];
    upkeep->kernels->fit_above_twigs(tree->nodes.at, top, espy_run_start(tree, first_run).top_lane);
    tree->root = top->count == 1 ? top->child[0] : ESPY_TOP_NODE;
    tree->largest_radius = 0;
    for (uint32_t lane = 0; lane < top->count; lane++)
        tree->largest_radius = espy_maxf(tree->largest_radius, top->radius[lane]);
}

void espy_anchor_all(espy_broadphase *tree, const espy_units *units)
{
    memcpy(tree->anchors.at, units->positions.at, units->slots.count * sizeof(espy_vec2));
    tree->drift = 0;
}
