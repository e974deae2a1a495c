/* Turns the stretches of a horizon into outlines and triangles, clipped to the range and the hole.
 *
 * A region is star-shaped about the eye, so one pass in order of bearing traces it. The outer boundary either sweeps
 * onward, along a wall or the range's arc, or jumps toward or away from the eye, along the edge of a shadow. Each sweep
 * fills the slice between two radials: one triangle from the eye, or two from the hole's edge. A wall inside the hole,
 * or a tile against the eye, leaves nothing to see at its bearings, so it closes the outline, and the next thing in
 * sight starts another.
 *
 * Invariant: triangles meet corner to corner, or pixels would sparkle along their sides. A jump puts a new corner on
 * the side of the triangle before or after it. So the last triangle of each sweep is held back until the next move
 * shows whether it must be split. */
#ifndef ESPY_DRAW_TRACER_H
#define ESPY_DRAW_TRACER_H

#include "draw/pen.h"
#include "horizon/frame.h"
#include "horizon/horizon.h"

/* One of the evenly spaced directions at which arcs have their vertices. */
typedef struct espy_spoke {
    espy_dvec direction;
    double bearing; /* infinite once they are all passed */
    int index;
} espy_spoke;

/* What is filled along one bearing, from the eye or the hole's edge out to the boundary. */
typedef struct espy_radial {
    espy_dvec point;        /* where the outline is, in the sector's frame */
    espy_vec2 outer, inner; /* in the world; a jump away from the eye leaves `outer` behind */
} espy_radial;

typedef struct espy_tracer {
    espy_pen *pen;
    const espy_figure *prototype;
    const espy_frame *frame;
    bool surrounds_eye; /* the outline goes right round and meets itself; clear this at the start if something cuts it
                           open */
    double bearing;     /* how far the trace has come */

    espy_dvec spoke_turn; /* from one spoke to the next */
    espy_spoke spoke;     /* the first that the trace has not passed */
    int spoke_count;

    bool has_outline; /* one is under way, and the rest is about it */
    int first_spoke;
    espy_radial first, last;
    espy_vec2 held_corner; /* with the ends of `last`, it makes the triangle that is held back */
    bool has_jumped_out;   /* away from the eye, since the last sweep */
    espy_vec2 jump_end;    /* if so, where to */
} espy_tracer;

void espy_tracer_start(espy_tracer *tracer, espy_pen *pen, const espy_figure *prototype, const espy_frame *frame);

/* Stretches must come in order. Where there are none, the view is open. */
void espy_tracer_add(espy_tracer *tracer, const espy_stretch *stretch);

void espy_tracer_finish(espy_tracer *tracer);

#endif
