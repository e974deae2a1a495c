/* A tree of boxes, eight wide, over segments with a radius: units' paths, or walls' edges.
 * It needs no bounds and no cell size. Its shape affects speed only, never an answer. */
#ifndef ESPY_INDEX_TREE_H
#define ESPY_INDEX_TREE_H

#include "base/heap.h"
#include "geometry/vec.h"

enum { ESPY_WIDTH = 8, ESPY_TREE_EXTENTS = 5 };

#define ESPY_ITEM_ID 0x03FFFFFFU    /* the bits of an item's word that name it; the rest are its owner's flags */
#define ESPY_ITEM_EMPTY 0x40000000U /* the whole word of an empty lane, whose layers are 0 */

typedef struct espy_item {
    espy_path path;
    float radius;
    uint32_t layers, word;
    uint32_t tag; /* the owner's */
} espy_item;

/* Eight items, field by field, as the vector code loads them. What every query reads comes first. */
typedef struct espy_leaf {
    float to_x[ESPY_WIDTH], to_y[ESPY_WIDTH];
    uint32_t layers[ESPY_WIDTH], word[ESPY_WIDTH];
    float radius[ESPY_WIDTH];
    uint32_t tag[ESPY_WIDTH];
    float from_x[ESPY_WIDTH], from_y[ESPY_WIDTH];
} espy_leaf;

/* What a parent knows of a child. The box leaves out the radius, which each aspect flattens in its own way. */
typedef struct espy_bounds {
    espy_box box;
    float radius;
    uint32_t layers;
} espy_bounds;

/* What a step's refit found in a twig's leaves, with a bit for each. */
typedef struct espy_leaf_news {
    uint32_t stirred; /* an item moves or is fresh */
    uint32_t fresh, tagged;
    float travel_square; /* of the longest path */
} espy_leaf_news;

/* The bounds of up to eight children. A twig is a node whose children are leaves. */
typedef struct espy_node {
    float min_x[ESPY_WIDTH], min_y[ESPY_WIDTH], max_x[ESPY_WIDTH], max_y[ESPY_WIDTH], radius[ESPY_WIDTH];
    uint32_t layers[ESPY_WIDTH], child[ESPY_WIDTH];
    uint32_t count, is_twig;
    uint32_t home; /* its parent * ESPY_WIDTH + its lane there, or ESPY_NONE for the root */
    espy_leaf_news news;
    uint32_t padding;
} espy_node;

typedef struct espy_tree {
    ESPY_ARRAY(espy_leaf) leaves;
    ESPY_ARRAY(uint32_t) leaf_homes;
    ESPY_ARRAY(espy_node) nodes;
    ESPY_ARRAY(uint32_t) places;  /* by item id: its leaf * ESPY_WIDTH + its lane */
    ESPY_ARRAY(uint64_t) scratch; /* for packing */
    uint32_t count, id_count, leaf_count, node_count, root;
    uint32_t packed, inserted; /* items at the last packing, and insertions since */
    uint32_t room;             /* items that have been reserved for */
    uint32_t parted_layers;    /* the layers that some searches skip, which packing may keep apart */
    float tallness;       /* searches are typically 1 + this times as tall as wide, and packing shapes leaves alike */
    float largest_radius; /* at least that of any item */
    bool is_parted;       /* the root's children are groups of layers */
    bool is_filling;      /* items are being appended, to be packed together */
    float leaf_size;      /* a typical leaf's width plus height at the last packing */
} espy_tree;

/* Makes room for `count` items in all, with ids below `id_count`. Nothing else here allocates or fails. */
espy_status espy_tree_reserve(espy_heap *heap, espy_tree *tree, uint32_t count, uint32_t id_count);

/* These two may repack, which moves items: find one by its place each time. */
void espy_tree_insert(espy_tree *tree, const espy_item *item);
void espy_tree_remove(espy_tree *tree, uint32_t id);

/* To fill a tree at once: clear it, append, and pack before any other use. */
void espy_tree_clear(espy_tree *tree);
void espy_tree_append(espy_tree *tree, const espy_item *item);

/* Rebuilds the tree with full, compact leaves. */
void espy_tree_pack(espy_tree *tree);

/* The calls for edges, in edit.c. Items are numbered from 0 with no gaps. */

/* Makes room for `more` items. With `may_pack`, it may choose to rebuild the tree with them, and then it cannot be
 * searched until espy_tree_finish_adding. */
espy_status espy_tree_begin_adding(espy_heap *heap, espy_tree *tree, uint32_t more, bool may_pack);
void espy_tree_add(espy_tree *tree, const espy_item *item);
void espy_tree_finish_adding(espy_heap *heap, espy_tree *tree);

/* The last item takes this one's number. */
void espy_tree_delete(espy_tree *tree, uint32_t id);

void espy_tree_relabel(espy_tree *tree, uint32_t id, uint32_t layers, uint32_t tag);

/* Both give memory back, and neither can fail. Packing takes time in proportion to the tree. */
void espy_tree_pack_if_sparse(espy_heap *heap, espy_tree *tree);
void espy_tree_trim(espy_heap *heap, espy_tree *tree);

#ifdef ESPY_CHECKED
void espy_tree_validate(const espy_tree *tree);
#endif

espy_bounds espy_leaf_bounds(const espy_leaf *leaf);
espy_bounds espy_node_bounds(const espy_node *node);

/* Building blocks, for packing. */
void espy_tree_split_leaf(espy_tree *tree, uint32_t index);
uint32_t espy_tree_new_leaf(espy_tree *tree);
uint32_t espy_tree_new_node(espy_tree *tree, bool is_twig);
void espy_tree_adopt(espy_tree *tree, uint32_t parent, uint32_t child, espy_bounds bounds);

espy_extent *espy_tree_extents(const espy_tree *tree, espy_extent *next);

ESPY_INLINE void espy_prefetch_leaf(const espy_leaf *leaf)
{
    for (size_t line = 0; line < sizeof *leaf; line += 64) ESPY_PREFETCH((const char *)leaf + line);
}

static inline espy_path espy_leaf_path(const espy_leaf *leaf, uint32_t lane)
{
    return (espy_path){{leaf->from_x[lane], leaf->from_y[lane]}, {leaf->to_x[lane], leaf->to_y[lane]}};
}

static inline void espy_leaf_set_path(espy_leaf *leaf, uint32_t lane, espy_path path)
{
    leaf->from_x[lane] = path.from.x, leaf->from_y[lane] = path.from.y;
    leaf->to_x[lane] = path.to.x, leaf->to_y[lane] = path.to.y;
}

static inline espy_item espy_leaf_item(const espy_leaf *leaf, uint32_t lane)
{
    return (espy_item){espy_leaf_path(leaf, lane), leaf->radius[lane], leaf->layers[lane], leaf->word[lane],
                       leaf->tag[lane]};
}

static inline void espy_leaf_set_item(espy_leaf *leaf, uint32_t lane, const espy_item *item)
{
    espy_leaf_set_path(leaf, lane, item->path);
    leaf->radius[lane] = item->radius, leaf->layers[lane] = item->layers;
    leaf->word[lane] = item->word, leaf->tag[lane] = item->tag;
}

static inline void espy_leaf_vacate(espy_leaf *leaf, uint32_t lane)
{
    espy_leaf_set_item(leaf, lane, &(espy_item){.word = ESPY_ITEM_EMPTY, .tag = ESPY_NONE});
}

static inline espy_item espy_tree_item(const espy_tree *tree, uint32_t id)
{
    uint32_t place = tree->places.at[id];
    return espy_leaf_item(&tree->leaves.at[place / ESPY_WIDTH], place % ESPY_WIDTH);
}

/* Writes an item into a place, and leaves the boxes above it alone. */
static inline void espy_tree_put(espy_tree *tree, uint32_t place, const espy_item *item)
{
    espy_leaf_set_item(&tree->leaves.at[place / ESPY_WIDTH], place % ESPY_WIDTH, item);
    tree->places.at[item->word & ESPY_ITEM_ID] = place;
}

static inline espy_bounds espy_child_bounds(const espy_node *node, uint32_t lane)
{
    return (espy_bounds){{{node->min_x[lane], node->min_y[lane]}, {node->max_x[lane], node->max_y[lane]}},
                         node->radius[lane],
                         node->layers[lane]};
}

static inline void espy_set_child_box(espy_node *node, uint32_t lane, espy_box box)
{
    node->min_x[lane] = box.min.x, node->min_y[lane] = box.min.y;
    node->max_x[lane] = box.max.x, node->max_y[lane] = box.max.y;
}

static inline void espy_set_child_bounds(espy_node *node, uint32_t lane, espy_bounds bounds)
{
    espy_set_child_box(node, lane, bounds.box);
    node->radius[lane] = bounds.radius, node->layers[lane] = bounds.layers;
}

#endif
