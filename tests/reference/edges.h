/* The model's walls as plain edges. A tile map gives one edge per face, unmerged. */
#ifndef TESTS_EDGES_H
#define TESTS_EDGES_H

#include "model.h"
#include "verdict.h"

typedef struct model_edge {
    espy_vec2 from, to;
    const model_wall *wall;
    point inward;  /* toward the solid tile, or the inside of a convex polygon; else zero */
    bool is_owned; /* by a unit that has not been removed */
} model_edge;

typedef struct edge_list {
    model_edge *edges;
    size_t count;
} edge_list;

static inline bool is_tile_face(const model_edge *edge) { return edge->wall->map.columns > 0; }

/* Does a line that leaves a face of this tile map start out inside its solid tiles? For points on a coarse grid. */
bool leaves_into_tiles(const model_wall *wall, point start, point direction);

/* Of every enabled wall. */
edge_list edges_of(const model *m);
void edges_destroy(edge_list *list);

/* Those that block a line between two units, for a sensor that ignores a third. Any of them may be null. */
edge_list edges_between(const edge_list *all, uint32_t blocked_by, espy_unit a, espy_unit b, espy_unit ignored);

#endif
