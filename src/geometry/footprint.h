/* A footprint is a unit's body as one sensor measures it: on that sensor's ground, about the unit's centre, and not
 * turned by the sensor's facing. It is a convex outline rounded by a radius, and always holds the centre.
 *
 * A disc is the outline whose one corner is the centre, and a capsule has two corners. So one loop over the edges
 * serves for every body. */
#ifndef ESPY_GEOMETRY_FOOTPRINT_H
#define ESPY_GEOMETRY_FOOTPRINT_H

#include "geometry/segment.h"

/* It points into a world's store, so it lasts only until that changes. */
typedef struct espy_footprint {
    const espy_vec2 *corners; /* in the body's own frame, wound from +x toward +y; NULL for a disc */
    uint32_t count;
    espy_dvec axis; /* where that frame's +x points in the world, with length 1 */
    double y_scale; /* of the sensor */
    double radius;
    double extent; /* on the ground, no corner is farther than this from the centre */
} espy_footprint;

static inline espy_footprint espy_disc_footprint(double radius)
{
    return (espy_footprint){.count = 1, .axis = {1, 0}, .y_scale = 1, .radius = radius};
}

static inline bool espy_footprint_is_disc(const espy_footprint *footprint) { return !footprint->corners; }

static inline espy_dvec espy_footprint_corner(const espy_footprint *footprint, uint32_t index)
{
    if (espy_footprint_is_disc(footprint)) return (espy_dvec){0, 0};
    espy_dvec turned = espy_rotated(espy_widen(footprint->corners[index]), footprint->axis);
    return (espy_dvec){turned.x, turned.y * footprint->y_scale};
}

/* From a corner to the next. There are as many edges as corners. */
static inline espy_segment espy_footprint_edge(const espy_footprint *footprint, uint32_t index)
{
    return (espy_segment){espy_footprint_corner(footprint, index),
                          espy_footprint_corner(footprint, index + 1 < footprint->count ? index + 1 : 0)};
}

/* The point in the outline, before it is rounded, that is nearest to a point. Both are offsets from the centre. */
espy_dvec espy_footprint_nearest(const espy_footprint *footprint, espy_dvec point);

/* How far an offset from the centre is from the rounded outline; 0 inside it. */
static inline double espy_footprint_distance(const espy_footprint *footprint, espy_dvec point)
{
    espy_dvec gap =
        espy_footprint_is_disc(footprint) ? point : espy_sub(point, espy_footprint_nearest(footprint, point));
    return espy_max(espy_length(gap) - footprint->radius, 0);
}

#endif
