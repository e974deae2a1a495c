/* Rebuilding a tree: the commonest layers are parted, then each group is halved across its longer side, again and
 * again. Halving by count, not by distance, makes outliers and empty space cost nothing. */
#include "base/sort.h"
#include "index/tree.h"

enum { MAX_GROUPS = 4, GROUP_SAMPLES = 64, FEWEST_TO_PART = 256 };

/* A group's items in two lists, in order along x and along y. Each entry is a key for the *other* axis above the
 * item's place, which is all it takes to split one list to match the other. */
typedef struct edge_packing {
    const espy_leaf *leaves;
    uint64_t *lists[2], *spare;
    float aspect;
} edge_packing;

static float item_centre(const edge_packing *pack, uint64_t entry, int axis)
{
    const espy_leaf *leaf = &pack->leaves[(uint32_t)entry / ESPY_WIDTH];
    uint32_t lane = entry % ESPY_WIDTH;
    return axis ? leaf->from_y[lane] + leaf->to_y[lane] : leaf->from_x[lane] + leaf->to_x[lane];
}

static uint64_t keyed_along(const edge_packing *pack, uint64_t entry, int axis)
{
    return (uint64_t)espy_float_order(item_centre(pack, entry, axis)) << 32 | (uint32_t)entry;
}

static void order_along(const edge_packing *pack, int axis, uint32_t first, uint32_t count)
{
    uint64_t *list = pack->lists[axis] + first;
    for (uint32_t i = 0; i < count; i++) list[i] = keyed_along(pack, list[i], axis);
    const uint64_t *sorted = espy_sort_by_upper_half(list, pack->spare, count, UINT32_MAX);
    for (uint32_t i = 0; i < count; i++) list[i] = keyed_along(pack, sorted[i], !axis);
}

static float spread_along(const edge_packing *pack, int axis, uint32_t first, uint32_t count)
{
    const uint64_t *list = pack->lists[axis] + first;
    return item_centre(pack, list[count - 1], axis) - item_centre(pack, list[0], axis);
}

/* Cuts fall between whole subtrees, so that each run of 8, 64, 512... items is compact. */
static void halve_group(const edge_packing *pack, uint32_t first, uint32_t count)
{
    while (count > ESPY_WIDTH) {
        uint32_t shift = 3;
        while ((count - 1) >> (shift + 3)) shift += 3;
        uint32_t lower = (((count - 1) >> shift) + 1) / 2 << shift;
        int axis = spread_along(pack, 1, first, count) > spread_along(pack, 0, first, count) * pack->aspect;

        uint64_t cut = keyed_along(pack, pack->lists[axis][first + lower], axis), *other = pack->lists[!axis] + first;
        uint64_t *spare = pack->spare;
        size_t below = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t entry = other[i];
            other[below] = spare[i - below] = entry;
            below += entry < cut;
        }
        memcpy(other + lower, spare, (count - lower) * sizeof *other);

        halve_group(pack, first, lower);
        first += lower, count -= lower;
    }
}

typedef struct layer_groups {
    uint32_t count, kinds[MAX_GROUPS]; /* the last group takes every other kind */
    uint32_t first[MAX_GROUPS + 1];    /* in the lists */
    uint32_t first_leaf[MAX_GROUPS + 1];
} layer_groups;

/* Items on a layer that no search skips are all of one kind. */
static uint32_t layer_kind(const espy_tree *tree, uint64_t place)
{
    uint32_t layers = tree->leaves.at[place / ESPY_WIDTH].layers[place % ESPY_WIDTH];
    return layers & ~tree->parted_layers ? ESPY_ALL_LAYERS : layers;
}

static uint32_t group_of_kind(const layer_groups *groups, uint32_t kind)
{
    uint32_t group = groups->count - 1;
    for (uint32_t i = 0; i + 1 < groups->count; i++) group = kind == groups->kinds[i] ? i : group;
    return group;
}

/* A kind earns a group if it is common. Many rare kinds are quicker to search together than one by one. */
static layer_groups choose_groups(const espy_tree *tree, const uint64_t *places)
{
    layer_groups groups = {.count = 1};
    if (tree->count < FEWEST_TO_PART || !tree->parted_layers) return groups;
    uint32_t samples[GROUP_SAMPLES];
    for (uint32_t i = 0; i < GROUP_SAMPLES; i++)
        samples[i] = layer_kind(tree, places[(uint64_t)(i * 0x9E3779B9U) * tree->count >> 32]);
    for (uint32_t i = 0; i < GROUP_SAMPLES && groups.count < MAX_GROUPS; i++) {
        uint32_t alike = 0;
        for (uint32_t j = 0; j < GROUP_SAMPLES; j++) alike += samples[j] == samples[i];
        if (alike > GROUP_SAMPLES / 5 && group_of_kind(&groups, samples[i]) == groups.count - 1)
            groups.kinds[groups.count++ - 1] = samples[i];
    }
    return groups;
}

/* Fills both lists with the items' places, group by group. */
static layer_groups list_items(const espy_tree *tree, const edge_packing *pack)
{
    uint64_t *places = pack->spare;
    for (uint32_t place = 0, found = 0; found < tree->count; place++) {
        places[found] = place;
        found += tree->leaves.at[place / ESPY_WIDTH].word[place % ESPY_WIDTH] != ESPY_ITEM_EMPTY;
    }
    layer_groups groups = choose_groups(tree, places);
    uint32_t listed = 0;
    for (uint32_t group = 0; group < groups.count; group++) {
        for (uint32_t i = 0; i < tree->count && listed < tree->count; i++) {
            pack->lists[0][listed] = places[i];
            listed += group_of_kind(&groups, layer_kind(tree, places[i])) == group;
        }
        groups.first[group + 1] = listed;
        groups.first_leaf[group + 1] = groups.first_leaf[group] + (listed - groups.first[group] + 7) / ESPY_WIDTH;
    }
    memcpy(pack->lists[1], pack->lists[0], tree->count * sizeof *places);
    return groups;
}

/* Moves items to their new places in two rounds of four fields, through the two lists that are free by now. */
static void rearrange_items(espy_tree *tree, const edge_packing *pack, const layer_groups *groups)
{
    enum { FIELD = sizeof(uint32_t), ROW = ESPY_WIDTH * FIELD, FIELDS = 4 };
    uint8_t *leaves = (uint8_t *)tree->leaves.at, *held = (uint8_t *)pack->lists[1];
    for (size_t half = 0; half < sizeof(espy_leaf); half += sizeof(espy_leaf) / 2) {
        for (size_t i = 0; i < tree->count; i++) {
            size_t place = (uint32_t)pack->lists[0][i];
            const uint8_t *lane = leaves + place / ESPY_WIDTH * sizeof(espy_leaf) + half + place % ESPY_WIDTH * FIELD;
            for (size_t f = 0; f < FIELDS; f++) memcpy(held + (i * FIELDS + f) * FIELD, lane + f * ROW, FIELD);
        }
        for (uint32_t group = 0; group < groups->count; group++) {
            size_t place = (size_t)groups->first_leaf[group] * ESPY_WIDTH;
            for (size_t i = groups->first[group]; i < groups->first[group + 1]; i++, place++) {
                uint8_t *lane = leaves + place / ESPY_WIDTH * sizeof(espy_leaf) + half + place % ESPY_WIDTH * FIELD;
                for (size_t f = 0; f < FIELDS; f++) memcpy(lane + f * ROW, held + (i * FIELDS + f) * FIELD, FIELD);
            }
        }
    }
    for (uint32_t group = 0; group < groups->count; group++) {
        uint32_t place = groups->first_leaf[group] * ESPY_WIDTH, left = groups->first[group + 1] - groups->first[group];
        for (; left; left--, place++)
            tree->places.at[tree->leaves.at[place / ESPY_WIDTH].word[place % ESPY_WIDTH] & ESPY_ITEM_ID] = place;
        for (; place % ESPY_WIDTH; place++) espy_leaf_vacate(&tree->leaves.at[place / ESPY_WIDTH], place % ESPY_WIDTH);
    }
}

/* Builds the nodes over a run of leaves, level by level, and returns the top one. */
static uint32_t raise_nodes(espy_tree *tree, uint32_t first, uint32_t end)
{
    for (bool twigs = true; twigs || end - first > 1; twigs = false) {
        uint32_t level = tree->node_count;
        for (uint32_t child = first; child < end; child++) {
            if ((child - first) % ESPY_WIDTH == 0) espy_tree_new_node(tree, twigs);
            espy_tree_adopt(tree, tree->node_count - 1, child,
                            twigs ? espy_leaf_bounds(&tree->leaves.at[child])
                                  : espy_node_bounds(&tree->nodes.at[child]));
        }
        first = level, end = tree->node_count;
    }
    return first;
}

/* The mean of floats' bits is close to their geometric mean, which a few huge leaves do not sway. */
static float typical_leaf_size(const espy_tree *tree)
{
    uint64_t total = 0, counted = 0;
    for (uint32_t leaf = 0; leaf < tree->leaf_count; leaf++) {
        uint32_t home = tree->leaf_homes.at[leaf];
        espy_box box = espy_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH).box;
        float size = box.max.x - box.min.x + (box.max.y - box.min.y);
        if (size > 0) total += espy_float_bits(size), counted++;
    }
    return counted ? espy_bits_float((uint32_t)(total / counted)) : 0;
}

void espy_tree_pack(espy_tree *tree)
{
    tree->packed = tree->count, tree->inserted = 0;
    if (!tree->count) {
        espy_tree_clear(tree);
        return;
    }
    uint64_t *scratch = tree->scratch.at;
    edge_packing pack = {
        tree->leaves.at, {scratch, scratch + tree->count}, scratch + (size_t)2 * tree->count, 1 + tree->tallness};
    layer_groups groups = list_items(tree, &pack);
    for (uint32_t group = 0; group < groups.count; group++) {
        uint32_t first = groups.first[group], count = groups.first[group + 1] - first;
        for (int axis = 0; axis < 2; axis++) order_along(&pack, axis, first, count);
        halve_group(&pack, first, count);
    }
    rearrange_items(tree, &pack, &groups);

    tree->leaf_count = groups.first_leaf[groups.count], tree->node_count = 0;
    uint32_t tops[MAX_GROUPS], top_count = 0;
    for (uint32_t group = 0; group < groups.count; group++)
        if (groups.first[group + 1] > groups.first[group])
            tree->root = tops[top_count++] = raise_nodes(tree, groups.first_leaf[group], groups.first_leaf[group + 1]);
    tree->is_parted = top_count > 1;
    if (tree->is_parted) {
        tree->root = espy_tree_new_node(tree, false);
        for (uint32_t i = 0; i < top_count; i++)
            espy_tree_adopt(tree, tree->root, tops[i], espy_node_bounds(&tree->nodes.at[tops[i]]));
    }
    tree->leaf_size = typical_leaf_size(tree),
    tree->largest_radius = espy_node_bounds(&tree->nodes.at[tree->root]).radius;
}
