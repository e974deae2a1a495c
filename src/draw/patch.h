/* A part of a wedge that is compact enough to look up in the index: a trapezoid between two depths. */
#ifndef ESPY_DRAW_PATCH_H
#define ESPY_DRAW_PATCH_H

#include "draw/frame.h"
#include "draw/horizon.h"
#include "geometry/sight.h"
#include "walls/blockers.h"

/* Its vectors are offsets in the world, which spares turning each edge into the frame. */
typedef struct espy_patch {
    double from, to;     /* bearings, at most a quarter turn apart */
    double inner, outer; /* depths, on the ground */
    espy_dvec sides[2];  /* along `from` and `to`, to a depth of 1 */
    espy_dvec gauge;     /* a point's depth is its dot product with this */
    double backdrop[2];  /* 1 over the depth, on each side, of a line behind which the horizon hides everything */
} espy_patch;

/* Starts a patch with no depth. */
void espy_patch_start(espy_patch *patch, const espy_frame *frame, double from, double to);

/* Sets the backdrop, and returns a depth past which nothing is in sight. */
double espy_patch_survey(espy_patch *patch, const espy_frame *frame, const espy_horizon *horizon);

/* A probe that finds every edge which meets the patch. */
espy_probe espy_patch_probe(const espy_patch *patch, const espy_frame *frame);

/* Does an edge come between the patch's sides, no deeper than `outer`, and pass in front of the backdrop somewhere?
 * This is stricter than the probe's strip, whose rounding varies with the instruction set. */
static inline bool espy_patch_admits(const espy_patch *patch, espy_vec2 origin, espy_edge edge)
{
    espy_dvec a = espy_between(origin, edge.from), b = espy_between(origin, edge.to);
    espy_dvec first = patch->sides[0], last = patch->sides[1];
    if (espy_max(espy_cross(first, a), espy_cross(first, b)) < 0) return false;
    if (espy_max(espy_cross(a, last), espy_cross(b, last)) < 0) return false;

    /* The edge's line crosses each side at a depth of `size` over these. */
    double area = espy_orient(origin, edge.from, edge.to), size = fabs(area);
    espy_dvec along = espy_scale(espy_between(edge.from, edge.to), copysign(1, area));
    double on_first = espy_cross(first, along), on_last = espy_cross(last, along);
    if (on_first < patch->backdrop[0] * size && on_last < patch->backdrop[1] * size) return false;
    if (espy_max(on_first, on_last) * patch->outer < size) return false;

    /* The ends of a long edge are far away, so their depths are coarsely rounded. */
    double nearer_end = espy_min(espy_dot(patch->gauge, a), espy_dot(patch->gauge, b));
    return nearer_end <= patch->outer + ESPY_SLIVER * espy_taxicab_length(along);
}

#endif
