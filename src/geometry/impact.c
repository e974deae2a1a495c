#include "geometry/impact.h"

static bool is_within_outline(const espy_footprint *footprint, espy_dvec point)
{
    espy_dvec nearest = espy_footprint_nearest(footprint, point);
    return nearest.x == point.x && nearest.y == point.y;
}

/* The footprint is convex, so the path is near it from the first edge that it nears to the last. */
espy_time_span espy_span_near_outline(const espy_footprint *footprint, espy_segment path, double reach)
{
    /* Some hundreds of roundings, so that a thin ray cannot slip between two edges at their corner. */
    double sealed = reach + 4e-8 * espy_impact_tolerance(footprint, path);
    espy_time_span span = ESPY_NO_TIME;
    for (uint32_t i = 0; i < footprint->count; i++)
        span = espy_span_hull(span, espy_span_near_segment(path, espy_footprint_edge(footprint, i), sealed));
    if (is_within_outline(footprint, path.from)) span = espy_span_hull(span, (espy_time_span){0, 0});
    if (is_within_outline(footprint, path.to)) span = espy_span_hull(span, (espy_time_span){1, 1});
    return span;
}

/* For a point on or in the outline: the normal of the nearest edge that faces the path, or of the one on which
 * a path starts and leaves. A point unit has no edge, and
 * faces straight back along it. */
static espy_dvec normal_of_facing_edge(const espy_footprint *footprint, espy_segment path, espy_dvec point)
{
    espy_dvec back = espy_sub(path.from, path.to);
    if (back.x == 0 && back.y == 0) back.x = 1;
    espy_dvec normal = back;
    double least_depth = DBL_MAX;
    double tolerance = espy_impact_tolerance(footprint, path);
    for (uint32_t i = 0; i < footprint->count; i++) {
        espy_segment edge = espy_footprint_edge(footprint, i);
        espy_dvec outward = {edge.to.y - edge.from.y, edge.from.x - edge.to.x};
        if (espy_length(outward) == 0) continue;
        double depth = fabs(espy_segment_side(edge, point)) / espy_length(outward);
        if (espy_dot(outward, back) <= 0) {
            if (depth > tolerance) continue;
            depth += 3 * tolerance; /* so that an edge which the path meets there comes first */
        }
        if (depth >= least_depth) continue;
        least_depth = depth;
        normal = outward;
    }
    return normal;
}

espy_impact espy_impact_at(const espy_footprint *footprint, espy_segment path, double time)
{
    espy_dvec centre = espy_segment_at(path, time);
    espy_dvec nearest =
        espy_footprint_is_disc(footprint) ? (espy_dvec){0, 0} : espy_footprint_nearest(footprint, centre);
    espy_dvec gap = espy_sub(centre, nearest);
    double length = espy_length(gap);
    espy_impact impact = {centre, gap};
    if (length > footprint->radius) impact.point = espy_add(nearest, espy_scale(gap, footprint->radius / length));
    /* So small a gap has no direction to speak of. */
    if (length <= 2 * espy_impact_tolerance(footprint, path))
        impact.normal = normal_of_facing_edge(footprint, path, centre);
    return impact;
}
