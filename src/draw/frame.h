/* A sector's own frame: on the ground, with its centre at the origin and its facing along +x. */
#ifndef ESPY_DRAW_FRAME_H
#define ESPY_DRAW_FRAME_H

#include "draw/bearing.h"
#include "geometry/sector.h"
#include "walls/blockers.h"

typedef struct espy_frame {
    espy_vec2 origin;
    espy_dvec facing;          /* on the ground, of length 1 */
    espy_dvec x_axis, y_axis;  /* in the world */
    double aspect, flattening; /* each is 1 over the other */
    double range, hole, fov;
    espy_dvec side;    /* the direction in which the sector ends; it starts at the mirror image */
    double half_width; /* the bearing of `side` */
    bool all_round;    /* its outline goes right round the centre and meets itself */
} espy_frame;

void espy_frame_set(espy_frame *frame, const espy_posed_sector *posed, double fov);
void espy_frame_face(espy_frame *frame, espy_dvec facing);

/* A box that holds the world's points within a distance of the centre. */
espy_box espy_frame_disc_box(const espy_frame *frame, double radius);

/* A box that holds those of them that are between two directions of length 1, which may be over a half turn apart. */
espy_box espy_frame_wedge_box(const espy_frame *frame, espy_dvec first, espy_dvec last, bool reflex, double radius);

/* A thin wedge fills little of its box. This keeps a probe to the strip that holds `reach` times two world offsets. */
void espy_frame_narrow_probe(const espy_frame *frame, espy_dvec first, espy_dvec last, double reach, espy_probe *probe);

/* The direction of length 1 at a bearing. Those of the sector's own sides are known already. */
static inline espy_dvec espy_frame_direction(const espy_frame *frame, double bearing)
{
    if (fabs(bearing) == frame->half_width) return (espy_dvec){frame->side.x, copysign(frame->side.y, bearing)};
    return espy_normalise(espy_bearing_direction(bearing));
}

static inline espy_dvec espy_frame_from_world(const espy_frame *frame, espy_vec2 point)
{
    espy_dvec offset = espy_between(frame->origin, point);
    return espy_along(frame->facing, (espy_dvec){offset.x, offset.y * frame->flattening});
}

static inline espy_dvec espy_frame_offset(const espy_frame *frame, espy_dvec point)
{
    return espy_add(espy_scale(frame->x_axis, point.x), espy_scale(frame->y_axis, point.y));
}

static inline espy_vec2 espy_frame_to_world(const espy_frame *frame, espy_dvec point)
{
    return espy_narrow(espy_add(espy_widen(frame->origin), espy_frame_offset(frame, point)));
}

#endif
