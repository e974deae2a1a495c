/* Changing the tree one edge at a time, in time that follows its height, and keeping its memory in proportion. */
#include "base/assert.h"
#include "index/nodes.h"

enum { FEWEST_TO_PACK = 64 };

static uint32_t smaller_count(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* An edge splits at most one leaf, and an empty tree needs one to begin with. Also, count the edges that leaves have
 * beyond four. Each new edge adds at most one to that, and each split takes four away. */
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
    return smaller_count(new_leaves * (espy_tree_height(tree) + 2),
                         (4 * tree->node_count + new_leaves) / 3 + new_roots);
}

static espy_status reserve_pack_scratch(espy_heap *heap, espy_tree *tree, uint32_t count)
{
    return espy_buffer_resize(heap, &tree->scratch.buffer,
                              ESPY_BYTES(tree->scratch, ESPY_PACKING_KEYS * (uint64_t)count));
}

/* Packing is worth its time for a large share of the edges, and each time that their number has doubled. */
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
    ESPY_TRY(ESPY_RESERVE(heap, tree->nodes, nodes));
    if (packs) ESPY_TRY(reserve_pack_scratch(heap, tree, total));
    tree->is_filling = packs;
    return ESPY_OK;
}

void espy_tree_finish_adding(espy_heap *heap, espy_tree *tree)
{
    if (!tree->is_filling) return;
    espy_tree_pack(tree, tree->scratch.at);
    espy_buffer_free(heap, &tree->scratch.buffer);
    tree->is_filling = false;
}

/* Stores a child's bounds, and refits the nodes above it for as long as that changes them. */
static void refit_upward(espy_tree *tree, uint32_t home, espy_bounds bounds)
{
    while (home != ESPY_NONE) {
        espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
        if (espy_same_bounds(espy_child_bounds(node, home % ESPY_WIDTH), bounds)) return;
        espy_set_child_bounds(node, home % ESPY_WIDTH, bounds);
        bounds = espy_node_bounds(node);
        home = node->home;
    }
}

static void refit_leaf(espy_tree *tree, uint32_t leaf)
{
    refit_upward(tree, tree->leaves.at[leaf].home, espy_leaf_bounds(&tree->leaves.at[leaf]));
}

static uint32_t leaf_for_new_edge(espy_tree *tree, uint32_t index, espy_box box)
{
    if (tree->is_filling) {
        bool has_room = tree->leaf_count && espy_vacant_lanes(&tree->leaves.at[tree->leaf_count - 1]);
        return has_room ? tree->leaf_count - 1 : espy_tree_new_leaf(tree);
    }
    /* A wall's edges come one after another, so most can join the one before with no search. */
    if (tree->count) return espy_tree_leaf_with_room(tree, box, index ? index - 1 : 1);
    uint32_t leaf = espy_tree_new_leaf(tree);
    tree->root = espy_tree_new_node(tree, true);
    espy_tree_adopt(tree, tree->root, leaf, (espy_bounds){box, 0});
    return leaf;
}

static void file_edge(espy_tree *tree, const espy_blocker *blocker)
{
    espy_box box = espy_box_of_edge(blocker->edge);
    uint32_t leaf = leaf_for_new_edge(tree, blocker->index, box);
    espy_tree_put(tree, leaf * ESPY_WIDTH + espy_lowest_bit(espy_vacant_lanes(&tree->leaves.at[leaf])), blocker);
    if (tree->is_filling) return;
    for (uint32_t home = tree->leaves.at[leaf].home; home != ESPY_NONE; home = tree->nodes.at[home / ESPY_WIDTH].home) {
        espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
        espy_bounds old = espy_child_bounds(node, home % ESPY_WIDTH);
        espy_set_child_bounds(node, home % ESPY_WIDTH,
                              (espy_bounds){espy_box_union(old.box, box), old.layers | blocker->layers});
    }
}

void espy_tree_add(espy_tree *tree, const espy_blocker *blocker)
{
    ESPY_ASSERT(blocker->index == tree->count && tree->count < ESPY_CAPACITY(tree->places));
    file_edge(tree, blocker);
    tree->count++;
}

/* Frees an empty leaf, and the nodes that had nothing else under them. Other edges must remain. */
static void drop_leaf(espy_tree *tree, uint32_t leaf)
{
    uint32_t home = tree->leaves.at[leaf].home, index = home / ESPY_WIDTH;
    espy_tree_drop_child(tree, home);
    espy_tree_free_leaf(tree, leaf);
    while (!tree->nodes.at[index].count) {
        home = tree->nodes.at[index].home;
        espy_tree_drop_child(tree, home);
        espy_tree_free_node(tree, index);
        bool parent_has_moved_here = home / ESPY_WIDTH == tree->node_count;
        if (!parent_has_moved_here) index = home / ESPY_WIDTH;
    }
    refit_upward(tree, tree->nodes.at[index].home, espy_node_bounds(&tree->nodes.at[index]));

    while (tree->nodes.at[tree->root].count == 1 && !tree->nodes.at[tree->root].has_leaves) {
        uint32_t old_root = tree->root;
        tree->root = tree->nodes.at[old_root].child[0];
        tree->nodes.at[tree->root].home = ESPY_NONE;
        espy_tree_free_node(tree, old_root);
    }
}

/* `count` must already leave the edge out. */
static void unfile_edge(espy_tree *tree, uint32_t place)
{
    uint32_t leaf = place / ESPY_WIDTH;
    espy_tree_vacate(tree, place);
    if (!tree->count) {
        tree->leaf_count = 0;
        tree->node_count = 0;
    } else if (espy_vacant_lanes(&tree->leaves.at[leaf]) == ESPY_ALL_LANES) {
        drop_leaf(tree, leaf);
    } else {
        refit_leaf(tree, leaf);
    }
}

void espy_tree_remove(espy_tree *tree, uint32_t index)
{
    ESPY_ASSERT(index < tree->count && !tree->is_filling);
    uint32_t place = tree->places.at[index];
    uint32_t last_place = tree->places.at[--tree->count];
    tree->places.at[index] = last_place;
    tree->leaves.at[last_place / ESPY_WIDTH].index[last_place % ESPY_WIDTH] = index;
    if (tree->count < tree->packed / 4) tree->packed = tree->count;
    unfile_edge(tree, place);
}

void espy_tree_relabel(espy_tree *tree, uint32_t index, uint32_t layers, uint32_t owner)
{
    uint32_t place = tree->places.at[index];
    espy_leaf *leaf = &tree->leaves.at[place / ESPY_WIDTH];
    leaf->layers[place % ESPY_WIDTH] = layers;
    leaf->owner[place % ESPY_WIDTH] = owner;
    refit_leaf(tree, place / ESPY_WIDTH);
}

/* Twice the leaves of a packed tree, and over three times its nodes. A move takes one new leaf at most, so the moves
 * between two packings are in proportion to the edges. */
espy_tree_room espy_room_to_move(uint32_t edge_count)
{
    if (!edge_count) return (espy_tree_room){0};
    uint32_t leaves = 2 * (edge_count / ESPY_WIDTH + 1);
    return (espy_tree_room){leaves, leaves / 2 + 4, ESPY_PACKING_KEYS * edge_count};
}

void espy_tree_move(espy_tree *tree, uint32_t index, espy_edge edge, uint64_t *scratch)
{
    espy_tree_room room = espy_room_to_move(tree->count);
    ESPY_ASSERT(room.leaves <= ESPY_CAPACITY(tree->leaves) && room.nodes <= ESPY_CAPACITY(tree->nodes));
    if (tree->leaf_count >= room.leaves || tree->node_count + most_new_nodes(tree, 1) > room.nodes)
        espy_tree_pack(tree, scratch);
    espy_blocker blocker = espy_tree_blocker(tree, index);
    blocker.edge = edge;
    tree->count--;
    unfile_edge(tree, tree->places.at[index]);
    file_edge(tree, &blocker);
    tree->count++;
}

void espy_tree_pack_if_sparse(espy_heap *heap, espy_tree *tree)
{
    if (tree->leaf_count < FEWEST_TO_PACK || tree->count >= 2 * tree->leaf_count) return;
    tree->is_filling = reserve_pack_scratch(heap, tree, tree->count) == ESPY_OK;
    espy_tree_finish_adding(heap, tree);
}

void espy_tree_trim(espy_heap *heap, espy_tree *tree, espy_tree_room kept)
{
    ESPY_TRIM(heap, tree->leaves, espy_most(tree->leaf_count, kept.leaves));
    ESPY_TRIM(heap, tree->nodes, espy_most(tree->node_count, kept.nodes));
    ESPY_TRIM(heap, tree->places, tree->count);
}

espy_extent *espy_tree_extents(const espy_tree *tree, espy_extent *next)
{
    *next++ = ESPY_EXTENT(tree->leaves, tree->leaf_count);
    *next++ = ESPY_EXTENT(tree->nodes, tree->node_count);
    *next++ = ESPY_EXTENT(tree->places, tree->count);
    *next++ = ESPY_EXTENT(tree->scratch, 0);
    return next;
}

#ifdef ESPY_CHECKED

/* Returns the number of edges under a node. */
static uint32_t validate_tree_node(const espy_tree *tree, uint32_t index, uint32_t height, uint32_t *nodes)
{
    const espy_node *node = &tree->nodes.at[index];
    ESPY_ASSERT(index < tree->node_count && node->count > 0 && (node->has_leaves != 0) == (height == 1));
    uint32_t edges = 0;
    ++*nodes;
    for (uint32_t lane = node->count; lane < ESPY_WIDTH; lane++) ESPY_ASSERT(!node->layers[lane]);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->child[lane], home = index * ESPY_WIDTH + lane;
        if (!node->has_leaves) {
            edges += validate_tree_node(tree, child, height - 1, nodes);
            ESPY_ASSERT(tree->nodes.at[child].home == home);
            ESPY_ASSERT(espy_same_bounds(espy_child_bounds(node, lane), espy_node_bounds(&tree->nodes.at[child])));
            continue;
        }
        const espy_leaf *leaf = &tree->leaves.at[child];
        ESPY_ASSERT(child < tree->leaf_count && tree->leaves.at[child].home == home);
        ESPY_ASSERT(espy_same_bounds(espy_child_bounds(node, lane), espy_leaf_bounds(leaf)));
        uint64_t used = ~espy_vacant_lanes(leaf) & ESPY_ALL_LANES;
        ESPY_ASSERT(used);
        for (; used; edges++) {
            uint32_t edge_lane = espy_pop_bit(&used), edge = leaf->index[edge_lane];
            ESPY_ASSERT(edge < tree->count && tree->places.at[edge] == child * ESPY_WIDTH + edge_lane);
        }
    }
    return edges;
}

void espy_tree_validate(const espy_tree *tree)
{
    uint32_t nodes = 0, edges = tree->count ? validate_tree_node(tree, tree->root, espy_tree_height(tree), &nodes) : 0;
    ESPY_ASSERT(edges == tree->count && nodes == tree->node_count);
    ESPY_ASSERT(!tree->count || tree->nodes.at[tree->root].home == ESPY_NONE);
    ESPY_ASSERT(!tree->is_filling && !tree->scratch.at);
}

#endif
