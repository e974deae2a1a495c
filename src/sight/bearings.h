/* The points of a body that are tested for sight. All is on the ground, with the eye at the origin. */
#ifndef ESPY_SIGHT_BEARINGS_H
#define ESPY_SIGHT_BEARINGS_H

#include "geometry/area.h"

/* A body's width is cut into this many strips of bearing, so a set of them is 64 bits. */
enum { ESPY_STRIPS = 64 };

#define ESPY_ALL_STRIPS UINT64_MAX

/* The first `count` strips, of any number. */
static inline uint64_t espy_strips_below(double count)
{
    if (count >= ESPY_STRIPS) return ESPY_ALL_STRIPS;
    return count < 1 ? 0 : ((uint64_t)1 << (int)count) - 1;
}

/* The rays from the eye across a body's width. */
typedef struct espy_fan {
    const espy_footprint *body;
    espy_dvec centre;
    espy_dvec axis;     /* its middle ray, of length 1 */
    double half_sine;   /* of the angle that the body fills */
    bool surrounds_eye; /* then the rays fill the half turn ahead, and their opposites the rest */
} espy_fan;

espy_fan espy_fan_over(const espy_footprint *body, espy_dvec centre);

/* The ray through the middle of a strip, of length 1. */
espy_dvec espy_ray_of_strip(const espy_fan *fan, uint32_t strip);

/* All the strips but those whose rays are surely outside a cone. */
uint64_t espy_strips_near_cone(const espy_fan *fan, const espy_area *area, espy_dvec facing);

/* Finds the point of a ray that is nearest to the centre, of those in the body and, unless it is NULL, in the area. */
bool espy_point_on_ray(const espy_fan *fan, espy_dvec ray, const espy_area *area, espy_dvec facing, espy_dvec *point);

/* A body that touches an area, however slightly or thinly, shares a point with it on one of a few lines: the area's
 * straight edges, the ray to the body's nearest point for a sector's rim, and one ray for each of its edges for a
 * hole's. */
static inline uint32_t espy_witness_count(const espy_fan *fan, const espy_area *area)
{
    if (espy_area_is_polygon(area)) return area->count;
    return espy_area_edge_count(area) + 1 + (area->sector.hole > 0 ? fan->body->count : 0);
}

/* Finds a point of the body that is within `slack` of the area on one of those lines. */
bool espy_find_witness(const espy_fan *fan, uint32_t index, const espy_area *area, espy_dvec facing, double slack,
                       espy_dvec *point);

#endif
