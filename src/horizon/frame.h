/* A sector's own frame: on the ground, with the eye at the origin and the facing along +x. There its range is a circle,
 * and it covers the bearings from -half_width to half_width. */
#ifndef ESPY_HORIZON_FRAME_H
#define ESPY_HORIZON_FRAME_H

#include "geometry/sector.h"
#include "horizon/bearing.h"
#include "walls/blockers.h"

typedef struct espy_frame {
    espy_vec2 origin;
    espy_dvec facing;         /* on the ground, of length 1 */
    espy_dvec x_axis, y_axis; /* in the world */
    double aspect, y_scale;   /* each is 1 over the other */
    double range, hole, fov;
    espy_dvec side;    /* the direction in which the sector ends; it starts at the mirror image */
    double half_width; /* the bearing of `side` */
} espy_frame;

void espy_frame_set(espy_frame *frame, const espy_posed_sector *posed, double fov);

/* Gives it another facing, on the ground and of length 1. */
void espy_frame_face(espy_frame *frame, espy_dvec facing);

/* A box that holds the world's points within a distance of the eye, on the ground. */
espy_box espy_frame_disc_box(const espy_frame *frame, double radius);

/* A probe that finds every edge which meets the sector. */
espy_probe espy_frame_probe(const espy_frame *frame);

/* A thin wedge fills little of its box. This keeps a probe to the strip that holds the wedge between two offsets in the
 * world, out to `reach` times their length. */
void espy_frame_narrow_probe(const espy_frame *frame, espy_dvec first, espy_dvec last, double reach, espy_probe *probe);

/* The direction of length 1 at a bearing. The sector's own sides are the very ones that sensors test. */
static inline espy_dvec espy_frame_direction(const espy_frame *frame, double bearing)
{
    if (fabs(bearing) == frame->half_width) return (espy_dvec){frame->side.x, copysign(frame->side.y, bearing)};
    return espy_normalise(espy_bearing_direction(bearing));
}

static inline espy_dvec espy_frame_from_world(const espy_frame *frame, espy_vec2 point)
{
    return espy_along(frame->facing, espy_ground_offset(frame->origin, point, frame->y_scale));
}

/* A point of the frame, as an offset from the eye in the world. */
static inline espy_dvec espy_frame_offset(const espy_frame *frame, espy_dvec point)
{
    return espy_add(espy_scale(frame->x_axis, point.x), espy_scale(frame->y_axis, point.y));
}

static inline espy_vec2 espy_frame_to_world(const espy_frame *frame, espy_dvec point)
{
    return espy_narrow(espy_add(espy_widen(frame->origin), espy_frame_offset(frame, point)));
}

#endif
