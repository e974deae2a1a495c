#include "index/nodes.h"

#include "base/assert.h"

/* Pairs first, so that the comparisons do not wait for each other. */
static float least_of_lanes(const float *v)
{
    float low = espy_minf(espy_minf(v[0], v[1]), espy_minf(v[2], v[3]));
    return espy_minf(low, espy_minf(espy_minf(v[4], v[5]), espy_minf(v[6], v[7])));
}

static float most_of_lanes(const float *v)
{
    float low = espy_maxf(espy_maxf(v[0], v[1]), espy_maxf(v[2], v[3]));
    return espy_maxf(low, espy_maxf(espy_maxf(v[4], v[5]), espy_maxf(v[6], v[7])));
}

static uint32_t layers_of_lanes(const uint32_t *layers)
{
    uint32_t all = 0;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) all |= layers[lane];
    return all;
}

espy_bounds espy_leaf_bounds(const espy_leaf *leaf)
{
    float min_x[ESPY_WIDTH], min_y[ESPY_WIDTH], max_x[ESPY_WIDTH], max_y[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        float away = leaf->index[lane] == ESPY_NONE ? ESPY_FAR : 0; /* a vacant lane's ends are at 0 */
        min_x[lane] = espy_minf(leaf->from_x[lane], leaf->to_x[lane]) + away;
        min_y[lane] = espy_minf(leaf->from_y[lane], leaf->to_y[lane]) + away;
        max_x[lane] = espy_maxf(leaf->from_x[lane], leaf->to_x[lane]) - away;
        max_y[lane] = espy_maxf(leaf->from_y[lane], leaf->to_y[lane]) - away;
    }
    espy_box box = {{least_of_lanes(min_x), least_of_lanes(min_y)}, {most_of_lanes(max_x), most_of_lanes(max_y)}};
    return (espy_bounds){box, layers_of_lanes(leaf->layers)};
}

espy_bounds espy_node_bounds(const espy_node *node)
{
    espy_box box = {{least_of_lanes(node->min_x), least_of_lanes(node->min_y)},
                    {most_of_lanes(node->max_x), most_of_lanes(node->max_y)}};
    return (espy_bounds){box, layers_of_lanes(node->layers)};
}

void espy_tree_put(espy_tree *tree, uint32_t place, const espy_blocker *blocker)
{
    espy_leaf *leaf = &tree->leaves.at[place / ESPY_WIDTH];
    uint32_t lane = place % ESPY_WIDTH;
    leaf->from_x[lane] = blocker->edge.from.x;
    leaf->from_y[lane] = blocker->edge.from.y;
    leaf->to_x[lane] = blocker->edge.to.x;
    leaf->to_y[lane] = blocker->edge.to.y;
    leaf->layers[lane] = blocker->layers;
    leaf->owner[lane] = blocker->owner;
    leaf->index[lane] = blocker->index;
    leaf->solid[lane] = blocker->solid;
    if (blocker->index != ESPY_NONE) tree->places.at[blocker->index] = place;
}

uint32_t espy_tree_new_leaf(espy_tree *tree)
{
    ESPY_ASSERT(tree->leaf_count < ESPY_CAPACITY(tree->leaves));
    espy_leaf *leaf = &tree->leaves.at[tree->leaf_count];
    *leaf = (espy_leaf){.home = ESPY_NONE};
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) leaf->index[lane] = ESPY_NONE;
    return tree->leaf_count++;
}

uint32_t espy_tree_new_node(espy_tree *tree, bool has_leaves)
{
    ESPY_ASSERT(tree->node_count < ESPY_CAPACITY(tree->nodes));
    espy_node *node = &tree->nodes.at[tree->node_count];
    *node = (espy_node){.has_leaves = has_leaves, .home = ESPY_NONE};
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) espy_set_child_bounds(node, lane, (espy_bounds){ESPY_NO_BOX, 0});
    return tree->node_count++;
}

/* Tells the child in one of a node's lanes where it is. */
static void set_home_of_child(espy_tree *tree, uint32_t parent, uint32_t lane)
{
    const espy_node *node = &tree->nodes.at[parent];
    if (node->has_leaves)
        tree->leaves.at[node->child[lane]].home = parent * ESPY_WIDTH + lane;
    else
        tree->nodes.at[node->child[lane]].home = parent * ESPY_WIDTH + lane;
}

void espy_tree_adopt(espy_tree *tree, uint32_t parent, uint32_t child, espy_bounds bounds)
{
    espy_node *node = &tree->nodes.at[parent];
    ESPY_ASSERT(node->count < ESPY_WIDTH);
    uint32_t lane = node->count++;
    node->child[lane] = child;
    espy_set_child_bounds(node, lane, bounds);
    set_home_of_child(tree, parent, lane);
}

void espy_tree_drop_child(espy_tree *tree, uint32_t home)
{
    espy_node *node = &tree->nodes.at[home / ESPY_WIDTH];
    uint32_t lane = home % ESPY_WIDTH, last = --node->count;
    node->child[lane] = node->child[last];
    set_home_of_child(tree, home / ESPY_WIDTH, lane);
    espy_set_child_bounds(node, lane, espy_child_bounds(node, last));
    espy_set_child_bounds(node, last, (espy_bounds){ESPY_NO_BOX, 0});
}

void espy_tree_free_leaf(espy_tree *tree, uint32_t index)
{
    uint32_t last = --tree->leaf_count;
    if (index == last) return;
    espy_leaf *leaf = &tree->leaves.at[index];
    *leaf = tree->leaves.at[last];
    tree->nodes.at[leaf->home / ESPY_WIDTH].child[leaf->home % ESPY_WIDTH] = index;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
        if (leaf->index[lane] != ESPY_NONE) tree->places.at[leaf->index[lane]] = index * ESPY_WIDTH + lane;
}

void espy_tree_free_node(espy_tree *tree, uint32_t index)
{
    uint32_t last = --tree->node_count;
    if (index == last) return;
    espy_node *node = &tree->nodes.at[index];
    *node = tree->nodes.at[last];
    if (node->home == ESPY_NONE)
        tree->root = index;
    else
        tree->nodes.at[node->home / ESPY_WIDTH].child[node->home % ESPY_WIDTH] = index;
    for (uint32_t lane = 0; lane < node->count; lane++) set_home_of_child(tree, index, lane);
}

uint32_t espy_tree_height(const espy_tree *tree)
{
    if (!tree->count) return 0;
    uint32_t height = 1;
    for (const espy_node *node = &tree->nodes.at[tree->root]; !node->has_leaves; node = &tree->nodes.at[node->child[0]])
        height++;
    return height;
}
