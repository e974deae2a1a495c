/* Cones in lanes. */
#ifndef WIDE_CONE_H
#define WIDE_CONE_H

#include "lanes/boxes.h"

/* The outward normals of a cone's two edges. An offset's product with one is how far beyond that edge's line it is. */
typedef struct wide_cone_edges {
    wide_vec left, right;
} wide_cone_edges;

/* The facing has length 1, and the angle is half the fov. */
ESPY_INLINE wide_cone_edges wide_edges_of_cone(wide_vec facing, wide_float cos_half, wide_float sin_half)
{
    wide_vec across = {wide_negate(wide_mul(facing.y, cos_half)), wide_mul(facing.x, cos_half)};
    wide_vec back = {wide_negate(wide_mul(facing.x, sin_half)), wide_negate(wide_mul(facing.y, sin_half))};
    return (wide_cone_edges){wide_vec_add(back, across), wide_between(across, back)};
}

#endif
