/* The shape as it is tested: a slice of a ring on the ground, with its sine and cosine taken. */
#ifndef ESPY_GEOMETRY_SECTOR_H
#define ESPY_GEOMETRY_SECTOR_H

#include "geometry/angle.h"

#include <espy/shape.h>

/* Edges count: a unit touches from this many ranges away. */
#define ESPY_TOLERANCE 1e-6

typedef struct espy_sector {
    double cos_half, sin_half; /* of the fov */
    double y_scale;            /* 1 / aspect */
    float range, aspect, hole;
    uint32_t is_cone;
} espy_sector;

/* A sector at a pose. */
typedef struct espy_posed_sector {
    espy_sector sector;
    espy_vec2 position;
    espy_dvec facing; /* on the ground, of length 1 */
} espy_posed_sector;

static inline espy_dvec espy_ground_offset(espy_vec2 from, espy_vec2 to, double y_scale)
{
    espy_dvec offset = espy_between(from, to);
    return (espy_dvec){offset.x, offset.y * y_scale};
}

static inline espy_dvec espy_ground_facing(const espy_sector *sector, espy_vec2 facing)
{
    return espy_normalise((espy_dvec){facing.x, facing.y * sector->y_scale});
}

/* For a shape that has been checked. */
static inline espy_sector espy_sector_of(espy_shape shape)
{
    espy_dvec half = {-1, 0};
    /* The floor keeps the sine above 0, or points behind the apex would count as on the edge. */
    if (shape.fov < 360) half = espy_direction(espy_max(shape.fov, 1e-12) / 2);
    return (espy_sector){.cos_half = half.x,
                         .sin_half = half.y,
                         .y_scale = 1.0 / shape.aspect,
                         .range = shape.range,
                         .aspect = shape.aspect,
                         .hole = espy_flush(shape.min_range),
                         .is_cone = shape.fov < 360};
}

/* The larger shape in which an exit margin keeps a unit held. A cone's edges turn about the eye, so the margin tapers
 * to nothing there and never reaches behind it. */
static inline espy_shape espy_shape_grown(espy_shape shape, float margin)
{
    double opening = espy_min((double)margin / shape.range * (180 / ESPY_PI), 30);
    return (espy_shape){.range = shape.range + margin,
                        .aspect = shape.aspect,
                        .fov = (float)espy_min(shape.fov + 2 * opening, 360),
                        .min_range = espy_maxf(espy_flush(shape.min_range) - margin, 0)};
}

/* For a pose that has been checked. */
static inline espy_posed_sector espy_sector_pose(espy_sector sector, espy_pose pose)
{
    espy_posed_sector posed = {sector, espy_flush_point(pose.position), {1, 0}};
    if (sector.is_cone) posed.facing = espy_ground_facing(&sector, espy_tidy_direction(pose.facing, (espy_vec2){1, 0}));
    return posed;
}

/* Added to a squared distance, so that it is never subnormal. Taking it off again rounds away what would have been. */
#define ESPY_SQUARE_FLOOR 1e-30F

/* The squared distance on the ground by which units are ranked. */
static inline float espy_floored_square(espy_vec2 from, espy_vec2 to, float y_scale)
{
    float x = to.x - from.x;
    float y = (to.y - from.y) * y_scale;
    return x * x + y * y + ESPY_SQUARE_FLOOR;
}

/* How far from the sector a unit's centre may be, and touch. */
static inline double espy_sector_reach(const espy_sector *sector, double radius)
{
    return radius + ESPY_TOLERANCE * sector->range;
}

static inline bool espy_ring_touches(const espy_sector *sector, espy_dvec offset, double reach)
{
    double square = espy_dot(offset, offset);
    double outer = sector->range + reach;
    double inner = espy_max(sector->hole - reach, 0);
    return (square <= outer * outer) & (square >= inner * inner);
}

/* A point in the sensor's frame, as seen along the cone's edge on the side of +y. Its y is above 0 outside that line.
 */
static inline espy_dvec espy_along_left_edge(const espy_sector *sector, espy_dvec local)
{
    return espy_along((espy_dvec){sector->cos_half, sector->sin_half}, local);
}

/* The rule: is a ground offset within `reach` of the sector? A cone is the same on both sides, so the point is folded
 * onto the left. If it is then inside that edge's line, its bearing is in the cone, and the ring decides. If not, the
 * cone's nearest point is on that edge. */
static inline bool espy_sector_touches(const espy_sector *sector, espy_dvec facing, espy_dvec offset, double reach)
{
    bool in_ring = espy_ring_touches(sector, offset, reach);
    if (!sector->is_cone) return in_ring;
    espy_dvec local = espy_along(facing, offset);
    espy_dvec edge = espy_along_left_edge(sector, (espy_dvec){local.x, fabs(local.y)});
    double overhang = edge.x - espy_min(espy_max(edge.x, sector->hole), sector->range);
    return in_ring & ((edge.y <= 0) | (overhang * overhang + edge.y * edge.y <= reach * reach));
}

static inline bool espy_posed_touches(const espy_posed_sector *posed, espy_vec2 centre, float radius)
{
    const espy_sector *sector = &posed->sector;
    return espy_sector_touches(sector, posed->facing, espy_ground_offset(posed->position, centre, sector->y_scale),
                               espy_sector_reach(sector, radius));
}

#endif
