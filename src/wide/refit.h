/* Copies this step's paths into the leaves of some twigs, and fits the leaves' boxes to them. */
#ifndef WIDE_REFIT_H
#define WIDE_REFIT_H

#include "wide/boxes.h"

/* Most leaves are full of units that have only moved. */
ESPY_INLINE bool wide_is_plain_leaf(const espy_leaf *leaf)
{
    wide_mask flags = {0};
    WIDE_EACH_PART (part) flags |= wide_load_words(leaf->word + part);
    return wide_bits((flags & (int32_t)(~ESPY_ITEM_ID | ESPY_BODY_GHOST)) == 0) == WIDE_ALL_LANES;
}

/* Returns the leaf's box, and sets its bit in the news that applies. */
ESPY_INLINE espy_box wide_refit_leaf(espy_leaf *leaf, const espy_path *paths, bool plain, bool ends_only, uint32_t bit,
                                     espy_leaf_news *news, wide_float *travel_square)
{
    wide_box all = {0};
    wide_mask moving = {0}, fresh = {0}, untagged = ~moving;
    WIDE_EACH_PART (part) {
        wide_four path = wide_gather_paths(paths, leaf, part);
        wide_vec from = {path.a, path.b}, to = {path.c, path.d};
        wide_mask word = wide_load_words(leaf->word + part);
        if (!plain) {
            wide_mask ghost = wide_layers_meet(word, wide_all_words(ESPY_BODY_GHOST));
            wide_mask still =
                wide_layers_meet(word, wide_all_words(ESPY_BODY_GHOST | ESPY_BODY_STREAK | ESPY_ITEM_EMPTY));
            to = wide_vec_select(ghost, wide_leaf_to(leaf, part), to);
            from = wide_vec_select(still | wide_all_words(0 - (uint32_t)ends_only), to, from);
            fresh |= wide_is_fresh(word);
        }
        wide_store(leaf->from_x + part, from.x), wide_store(leaf->from_y + part, from.y);
        wide_store(leaf->to_x + part, to.x), wide_store(leaf->to_y + part, to.y);

        wide_box box = wide_box_around(from, to);
        if (!plain) box = wide_box_unless(word == (int32_t)ESPY_ITEM_EMPTY, box);
        all = part ? wide_box_union(all, box) : box;
        moving |= (from.x != to.x) | (from.y != to.y);
        wide_vec move = wide_sub(to, from);
        *travel_square = wide_max(*travel_square, wide_dot(move, move));
        untagged &= wide_load_words(leaf->tag + part);
    }
    news->stirred |= wide_bits(moving | fresh) ? bit : 0;
    news->fresh |= !plain && wide_bits(fresh) ? bit : 0;
    news->tagged |= wide_bits(untagged < 0) != WIDE_ALL_LANES ? bit : 0;
    return wide_box_of_lanes(all);
}

ESPY_INLINE void wide_prefetch_paths(const espy_tree *tree, const espy_node *twig, const espy_path *paths)
{
    for (uint32_t child = 0; child < twig->count; child++)
        for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
            ESPY_PREFETCH(&paths[espy_body_slot(tree->leaves.at[twig->child[child]].word[lane])]);
}

static uint64_t wide_refit(espy_world *world, const uint32_t *twigs, uint32_t count, bool ends_only)
{
    espy_tree *tree = &world->bodies.tree;
    const espy_path *paths = world->units.paths.at;
    float per_length = 16 / espy_maxf(tree->leaf_size, 1e-20F);
    bool is_large = world->units.slots.count > (world->workspace.task_count > 1 ? 0 : 16 * WIDE_CACHED_UNITS);
    /* Out of the cache, asking whether a leaf is plain costs more than it saves. */
    bool seeks_plain = !ends_only && tree->count <= WIDE_CACHED_UNITS;
    uint64_t looseness = 0;
    for (uint32_t i = 0; i < count; i++) {
        espy_node *twig = &tree->nodes.at[twigs[i]];
        if (is_large && i + 1 < count) wide_prefetch_paths(tree, &tree->nodes.at[twigs[i + 1]], paths);
        espy_leaf_news news = {0};
        wide_float travel_square = wide_all(0);
        float size = 0;
        for (uint32_t lane = 0, leaves = twig->count; lane < leaves; lane++) {
            espy_leaf *leaf = &tree->leaves.at[twig->child[lane]];
            espy_box box = seeks_plain && wide_is_plain_leaf(leaf)
                               ? wide_refit_leaf(leaf, paths, true, false, 1U << lane, &news, &travel_square)
                               : wide_refit_leaf(leaf, paths, false, ends_only, 1U << lane, &news, &travel_square);
            espy_set_child_box(twig, lane, box);
            if (lane == 0) size = box.max.x - box.min.x + (box.max.y - box.min.y); /* a sample is enough */
        }
        twig->news = news, twig->news.travel_square = wide_most(travel_square);
        looseness += (uint32_t)espy_minf(espy_maxf(size, 0) * per_length, 128);
    }
    return looseness;
}

static void wide_refit_above_twigs(espy_tree *tree, espy_node *node)
{
    for (uint32_t lane = 0; !node->is_twig && lane < node->count; lane++) {
        espy_node *child = &tree->nodes.at[node->child[lane]];
        if (!child->is_twig) wide_refit_above_twigs(tree, child);
        wide_box all = wide_no_box();
        WIDE_EACH_PART (part) all = wide_box_union(all, wide_child_boxes(child, part));
        espy_set_child_box(node, lane, wide_box_of_lanes(all));
    }
}

#endif
