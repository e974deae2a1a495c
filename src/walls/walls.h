/* The walls, their edges, and the index of the edges that block. */
#ifndef ESPY_WALLS_WALLS_H
#define ESPY_WALLS_WALLS_H

#include "base/pool.h"
#include "geometry/sight.h"
#include "index/tree.h"
#include "store/slots.h"

#include <espy/wall.h>

/* A wall's edges are in chains. A polyline is one chain; a tile map has one for each stretch of each grid line. */
typedef struct espy_wall_record {
    uint64_t user_data;
    espy_unit owner;
    uint32_t layers, edge_count;
    uint32_t block, chain_count; /* a block of the pool: each chain's first edge, then a tile map's cells as bits */
    uint32_t columns, rows;      /* 0 unless it is a tile map */
    espy_vec2 origin, column_axis, row_axis;
    bool enabled;
} espy_wall_record;

typedef struct espy_edge_link {
    uint32_t wall, next;
    espy_solid solid;
} espy_edge_link;

typedef struct espy_walls {
    espy_slots slots;
    ESPY_ARRAY(espy_wall_record) records;
    espy_pool blocks;
    ESPY_ARRAY(espy_edge) edges;
    ESPY_ARRAY(espy_edge_link) links;
    uint32_t edge_slots, edge_count, free_edge; /* `free_edge` heads a chain of the edge_slots - edge_count unused */
    espy_tree tree; /* enabled walls' edges, by index; an item's tag is its wall's slot if that has an owner */
    ESPY_ARRAY(espy_edge) changes; /* edges that have come or gone since the last step */
    uint32_t change_count;
    bool any_owned;   /* so far */
    bool all_changed; /* there were too many to list */
} espy_walls;

/* The status of a call on this wall. */
espy_status espy_check_wall(const espy_world *world, espy_wall wall);

/* Checks a def, and adds a wall with empty chains, `cell_words` zeros and room for `edge_count` edges. */
espy_status espy_walls_begin(espy_world *world, const espy_wall_def *def, uint32_t chain_count, uint32_t cell_words,
                             uint64_t edge_count, espy_wall *wall);

/* Makes room for this many more edges. */
espy_status espy_walls_reserve_edges(espy_heap *heap, espy_walls *walls, uint64_t count);

/* Puts an edge at the front of a chain. */
void espy_walls_add_edge(espy_walls *walls, uint32_t wall, uint32_t chain, espy_edge edge, espy_solid solid);

void espy_walls_clear_chain(espy_walls *walls, uint32_t wall, uint32_t chain);

/* Notes that lines across this edge may have become clear or blocked. */
void espy_walls_note_change(espy_walls *walls, espy_edge edge);

/* Notes that for all of a wall's edges, and tidies the index if they are many. */
void espy_walls_note_wall(espy_walls *walls, uint32_t wall);

/* Begins a step: indexes the changes. */
espy_status espy_walls_prepare(espy_heap *heap, const espy_walls *walls, espy_tree *changes);

void espy_walls_settle(espy_walls *walls);

espy_extent *espy_walls_extents(const espy_walls *walls, espy_extent *next);

static inline uint32_t *espy_wall_block(const espy_walls *walls, uint32_t wall)
{
    return walls->blocks.words.at + walls->records.at[wall].block;
}

#endif
