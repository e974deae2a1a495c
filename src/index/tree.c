/* Changing a tree one item at a time. Packing, in pack.c, repairs the wear. */
#include "index/tree.h"

static const espy_bounds no_bounds = {{{ESPY_FAR, ESPY_FAR}, {-ESPY_FAR, -ESPY_FAR}}, 0, 0};

static espy_bounds joined_bounds(espy_bounds a, espy_bounds b)
{
    return (espy_bounds){espy_box_union(a.box, b.box), espy_maxf(a.radius, b.radius), a.layers | b.layers};
}

static espy_bounds item_bounds(const espy_item *item)
{
    return (espy_bounds){espy_box_around(item->path.from, item->path.to), item->radius, item->layers};
}

/* Pairs first, so that the comparisons do not wait for each other. */
static float least_of_lanes(const float *v)
{
    return espy_minf(espy_minf(espy_minf(v[0], v[4]), espy_minf(v[1], v[5])),
                     espy_minf(espy_minf(v[2], v[6]), espy_minf(v[3], v[7])));
}

static float most_of_lanes(const float *v)
{
    return espy_maxf(espy_maxf(espy_maxf(v[0], v[4]), espy_maxf(v[1], v[5])),
                     espy_maxf(espy_maxf(v[2], v[6]), espy_maxf(v[3], v[7])));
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
        float away = leaf->word[lane] == ESPY_ITEM_EMPTY ? ESPY_FAR : 0; /* an empty lane's ends are at 0 */
        min_x[lane] = espy_minf(leaf->from_x[lane], leaf->to_x[lane]) + away;
        min_y[lane] = espy_minf(leaf->from_y[lane], leaf->to_y[lane]) + away;
        max_x[lane] = espy_maxf(leaf->from_x[lane], leaf->to_x[lane]) - away;
        max_y[lane] = espy_maxf(leaf->from_y[lane], leaf->to_y[lane]) - away;
    }
    espy_box box = {{least_of_lanes(min_x), least_of_lanes(min_y)}, {most_of_lanes(max_x), most_of_lanes(max_y)}};
    return (espy_bounds){box, most_of_lanes(leaf->radius), layers_of_lanes(leaf->layers)};
}

espy_bounds espy_node_bounds(const espy_node *node)
{
    espy_box box = {{least_of_lanes(node->min_x), least_of_lanes(node->min_y)},
                    {most_of_lanes(node->max_x), most_of_lanes(node->max_y)}};
    return (espy_bounds){box, most_of_lanes(node->radius), layers_of_lanes(node->layers)};
}

/* Twice what packing needs, so that splits seldom force one; the constants cover part-filled ends. */
static uint32_t leaf_budget(uint32_t items) { return items / 4 + 8; }
static uint32_t node_budget(uint32_t items) { return items / 24 + (items > 16 ? 48 : 4); }

espy_status espy_tree_reserve(espy_heap *heap, espy_tree *tree, uint32_t count, uint32_t id_count)
{
    if (id_count > tree->id_count) {
        ESPY_TRY(ESPY_RESERVE(heap, tree->places, id_count));
        tree->id_count = id_count;
    }
    if (count <= tree->room) return ESPY_OK;
    ESPY_TRY(ESPY_RESERVE(heap, tree->leaves, leaf_budget(count)));
    ESPY_TRY(ESPY_RESERVE(heap, tree->leaf_homes, leaf_budget(count)));
    ESPY_TRY(ESPY_RESERVE(heap, tree->nodes, node_budget(count)));
    ESPY_TRY(ESPY_RESERVE(heap, tree->scratch, 3 * (uint64_t)count));
    tree->room = count;
    return ESPY_OK;
}

uint32_t espy_tree_new_leaf(espy_tree *tree)
{
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) espy_leaf_vacate(&tree->leaves.at[tree->leaf_count], lane);
    return tree->leaf_count++;
}

static void disown_children(espy_node *node)
{
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) espy_set_child_bounds(node, lane, no_bounds);
    node->count = 0;
}

uint32_t espy_tree_new_node(espy_tree *tree, bool is_twig)
{
    espy_node *node = &tree->nodes.at[tree->node_count];
    *node = (espy_node){.is_twig = is_twig, .home = ESPY_NONE};
    disown_children(node);
    return tree->node_count++;
}

void espy_tree_adopt(espy_tree *tree, uint32_t parent, uint32_t child, espy_bounds bounds)
{
    espy_node *node = &tree->nodes.at[parent];
    uint32_t lane = node->count++;
    node->child[lane] = child;
    espy_set_child_bounds(node, lane, bounds);
    *(node->is_twig ? &tree->leaf_homes.at[child] : &tree->nodes.at[child].home) = parent * ESPY_WIDTH + lane;
}

static void store_bounds(espy_tree *tree, uint32_t home, espy_bounds bounds)
{
    espy_set_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH, bounds);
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

/* Halves a full node whose parent has a lane free. */
static void split_node(espy_tree *tree, uint32_t index)
{
    espy_node *node = &tree->nodes.at[index], old = *node;
    uint32_t sibling = espy_tree_new_node(tree, old.is_twig);
    espy_box boxes[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) boxes[lane] = espy_child_bounds(&old, lane).box;
    uint32_t moving = far_half(boxes);

    disown_children(node);
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
        espy_tree_adopt(tree, moving >> lane & 1 ? sibling : index, old.child[lane], espy_child_bounds(&old, lane));
    store_bounds(tree, node->home, espy_node_bounds(node));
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

void espy_tree_split_leaf(espy_tree *tree, uint32_t index)
{
    const uint32_t *home = &tree->leaf_homes.at[index];
    make_room_beside(tree, home);
    uint32_t sibling = espy_tree_new_leaf(tree);
    espy_leaf *leaf = &tree->leaves.at[index];
    espy_box boxes[ESPY_WIDTH];
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_path path = espy_leaf_path(leaf, lane);
        boxes[lane] = espy_box_around(path.from, path.to);
    }
    for (uint64_t moving = far_half(boxes); moving;) {
        uint32_t lane = espy_pop_bit(&moving);
        espy_item item = espy_leaf_item(leaf, lane);
        espy_tree_put(tree, sibling * ESPY_WIDTH + lane, &item);
        espy_leaf_vacate(leaf, lane);
    }
    store_bounds(tree, *home, espy_leaf_bounds(leaf));
    espy_tree_adopt(tree, *home / ESPY_WIDTH, sibling, espy_leaf_bounds(&tree->leaves.at[sibling]));
}

/* The child that must grow least to take in the bounds; of those, the smallest. */
static uint32_t closest_child(const espy_node *node, espy_bounds bounds, bool by_layers)
{
    float stranger = by_layers ? ESPY_FAR : 0;
    int32_t costs[ESPY_WIDTH];
    for (int32_t lane = 0; lane < ESPY_WIDTH; lane++) {
        espy_bounds child = espy_child_bounds(node, (uint32_t)lane);
        espy_box both = espy_box_union(child.box, bounds.box);
        float size = child.box.max.x - child.box.min.x + (child.box.max.y - child.box.min.y);
        float cost = both.max.x - both.min.x + (both.max.y - both.min.y) - size * 0.9375F;
        cost += bounds.layers & ~child.layers ? stranger : 0;
        costs[lane] = (int32_t)(espy_float_bits(cost) & 0x7FFFFFF8U) | lane;
    }
    int32_t least = costs[0];
    for (uint32_t lane = 1; lane < ESPY_WIDTH; lane++) {
        int32_t cost = lane < node->count ? costs[lane] : INT32_MAX;
        least = cost < least ? cost : least;
    }
    return (uint32_t)least % ESPY_WIDTH;
}

static uint32_t closest_leaf(const espy_tree *tree, uint32_t index, espy_bounds bounds)
{
    for (;;) {
        const espy_node *node = &tree->nodes.at[index];
        index = node->child[closest_child(node, bounds, tree->is_parted && index == tree->root)];
        if (node->is_twig) {
            espy_prefetch_leaf(&tree->leaves.at[index]);
            return index;
        }
    }
}

static uint32_t empty_lanes(const espy_leaf *leaf)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) lanes |= (uint32_t)(leaf->word[lane] == ESPY_ITEM_EMPTY) << lane;
    return lanes;
}

/* Could one more split, passed all the way up from this leaf, run out of leaves or nodes? */
static bool is_out_of_room(const espy_tree *tree, uint32_t leaf)
{
    uint32_t nodes = tree->node_count + 1;
    for (uint32_t home = tree->leaf_homes.at[leaf]; home != ESPY_NONE; nodes++)
        home = tree->nodes.at[home / ESPY_WIDTH].home;
    return tree->leaf_count == leaf_budget(tree->room) || nodes > node_budget(tree->room);
}

void espy_tree_insert(espy_tree *tree, const espy_item *item)
{
    if (!tree->count) {
        espy_tree_clear(tree);
        espy_tree_append(tree, item);
        espy_tree_pack(tree);
        return;
    }
    if (++tree->inserted > tree->packed + ESPY_WIDTH) espy_tree_pack(tree);

    espy_bounds bounds = item_bounds(item);
    uint32_t leaf = closest_leaf(tree, tree->root, bounds), vacant = empty_lanes(&tree->leaves.at[leaf]);
    while (!vacant) {
        uint32_t from;
        if (is_out_of_room(tree, leaf)) {
            espy_tree_pack(tree);
            from = tree->root;
        } else {
            espy_tree_split_leaf(tree, leaf);
            from = tree->leaf_homes.at[leaf] / ESPY_WIDTH;
        }
        leaf = closest_leaf(tree, from, bounds), vacant = empty_lanes(&tree->leaves.at[leaf]);
    }

    espy_tree_put(tree, leaf * ESPY_WIDTH + espy_lowest_bit(vacant), item);
    tree->count++, tree->largest_radius = espy_maxf(tree->largest_radius, item->radius);
    for (uint32_t home = tree->leaf_homes.at[leaf]; home != ESPY_NONE; home = tree->nodes.at[home / ESPY_WIDTH].home) {
        espy_bounds old = espy_child_bounds(&tree->nodes.at[home / ESPY_WIDTH], home % ESPY_WIDTH);
        store_bounds(tree, home, joined_bounds(old, bounds));
    }
}

static void narrow_bounds_above(espy_tree *tree, uint32_t index)
{
    const espy_node *node = &tree->nodes.at[index];
    for (; node->home != ESPY_NONE; node = &tree->nodes.at[node->home / ESPY_WIDTH])
        store_bounds(tree, node->home, espy_node_bounds(node));
    tree->largest_radius = espy_node_bounds(node).radius;
}

void espy_tree_remove(espy_tree *tree, uint32_t id)
{
    uint32_t place = tree->places.at[id], index = place / ESPY_WIDTH;
    espy_leaf *leaf = &tree->leaves.at[index];
    float radius = leaf->radius[place % ESPY_WIDTH];
    espy_leaf_vacate(leaf, place % ESPY_WIDTH);
    store_bounds(tree, tree->leaf_homes.at[index], espy_leaf_bounds(leaf));

    if (--tree->count < tree->packed / 4)
        espy_tree_pack(tree);
    else if (radius > tree->leaf_size / 4) /* a giant that has gone must not go on widening searches */
        narrow_bounds_above(tree, tree->leaf_homes.at[index] / ESPY_WIDTH);
}

void espy_tree_clear(espy_tree *tree) { tree->count = tree->leaf_count = tree->node_count = 0; }

void espy_tree_append(espy_tree *tree, const espy_item *item)
{
    if (tree->count % ESPY_WIDTH == 0) espy_tree_new_leaf(tree);
    espy_tree_put(tree, tree->count++, item);
}

espy_extent *espy_tree_extents(const espy_tree *tree, espy_extent *next)
{
    *next++ = ESPY_EXTENT(tree->leaves, tree->leaf_count);
    *next++ = ESPY_EXTENT(tree->leaf_homes, tree->leaf_count);
    *next++ = ESPY_EXTENT(tree->nodes, tree->node_count);
    *next++ = ESPY_EXTENT(tree->places, tree->id_count);
    *next++ = ESPY_EXTENT(tree->scratch, 0);
    return next;
}
