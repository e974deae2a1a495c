/* Up to 64 neighbouring sensors, field by field, that search the tree together. A set of them is 64 bits. */
#ifndef ESPY_STEP_BATCH_H
#define ESPY_STEP_BATCH_H

#include "base/lane_sets.h"
#include "geometry/vec.h"

/* A column has room for a whole vector to be written at its end. */
enum { ESPY_BATCH = 64, ESPY_BATCH_ROOM = ESPY_BATCH + ESPY_MOST_LANES };

typedef struct espy_vec_column {
    float x[ESPY_BATCH_ROOM], y[ESPY_BATCH_ROOM];
} espy_vec_column;

/* The outward normals of a cone's left and right edges, on the ground. */
typedef struct espy_edge_columns {
    espy_vec_column left, right;
} espy_edge_columns;

typedef struct espy_shape_columns {
    float range[ESPY_BATCH], hole[ESPY_BATCH], cos_half[ESPY_BATCH], sin_half[ESPY_BATCH];
    espy_edge_columns at_start, at_end;
} espy_shape_columns;

/* A zone or a beam, as in espy_area, with its facing on the ground at each end of the step. */
typedef struct espy_batch_polygon {
    const espy_vec2 *corners;
    uint32_t count;
    espy_box bounds;
    float margin;
    espy_path turn;
    float angle; /* at least that of the turn, in radians */
} espy_batch_polygon;

typedef struct espy_batch {
    /* From the leaves and the sensors' links. */
    _Alignas(64) uint32_t sensor[ESPY_BATCH_ROOM];
    uint32_t state[ESPY_BATCH_ROOM], target[ESPY_BATCH_ROOM];
    uint32_t carrier[ESPY_BATCH_ROOM]; /* as a proxy with no flags */
    espy_vec_column from, to;          /* the carrier's move, and the eye's once the batch is loaded */

    /* From their kinds. */
    uint32_t detects[ESPY_BATCH], traits[ESPY_BATCH];
    float aspect[ESPY_BATCH], y_scale[ESPY_BATCH];
    espy_shape_columns shape;
    espy_shape_columns keeping;   /* these three only if some sensor has extras */
    uint32_t ignored[ESPY_BATCH]; /* as a proxy, or ESPY_NONE */
    uint32_t excludes[ESPY_BATCH];
    float bow_by_reach[ESPY_BATCH],
        bow_by_spread[ESPY_BATCH]; /* how far a turn bends a unit's path: see batch.wide.h */

    espy_vec_column min, max; /* the box about all that it can keep hold of during the step */

    espy_batch_polygon polygon[ESPY_BATCH]; /* only for those that have one */

    uint32_t count;
    espy_box box;                     /* about all the sensors' */
    uint32_t any_detects, all_detect; /* layers */
    float tallest;                    /* aspect, as espy_units_height has it */
    float stretch, extent_scale;      /* for the flattest: see store/bodies.h */

    uint64_t all, cones, polygons, extras, blockable;
    uint64_t mounted;     /* it has an offset or an angle */
    uint64_t swinging;    /* it has an offset, and its turn is swept */
    uint64_t by_distance; /* it wants the nearest unit, or ranks none */
    uint64_t ranked;      /* the search picks its target */
    uint64_t changed;     /* at time 0, so its old pose proves nothing about what it holds */
    uint64_t snapped;     /* its turn is not swept */
    uint64_t active;      /* it, or a unit near it, moves or has changed */
    uint64_t fast;        /* its move is long for its range, so its box is mostly empty */
    uint64_t walled;      /* some wall may block it */
} espy_batch;

static inline bool espy_is_member(uint64_t set, uint32_t member) { return set >> member & 1; }

static inline espy_vec2 espy_column_at(const espy_vec_column *column, uint32_t member)
{
    return (espy_vec2){column->x[member], column->y[member]};
}

static inline espy_path espy_batch_move(const espy_batch *batch, uint32_t member)
{
    return (espy_path){espy_column_at(&batch->from, member), espy_column_at(&batch->to, member)};
}

/* In lengths of the offset. The normals of a cone's edges were rounded a few times, as floats. */
#define ESPY_EDGE_ROUNDING 1e-5

/* How far a ground offset is beyond the lines of a cone's left and right edges, as x and y. */
static inline espy_dvec espy_beyond_edges(const espy_edge_columns *edges, uint32_t member, espy_dvec offset)
{
    return (espy_dvec){espy_dot(offset, espy_widen(espy_column_at(&edges->left, member))),
                       espy_dot(offset, espy_widen(espy_column_at(&edges->right, member)))};
}

/* At most how far a cone's turn bends a path that comes within `reach` of the eye, with room for that rounding. */
static inline double espy_batch_bow(const espy_batch *batch, uint32_t member, espy_dvec move, double reach)
{
    return reach * batch->bow_by_reach[member] + espy_dot(move, move) / 2 * batch->bow_by_spread[member];
}

#endif
