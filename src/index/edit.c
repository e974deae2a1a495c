/* Changing the tree of edges one item at a time, in time that follows its height.
 *
 * An item goes into the leaf that it enlarges least. A full leaf or node is halved, which may pass up to the root. A
 * leaf or node goes when it is empty, and the last of its array takes its place, so the arrays have no gaps.
 *
 * Invariant: all leaves are at one depth, none is empty, and each child's bounds are just those of what is under it. */
#include "base/assert.h"
#include "index/tree.h"

#include <float.h>

enum { FEWEST_TO_PACK = 64, MOST_NODES_SEARCHED = 32 };

static uint32_t smaller_count(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t tree_height(const espy_tree *tree)
{
    if (!tree->count) return 0;
    uint32_t height = 1;
    for (const espy_node *node = &tree->nodes.at[tree->root]; !node->is_twig; node = &tree->nodes.at[node->child[0]])
        height++;
    return height;
}

/* An item splits at most one leaf, and an empty tree needs one to begin with. Also, count the items that leaves have
 * beyond four. Each new item adds at most one to that, and each split takes four away. */
static uint32_t most_new_leaves(const espy_tree *tree, uint32_t more)
{
    return smaller_count(more, (tree->count + more) / 4 + 1);
}

/* A new leaf splits at most one node on each level, and the new levels have fewer nodes than there are new leaves.
 *
 * Also, count the children that nodes have beyond four: at most 4 * nodes at first. A new leaf adds one. A split takes
 * four away and adds one to the parent. So 3 * splits <= 4 * nodes + new leaves. New roots come on top of that: one,
 * and another for no fewer than four leaves, up to 12, since 4^12 is more than ESPY_MAX_COUNT. */
static uint32_t most_new_nodes(const espy_tree *tree, uint32_t new_leaves)
{
    uint32_t new_roots = smaller_count(1 + new_leaves / 4, 12);
    return smaller_count(new_leaves * (tree_height(tree) + 2), (4 * tree->node_count + new_leaves) / 3 + new_roots);
}

static espy_status reserve_pack_scratch(espy_heap *heap, espy_tree *tree, uint32_t count)
{
    return espy_buffer_resize(heap, &tree->scratch.buffer, ESPY_BYTES(tree->scratch, 3 * (uint64_t)count));
}

/* Packing is worth its time for a large share of the items, and each time that their number has doubled. */
espy_status espy_tree_begin_adding(espy_heap *heap, espy_tree *tree, uint32_t more, bool may_pack)
{
    uint32_t total = tree->count + more;
    bool is_large = more >= FEWEST_TO_PACK && more > tree->count / 8;
    bool packs = may_pack && (is_large || (total >= FEWEST_TO_PACK && total > 2 * tree->packed));
    uint32_t new_leaves = packs ? more / ESPY_WIDTH + 1 : most_new_leaves(tree, more);
    uint32_t leaves = tree->leaf_count + new_leaves;
    uint32_t nodes = packs ? leaves / (ESPY_WIDTH - 1) + 8 : tree->node_count + most_new_nodes(tree, new_leaves);
    ESPY_TRY(ESPY_RESERVE(heap, tree->places, total));
    ESPY_TRY(ESPY_RESERVE(heap, tree->leaves, leaves));
    ESPY_TRY(ESPY_RESERVE(heap, tree->leaf_homes, leaves));
    ESPY_TRY(ESPY_RESERVE(heap, tree->nodes, nodes));
    if (packs) ESPY_TRY(reserve_pack_scratch(heap, tree, total));
    tree->is_filling = packs;
    return ESPY_OK;
}

void espy_tree_finish_adding(espy_heap *heap, espy_tree *tree)
{
    if (!tree->is_filling) return;
    espy_tree_pack(tree);
    espy_buffer_free(heap, &tree->scratch.buffer);
    tree->is_filling = false;
}

static bool are_same_bounds(espy_bounds a, espy_bounds b)
{
    return espy_same(a.box.min, b.box.min) && espy_same(a.box.max, b.box.max) && a.layers == b.layers;
}

/* Stores a child's bounds, and refits the nodes above it for as long as that changes them. */
static void refit_upward(espy_tree *tree, uint32_t home, espy_bounds bounds)
{
    while (home != ESPY_NONE) {
        espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
        if (are_same_bounds(espy_child_bounds(node, home % ESPY_WIDTH), bounds)) return;
        espy_set_child_bounds(node, home % ESPY_WIDTH, bounds);
        bounds = espy_node_bounds(node);
        home = node->home;
    }
}

static void refit_leaf(espy_tree *tree, uint32_t leaf)
{
    refit_upward(tree, tree->leaf_homes.at[leaf], espy_leaf_bounds(&tree->leaves.at[leaf]));
}

static uint32_t vacant_lanes(const espy_leaf *leaf)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) lanes |= (uint32_t)(leaf->word[lane] == ESPY_ITEM_EMPTY) << lane;
    return lanes;
}

typedef struct leaf_choice {
    espy_box box; /* the new item's */
    float cost;
    uint32_t leaf;
    int nodes_left; /* that may be searched once there is a leaf, which bounds the time where all boxes overlap */
} leaf_choice;

/* A leaf costs what it would grow by, and a little of its size, so that one long edge does not attract all the others.
 * A node grows by no more than any leaf under it, so one that grows by more than the best cost is passed over. */
static void choose_leaf_under(const espy_tree *tree, const espy_node *node, leaf_choice *choice)
{
    float growths[ESPY_WIDTH], costs[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_box child = espy_child_bounds(node, lane).box;
        growths[lane] = espy_box_size(espy_box_union(child, choice->box)) - espy_box_size(child);
        costs[lane] = growths[lane] + espy_box_size(child) / 16;
    }
    choice->nodes_left--;
    for (uint32_t tried = 0; tried < node->count; tried++) {
        uint32_t best = 0;
        for (uint32_t lane = 1; lane < node->count; lane++) best = costs[lane] < costs[best] ? lane : best;
        if (node->is_twig) {
            if (costs[best] >= choice->cost) return;
            choice->cost = costs[best];
            choice->leaf = node->child[best];
            return;
        }
        if (growths[best] < choice->cost) choose_leaf_under(tree, &tree->nodes.at[node->child[best]], choice);
        if (choice->nodes_left <= 0) return;
        costs[best] = FLT_MAX;
    }
}

static float growth_of_leaf(const espy_tree *tree, uint32_t leaf, espy_box box)
{
    uint32_t home = tree->leaf_homes.at[leaf];
    espy_box old = espy_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH).box;
    return espy_box_size(espy_box_union(old, box)) - espy_box_size(old);
}

static uint32_t leaf_with_room_for(espy_tree *tree, espy_box box)
{
    if (tree->is_filling) {
        bool has_room = tree->leaf_count && vacant_lanes(&tree->leaves.at[tree->leaf_count - 1]);
        return has_room ? tree->leaf_count - 1 : espy_tree_new_leaf(tree);
    }
    if (!tree->count) {
        tree->root = espy_tree_new_node(tree, true);
        espy_tree_adopt(tree, tree->root, espy_tree_new_leaf(tree), (espy_bounds){box, 0, 0});
        return 0;
    }
    leaf_choice choice = {box, FLT_MAX, ESPY_NONE, MOST_NODES_SEARCHED};
    choose_leaf_under(tree, &tree->nodes.at[tree->root], &choice);
    uint32_t leaf = choice.leaf;
    if (vacant_lanes(&tree->leaves.at[leaf])) return leaf;
    espy_tree_split_leaf(tree, leaf);
    uint32_t sibling = tree->leaf_count - 1;
    return growth_of_leaf(tree, sibling, box) < growth_of_leaf(tree, leaf, box) ? sibling : leaf;
}

void espy_tree_add(espy_tree *tree, const espy_item *item)
{
    ESPY_ASSERT(item->word == tree->count);
    espy_box box = espy_box_around(item->path.from, item->path.to);
    uint32_t leaf = leaf_with_room_for(tree, box);
    ESPY_ASSERT(tree->leaf_count <= ESPY_CAPACITY(tree->leaves) && tree->node_count <= ESPY_CAPACITY(tree->nodes));
    espy_tree_put(tree, leaf * ESPY_WIDTH + espy_lowest_bit(vacant_lanes(&tree->leaves.at[leaf])), item);
    tree->id_count = ++tree->count;
    if (tree->is_filling) return;
    for (uint32_t home = tree->leaf_homes.at[leaf]; home != ESPY_NONE; home = tree->nodes.at[home / ESPY_WIDTH].home) {
        espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
        uint32_t lane = home % ESPY_WIDTH;
        espy_set_child_box(node, lane, espy_box_union(espy_child_bounds(node, lane).box, box));
        node->layers[lane] |= item->layers;
    }
}

static uint32_t *home_of_child(espy_tree *tree, const espy_node *node, uint32_t lane)
{
    return node->is_twig ? &tree->leaf_homes.at[node->child[lane]] : &tree->nodes.at[node->child[lane]].home;
}

/* Takes a child from its parent, whose last child takes its lane. */
static void drop_child(espy_tree *tree, uint32_t home)
{
    espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
    uint32_t lane = home % ESPY_WIDTH, last = --node->count;
    node->child[lane] = node->child[last];
    *home_of_child(tree, node, lane) = home;
    espy_set_child_bounds(node, lane, espy_child_bounds(node, last));
    espy_set_child_bounds(node, last, (espy_bounds){{{ESPY_FAR, ESPY_FAR}, {-ESPY_FAR, -ESPY_FAR}}, 0, 0});
}

static void free_leaf(espy_tree *tree, uint32_t index)
{
    uint32_t last = --tree->leaf_count, home = tree->leaf_homes.at[last];
    if (index == last) return;
    espy_leaf *leaf = &tree->leaves.at[index];
    *leaf = tree->leaves.at[last];
    tree->leaf_homes.at[index] = home;
    tree->nodes.at[home / ESPY_WIDTH].child[home % ESPY_WIDTH] = index;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
        if (leaf->word[lane] != ESPY_ITEM_EMPTY) tree->places.at[leaf->word[lane]] = index * ESPY_WIDTH + lane;
}

static void free_node(espy_tree *tree, uint32_t index)
{
    uint32_t last = --tree->node_count;
    if (index == last) return;
    espy_node *node = &tree->nodes.at[index];
    *node = tree->nodes.at[last];
    if (node->home == ESPY_NONE)
        tree->root = index;
    else
        tree->nodes.at[node->home / ESPY_WIDTH].child[node->home % ESPY_WIDTH] = index;
    for (uint32_t lane = 0; lane < node->count; lane++) *home_of_child(tree, node, lane) = index * ESPY_WIDTH + lane;
}

/* Frees an empty leaf, and the nodes that had nothing else under them. Other items must remain. */
static void drop_leaf(espy_tree *tree, uint32_t leaf)
{
    uint32_t home = tree->leaf_homes.at[leaf], index = home / ESPY_WIDTH;
    drop_child(tree, home);
    free_leaf(tree, leaf);
    while (!tree->nodes.at[index].count) {
        home = tree->nodes.at[index].home;
        drop_child(tree, home);
        free_node(tree, index);
        bool parent_has_moved_here = home / ESPY_WIDTH == tree->node_count;
        if (!parent_has_moved_here) index = home / ESPY_WIDTH;
    }
    refit_upward(tree, tree->nodes.at[index].home, espy_node_bounds(&tree->nodes.at[index]));

    while (tree->nodes.at[tree->root].count == 1 && !tree->nodes.at[tree->root].is_twig) {
        uint32_t old_root = tree->root;
        tree->root = tree->nodes.at[old_root].child[0];
        tree->nodes.at[tree->root].home = ESPY_NONE;
        free_node(tree, old_root);
    }
}

void espy_tree_delete(espy_tree *tree, uint32_t id)
{
    ESPY_ASSERT(id < tree->count && !tree->is_filling);
    uint32_t place = tree->places.at[id], leaf = place / ESPY_WIDTH;
    uint32_t last_place = tree->places.at[--tree->count];
    tree->id_count = tree->count;
    tree->places.at[id] = last_place;
    tree->leaves.at[last_place / ESPY_WIDTH].word[last_place % ESPY_WIDTH] = id;
    espy_leaf_vacate(&tree->leaves.at[leaf], place % ESPY_WIDTH);

    if (!tree->count)
        espy_tree_clear(tree);
    else if (vacant_lanes(&tree->leaves.at[leaf]) == (1U << ESPY_WIDTH) - 1)
        drop_leaf(tree, leaf);
    else
        refit_leaf(tree, leaf);
    if (tree->count < tree->packed / 4) tree->packed = tree->count;
}

void espy_tree_relabel(espy_tree *tree, uint32_t id, uint32_t layers, uint32_t tag)
{
    uint32_t place = tree->places.at[id];
    espy_leaf *leaf = &tree->leaves.at[place / ESPY_WIDTH];
    leaf->layers[place % ESPY_WIDTH] = layers;
    leaf->tag[place % ESPY_WIDTH] = tag;
    refit_leaf(tree, place / ESPY_WIDTH);
}

void espy_tree_pack_if_sparse(espy_heap *heap, espy_tree *tree)
{
    if (tree->leaf_count < FEWEST_TO_PACK || tree->count >= 2 * tree->leaf_count) return;
    tree->is_filling = reserve_pack_scratch(heap, tree, tree->count) == ESPY_OK;
    espy_tree_finish_adding(heap, tree);
}

void espy_tree_trim(espy_heap *heap, espy_tree *tree)
{
    ESPY_TRIM(heap, tree->leaves, tree->leaf_count);
    ESPY_TRIM(heap, tree->leaf_homes, tree->leaf_count);
    ESPY_TRIM(heap, tree->nodes, tree->node_count);
    ESPY_TRIM(heap, tree->places, tree->count);
}

#ifdef ESPY_CHECKED

/* Returns the number of items under a node. */
static uint32_t validate_tree_node(const espy_tree *tree, uint32_t index, uint32_t height, uint32_t *nodes)
{
    const espy_node *node = &tree->nodes.at[index];
    ESPY_ASSERT(index < tree->node_count && node->count > 0 && (node->is_twig != 0) == (height == 1));
    uint32_t items = 0;
    ++*nodes;
    for (uint32_t lane = node->count; lane < ESPY_WIDTH; lane++) ESPY_ASSERT(!node->layers[lane]);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->child[lane], home = index * ESPY_WIDTH + lane;
        if (!node->is_twig) {
            items += validate_tree_node(tree, child, height - 1, nodes);
            ESPY_ASSERT(tree->nodes.at[child].home == home);
            ESPY_ASSERT(are_same_bounds(espy_child_bounds(node, lane), espy_node_bounds(&tree->nodes.at[child])));
            continue;
        }
        const espy_leaf *leaf = &tree->leaves.at[child];
        ESPY_ASSERT(child < tree->leaf_count && tree->leaf_homes.at[child] == home);
        ESPY_ASSERT(are_same_bounds(espy_child_bounds(node, lane), espy_leaf_bounds(leaf)));
        uint64_t used = ~vacant_lanes(leaf) & ((1U << ESPY_WIDTH) - 1);
        ESPY_ASSERT(used);
        for (; used; items++) {
            uint32_t item_lane = espy_pop_bit(&used), id = leaf->word[item_lane];
            ESPY_ASSERT(id < tree->count && tree->places.at[id] == child * ESPY_WIDTH + item_lane);
        }
    }
    return items;
}

void espy_tree_validate(const espy_tree *tree)
{
    uint32_t nodes = 0, items = tree->count ? validate_tree_node(tree, tree->root, tree_height(tree), &nodes) : 0;
    ESPY_ASSERT(items == tree->count && nodes == tree->node_count);
    ESPY_ASSERT(!tree->count || tree->nodes.at[tree->root].home == ESPY_NONE);
    ESPY_ASSERT(!tree->is_filling && !tree->scratch.at);
}

#endif
