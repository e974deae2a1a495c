/* What the walls do to a body during a span of time, or at an instant, found in one pass over those near the line.
 * It takes every body as the disc that holds it. */
#ifndef ESPY_SIGHT_SURVEY_H
#define ESPY_SIGHT_SURVEY_H

#include "sight/bearings.h"
#include "sight/look.h"

enum { ESPY_MOST_NEAR_EDGES = 12 };

/* On the ground, from the eye. */
typedef struct espy_near_edge {
    espy_dvec from, to;
    double blur; /* how far rounding may have moved it, or a point of the body */
} espy_near_edge;

struct espy_survey {
    uint64_t hidden;      /* the strips that are surely hidden throughout */
    double shadow_travel; /* the farthest that the shadow of a corner may move while it is on the body */
    double wall_travel;   /* and against the eye, a moving wall that may cross the eye or the body */
    double blur;          /* how far rounding may move a point of the body */
    uint32_t near_count;  /* of the edges that may be in the way, of which the first few are listed */
    espy_near_edge near[ESPY_MOST_NEAR_EDGES]; /* at the end of the span */
};

/* Once every strip is hidden, the rest is left unfinished. */
void espy_survey_walls(const espy_look *look, espy_time_span span, espy_survey *survey);

/* look.c: espy_look_sees, by only some of the strips, and not by the centre. */
bool espy_strips_show(const espy_look *look, double time, const espy_area *area, espy_dvec facing, uint64_t strips);

/* A path's place at a time, exact at its two ends. */
static inline espy_dvec espy_place_on_path(espy_path path, double time)
{
    return time == 1 ? espy_widen(path.to) : espy_path_at(path, time);
}

static inline espy_dvec espy_seen_from(const espy_look *look, espy_dvec eye, espy_dvec place)
{
    return (espy_dvec){place.x - eye.x, (place.y - eye.y) * look->y_scale};
}

#endif
