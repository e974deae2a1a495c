/* The public shape functions, which need no world. */
#include "base/check.h"
#include "base/heap.h"
#include "geometry/sector.h"

espy_shape espy_circle(float range) { return (espy_shape){range, 1, 360, 0}; }

espy_shape espy_ellipse(float radius_x, float radius_y)
{
    return (espy_shape){radius_x, radius_x > 0 ? radius_y / radius_x : 1, 360, 0};
}

espy_shape espy_cone(float range, float fov_degrees) { return (espy_shape){range, 1, fov_degrees, 0}; }

espy_status espy_shape_check(espy_shape shape)
{
    return strict_math_holds() ? espy_check_shape(shape) : ESPY_ERROR_FAST_MATH;
}

espy_status espy_check_posed_shape(espy_shape shape, espy_pose pose)
{
    ESPY_TRY(espy_shape_check(shape));
    return espy_check_pose(shape, pose);
}

espy_status espy_shape_touches(espy_shape shape, espy_pose pose, espy_vec2 centre, float radius, bool *touches)
{
    return espy_shape_touches_each(shape, pose, &centre, &radius, 1, touches);
}

espy_status espy_shape_touches_each(espy_shape shape, espy_pose pose, const espy_vec2 *centres, const float *radii,
                                    size_t count, bool *touches)
{
    if (count && (!centres || !touches)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_posed_shape(shape, pose));
    for (size_t i = 0; i < count; i++) {
        if (!espy_is_position(centres[i])) return ESPY_ERROR_POSITION;
        if (radii && !espy_is_length(radii[i])) return ESPY_ERROR_RADIUS;
    }
    espy_posed_sector posed = espy_sector_pose(espy_sector_of(shape), pose);
    for (size_t i = 0; i < count; i++) touches[i] = espy_posed_touches(&posed, centres[i], radii ? radii[i] : 0);
    return ESPY_OK;
}
