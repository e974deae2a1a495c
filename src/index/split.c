/* Finding room for a new edge. It goes into the leaf that it enlarges least. A full leaf is halved, which needs a lane
 * in its parent, so a full parent is halved first, and so on up to a new root.
 *
 * The search for that leaf goes back up to try other nodes. If it took the best child at each level and no other, nodes
 * would overlap more with every change, and lines on a map whose tiles had all changed would take four times as long.
 */
#include "base/assert.h"
#include "index/nodes.h"

#include <float.h>

enum { MOST_NODES_SEARCHED = 32 };

static espy_box box_of_leaf(const espy_tree *tree, uint32_t leaf)
{
    uint32_t home = tree->leaves.at[leaf].home;
    return espy_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH).box;
}

static float growth_to_take_in(espy_box old, espy_box box)
{
    return espy_box_size(espy_box_union(old, box)) - espy_box_size(old);
}

typedef struct leaf_choice {
    espy_box box; /* the new edge's */
    float cost;
    uint32_t leaf;
    int nodes_left; /* before the search stops going back, which bounds its time where all boxes overlap */
} leaf_choice;

/* A leaf costs what it would grow by, and a little of its size, so that one long edge does not attract all the others.
 * A node grows by no more than any leaf under it, so one that grows by more than the best cost is passed over. */
static void choose_leaf_under(const espy_tree *tree, const espy_node *node, leaf_choice *choice)
{
    float growths[ESPY_WIDTH], costs[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_box child = espy_child_bounds(node, lane).box;
        growths[lane] = growth_to_take_in(child, choice->box);
        costs[lane] = growths[lane] + espy_box_size(child) / 16;
    }
    choice->nodes_left--;
    for (uint32_t tried = 0; tried < node->count; tried++) {
        uint32_t best = 0;
        for (uint32_t lane = 1; lane < node->count; lane++) best = costs[lane] < costs[best] ? lane : best;
        if (node->has_leaves) {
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

/* Which of eight boxes lie in the far half of their spread, as bits. */
static uint32_t far_half(const espy_box *boxes)
{
    espy_box all = boxes[0];
    for (int i = 1; i < ESPY_WIDTH; i++) all = espy_box_union(all, boxes[i]);
    bool by_x = all.max.x - all.min.x >= all.max.y - all.min.y;
    float centres[ESPY_WIDTH];
    for (int i = 0; i < ESPY_WIDTH; i++)
        centres[i] = by_x ? boxes[i].min.x + boxes[i].max.x : boxes[i].min.y + boxes[i].max.y;

    uint32_t half = 0;
    for (int i = 0; i < ESPY_WIDTH; i++) {
        int before = 0;
        for (int j = 0; j < ESPY_WIDTH; j++)
            before += (centres[j] < centres[i]) | ((centres[j] == centres[i]) & (j < i));
        half |= (uint32_t)(before >= ESPY_WIDTH / 2) << i;
    }
    return half;
}

static void store_child_bounds(espy_tree *tree, uint32_t home, espy_bounds bounds)
{
    espy_set_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH, bounds);
}

/* Halves a full node whose parent has a lane free. */
static void split_node(espy_tree *tree, uint32_t index)
{
    espy_node *node = &tree->nodes.at[index];
    uint32_t sibling = espy_tree_new_node(tree, node->has_leaves);
    espy_box boxes[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) boxes[lane] = espy_child_bounds(node, lane).box;
    uint32_t moving = far_half(boxes);

    /* From the last lane down, so that dropping a child moves only one that stays. */
    for (uint32_t lane = ESPY_WIDTH; lane--;) {
        if (!(moving >> lane & 1)) continue;
        uint32_t child = node->child[lane];
        espy_bounds bounds = espy_child_bounds(node, lane);
        espy_tree_drop_child(tree, index * ESPY_WIDTH + lane);
        espy_tree_adopt(tree, sibling, child, bounds);
    }
    store_child_bounds(tree, node->home, espy_node_bounds(node));
    espy_tree_adopt(tree, node->home / ESPY_WIDTH, sibling, espy_node_bounds(&tree->nodes.at[sibling]));
}

/* Frees a lane beside the child that lives at `*home`, which may move. */
static void make_room_beside(espy_tree *tree, const uint32_t *home)
{
    uint32_t index = *home / ESPY_WIDTH;
    espy_node *node = &tree->nodes.at[index];
    if (node->count < ESPY_WIDTH) return;
    if (node->home == ESPY_NONE) {
        tree->root = espy_tree_new_node(tree, false);
        espy_tree_adopt(tree, tree->root, index, espy_node_bounds(node));
    }
    make_room_beside(tree, &node->home);
    split_node(tree, index);
}

/* Returns the new half. */
static uint32_t split_leaf(espy_tree *tree, uint32_t index)
{
    espy_leaf *leaf = &tree->leaves.at[index];
    make_room_beside(tree, &leaf->home);
    uint32_t sibling = espy_tree_new_leaf(tree);
    espy_box boxes[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_edge edge = espy_leaf_blocker(leaf, lane).edge;
        boxes[lane] = espy_box_of_edge(edge);
    }
    for (uint64_t moving = far_half(boxes); moving;) {
        uint32_t lane = espy_pop_bit(&moving);
        espy_blocker blocker = espy_leaf_blocker(leaf, lane);
        espy_tree_put(tree, sibling * ESPY_WIDTH + lane, &blocker);
        espy_tree_vacate(tree, index * ESPY_WIDTH + lane);
    }
    store_child_bounds(tree, leaf->home, espy_leaf_bounds(leaf));
    espy_tree_adopt(tree, leaf->home / ESPY_WIDTH, sibling, espy_leaf_bounds(&tree->leaves.at[sibling]));
    return sibling;
}

uint32_t espy_tree_leaf_with_room(espy_tree *tree, espy_box box, uint32_t neighbour)
{
    uint32_t beside = tree->places.at[neighbour] / ESPY_WIDTH;
    ESPY_ASSERT(beside < tree->leaf_count);
    if (espy_boxes_meet(box_of_leaf(tree, beside), box) && espy_vacant_lanes(&tree->leaves.at[beside])) return beside;

    leaf_choice choice = {box, FLT_MAX, ESPY_NONE, MOST_NODES_SEARCHED};
    choose_leaf_under(tree, &tree->nodes.at[tree->root], &choice);
    if (espy_vacant_lanes(&tree->leaves.at[choice.leaf])) return choice.leaf;
    uint32_t sibling = split_leaf(tree, choice.leaf);
    bool is_nearer =
        growth_to_take_in(box_of_leaf(tree, sibling), box) < growth_to_take_in(box_of_leaf(tree, choice.leaf), box);
    return is_nearer ? sibling : choice.leaf;
}
