/* Sight of any part of a body. This is the way into this folder.
 *
 * The answer is defined by a few points (bearings.h): the centre, one on each edge of the shape, and one on each of 64
 * bearings across the body's width. A point shows if the exact tests of walls/ find it clear from the eye and from the
 * centre, and it is on no wall. So nothing leaks, and what can be missed is under 2% of the width.
 *
 *     survey.c       one pass over the walls nearby, which rules out most bearings or all of them
 *     points.wide.h  settles most of a round body's points, in floats
 *     look.c         what shows at one instant
 *     glimpse.c      when something first shows, during a step */
#ifndef ESPY_SIGHT_LOOK_H
#define ESPY_SIGHT_LOOK_H

#include "geometry/area.h"
#include "geometry/sweep.h"
#include "store/bodies.h"
#include "walls/blockers.h"

/* An eye and a body that each move straight, from time 0 to time 1 of the viewer's span. */
typedef struct espy_look {
    const espy_viewer *viewer;
    espy_path eye, centre;
    double y_scale;      /* 1 / aspect */
    espy_footprint body; /* a point, if sight goes by centres */
} espy_look;

/* The radius of a disc about the centre that holds the body. It is 0 for a point. */
static inline double espy_look_radius(const espy_look *look) { return look->body.radius + look->body.extent; }

/* The layers of wall that hide a unit from a sensor or a query. */
static inline uint32_t espy_layers_that_hide(uint32_t blocked_by, uint32_t seen_over)
{
    return blocked_by & ~seen_over;
}

/* A look at a unit as it is now, at time 1. Makes the viewer that unit's, and keeps a pointer to it. */
espy_look espy_look_at_unit(espy_viewer *viewer, espy_vec2 eye, double y_scale, espy_sight sight,
                            const espy_units *units, uint32_t slot);

/* Does some part of a body that touches the area show inside it? The pose is the body's at that time. */
bool espy_look_sees(const espy_look *look, double time, const espy_area *area, const espy_relative_pose *pose);

typedef struct espy_survey espy_survey;

/* Two sets of a body's strips of bearing. The rest are in doubt. */
typedef struct espy_sure_strips {
    uint64_t shown, hidden;
} espy_sure_strips;

/* A kernel, in points.wide.h. It takes a disc on the ground from the eye, and a survey that lists all its edges. */
typedef espy_sure_strips espy_sort_strips_fn(const espy_survey *survey, espy_dvec centre, double radius);

/* The share of the body's width that no wall hides, at time 1. */
float espy_look_exposure(const espy_look *look, espy_sort_strips_fn *sort_strips);

typedef struct espy_glimpse {
    double time;              /* after the span if there is none */
    bool may_be_after_centre; /* which can flash past a slit, and must then be followed on its own */
} espy_glimpse;

/* When part of the body is first found to show, in a span throughout which it touches the area. It may miss under a
 * quarter of the width. Nothing may be sensed at time 0, and the flag says the same of time 1. */
espy_glimpse espy_look_first_glimpse(const espy_look *look, const espy_area *area, espy_dvec first_facing,
                                     espy_dvec last_facing, espy_time_span span, bool is_unseen_at_end);

#endif
