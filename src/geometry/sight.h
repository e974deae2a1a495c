/* Whether an edge blocks a line of sight. The tests are exact, so seams are tight and sight is symmetric. */
#ifndef ESPY_GEOMETRY_SIGHT_H
#define ESPY_GEOMETRY_SIGHT_H

#include "geometry/vec.h"

#include <espy/wall.h>

typedef enum espy_solid_kind { ESPY_SOLID_NONE, ESPY_SOLID_CONVEX, ESPY_SOLID_TILE } espy_solid_kind;

/* What an edge is the outline of: nothing, a box or convex polygon, or solid tiles. */
typedef struct espy_solid {
    uint8_t kind; /* an espy_solid_kind */
    int8_t side;  /* the sign of espy_orient(edge.from, edge.to, point) for a point inside; 0 for ESPY_SOLID_NONE */
} espy_solid;

static inline int espy_sign(double value) { return (value > 0) - (value < 0); }

double espy_orient_exactly(espy_vec2 a, espy_vec2 b, espy_vec2 c);

/* Twice the signed area of a triangle. The sign is exact. */
static inline double espy_orient(espy_vec2 a, espy_vec2 b, espy_vec2 c)
{
    espy_dvec to_b = espy_between(a, b), to_c = espy_between(a, c);
    double left = to_b.x * to_c.y, right = to_b.y * to_c.x;
    if (fabs(left - right) >= 1e-15 * (fabs(left) + fabs(right))) return left - right;
    return espy_orient_exactly(a, b, c);
}

/* Whether a polygon is convex, and if so which side of its edges is inside. Points may repeat or be in line. */
espy_solid espy_polygon_solid(const espy_vec2 *points, size_t count);

/* For an edge on the line through `from` and `to`: has it a point strictly between them? */
bool espy_edge_overlaps(espy_edge edge, espy_dvec from, espy_dvec to);

/* The rule: has the edge, ends included, a point on the line other than the line's own ends? */
bool espy_edge_blocks(espy_edge edge, espy_vec2 from, espy_vec2 to);

/* For an edge that blocks the line: the fraction of the way at which they first meet, and the edge's normal. */
double espy_edge_meets(espy_edge edge, espy_vec2 from, espy_vec2 to, espy_dvec *normal);

#endif
