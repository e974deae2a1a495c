/* A part of a wedge that is compact enough to look up in the index: the trapezoid between two depths.
 *
 *                 . ' |  sides[1]
 *           . ' |     |
 *     eye + - - | - - | - - > axis        Depth is measured along the axis, on the ground.
 *           ' . |     |                   It is never more than the distance from the eye.
 *         inner   ' . |  sides[0]
 *                   outer
 */
#ifndef ESPY_HORIZON_FRUSTUM_H
#define ESPY_HORIZON_FRUSTUM_H

#include "geometry/sight.h"
#include "horizon/frame.h"
#include "horizon/horizon.h"

/* Its vectors are offsets in the world, which spares turning each edge into the frame. */
typedef struct espy_frustum {
    double from, to;      /* bearings, at most a quarter turn apart */
    double inner, outer;  /* depths */
    espy_dvec sides[2];   /* along `from` and `to`, to a depth of 1 */
    espy_dvec depth_axis; /* an offset's depth is its dot product with this */
} espy_frustum;

/* Starts a frustum with no depth. */
void espy_frustum_start(espy_frustum *frustum, const espy_frame *frame, double from, double to);

/* A depth past which nothing between the frustum's sides is in sight or in range. */
double espy_frustum_visible_depth(const espy_frustum *frustum, const espy_frame *frame, const espy_horizon *horizon);

/* A probe that finds every edge which meets the frustum. */
espy_probe espy_frustum_probe(const espy_frustum *frustum, const espy_frame *frame);

/* May an edge come between the frustum's sides, no deeper than `outer`? It tries four separating lines: each side, the
 * edge's own, and the far end. This is stricter than the probe's strip, whose rounding varies with the instruction set,
 * so every platform takes the same edges. */
static inline bool espy_frustum_admits(const espy_frustum *frustum, espy_vec2 eye, espy_edge edge)
{
    espy_dvec a = espy_between(eye, edge.from);
    espy_dvec b = espy_between(eye, edge.to);
    espy_dvec first = frustum->sides[0];
    espy_dvec last = frustum->sides[1];
    if (espy_max(espy_cross(first, a), espy_cross(first, b)) < 0) return false;
    if (espy_max(espy_cross(a, last), espy_cross(b, last)) < 0) return false;

    /* The point depth * side is on the edge's line when depth * cross(side, along) is |area|. */
    double area = espy_orient(eye, edge.from, edge.to);
    espy_dvec along = espy_scale(espy_between(edge.from, edge.to), copysign(1, area));
    if (espy_max(espy_cross(first, along), espy_cross(last, along)) * frustum->outer < fabs(area)) return false;

    /* The ends of a long edge are far away, so the rounding of their depths goes by its length. */
    double nearer_end = espy_min(espy_dot(frustum->depth_axis, a), espy_dot(frustum->depth_axis, b));
    return nearer_end <= frustum->outer + ESPY_SLIVER * espy_taxicab_length(along);
}

#endif
