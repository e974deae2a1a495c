/* The points of a round body that bearings.h defines, in floats and a bearing to a lane. An edge surely hides a point,
 * surely does not, or leaves it to the exact tests of look.c. All is on the ground, from the eye. */
#ifndef WIDE_POINTS_H
#define WIDE_POINTS_H

#include "lanes/boxes.h"
#include "sight/survey.h"

typedef struct wide_disc {
    espy_vec2 centre;
    float radius, distance;
    float pad; /* how far one of its points may be from the exact one */
} wide_disc;

ESPY_INLINE wide_disc wide_disc_at(espy_vec2 centre, float radius)
{
    float distance = sqrtf(centre.x * centre.x + centre.y * centre.y);
    return (wide_disc){centre, radius, distance, WIDE_PAD * (distance + radius) + 1e-15F};
}

/* From nearer, the eye may be inside it. */
ESPY_INLINE bool wide_has_fan(const wide_disc *disc) { return disc->distance > disc->radius + disc->pad; }

/* As espy_ray_of_strip. No sine is over 63/64, so a cosine loses at most a factor of six to rounding. */
ESPY_INLINE wide_vec wide_rays_of_strips(const wide_disc *disc, wide_float strips)
{
    wide_float share = wide_mul_add(strips, wide_all(2.0F / ESPY_STRIPS), wide_all(1.0F / ESPY_STRIPS - 1));
    wide_float sine = wide_scale(share, disc->radius / disc->distance);
    wide_float cosine = wide_sqrt(wide_sub(wide_all(1), wide_square(sine)));
    wide_vec axis = wide_vec_all((espy_vec2){disc->centre.x / disc->distance, disc->centre.y / disc->distance});
    return (wide_vec){wide_sub(wide_mul(axis.x, cosine), wide_mul(axis.y, sine)),
                      wide_mul_add(axis.y, cosine, wide_mul(axis.x, sine))};
}

/* Each is above 0 by the margin with which it is so. */
typedef struct wide_meeting {
    wide_float misses, crosses;
} wide_meeting;

/* For an edge and some lines, all from the origin. */
ESPY_INLINE wide_meeting wide_meeting_of(wide_vec first, wide_vec second, wide_vec lines)
{
    wide_float first_side = wide_cross(lines, first);
    wide_float second_side = wide_cross(lines, second);
    wide_float start_side = wide_cross(first, second);
    wide_float end_side = wide_sub(wide_add(start_side, first_side), second_side);
    wide_float low = wide_max(wide_min(first_side, second_side), wide_min(start_side, end_side));
    wide_float high = wide_min(wide_max(first_side, second_side), wide_max(start_side, end_side));
    return (wide_meeting){wide_max(low, wide_negate(high)), wide_min(wide_negate(low), high)};
}

typedef struct wide_point_lanes {
    wide_mask are_missed, are_hidden;
} wide_point_lanes;

/* An edge hides a point if it crosses the line to it from the eye or from the centre. */
ESPY_INLINE wide_point_lanes wide_points_past_edge(const wide_disc *disc, wide_vec points, espy_edge edge, float blur)
{
    wide_vec first = wide_vec_all(edge.from);
    wide_vec second = wide_vec_all(edge.to);
    wide_vec centre = wide_vec_all(disc->centre);
    wide_meeting from_eye = wide_meeting_of(first, second, points);
    wide_meeting from_centre =
        wide_meeting_of(wide_between(centre, first), wide_between(centre, second), wide_between(centre, points));
    /* Moving a point changes an area by at most that times the lengths in it. */
    wide_float size = wide_plus(wide_add(wide_rough_length(first), wide_rough_length(second)), 4 * disc->distance);
    wide_float margin = wide_mul(size, wide_mul_add(size, wide_all(WIDE_AREA_ROUNDING), wide_all(blur + disc->pad)));
    return (wide_point_lanes){wide_greater(wide_min(from_eye.misses, from_centre.misses), margin),
                              wide_greater(wide_max(from_eye.crosses, from_centre.crosses), margin)};
}

static espy_sure_strips wide_sort_strips(const espy_survey *survey, espy_dvec centre, double radius)
{
    static const float first_strips[] = {0, 1, 2, 3, 4, 5, 6, 7};
    wide_disc disc = wide_disc_at(espy_narrow(centre), (float)radius);
    if (!wide_has_fan(&disc)) return (espy_sure_strips){0, 0};
    espy_edge edges[ESPY_MOST_NEAR_EDGES];
    for (uint32_t i = 0; i < survey->near_count; i++)
        edges[i] = (espy_edge){espy_narrow(survey->near[i].from), espy_narrow(survey->near[i].to)};

    espy_sure_strips strips = {ESPY_ALL_STRIPS, 0};
    WIDE_EACH (first, ESPY_STRIPS) {
        wide_vec rays = wide_rays_of_strips(&disc, wide_plus(wide_load(first_strips), (float)first));
        wide_vec points = wide_vec_scale(rays, wide_dot(rays, wide_vec_all(disc.centre)));
        for (uint32_t i = 0; i < survey->near_count; i++) {
            wide_point_lanes lanes = wide_points_past_edge(&disc, points, edges[i], (float)survey->near[i].blur);
            strips.shown &= ~wide_set_unless(lanes.are_missed, first);
            strips.hidden |= wide_set(lanes.are_hidden, first);
        }
    }
    return strips;
}

#endif
