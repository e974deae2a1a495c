/* A ray is taken as a segment that ends past the body, so the spans of geometry/ give its stretches, as fractions. */
#include "sight/bearings.h"

static espy_dvec corner_from_eye(const espy_fan *fan, uint32_t index)
{
    return espy_add(fan->centre, espy_footprint_corner(fan->body, index));
}

/* The body's outermost rays are tangent to the discs at two of its corners. */
static void spread_fan_over_outline(espy_fan *fan)
{
    espy_dvec left = fan->axis;
    espy_dvec right = fan->axis;
    for (uint32_t i = 0; i < fan->body->count; i++) {
        espy_dvec corner = corner_from_eye(fan, i);
        double sine = espy_min(fan->body->radius / espy_length(corner), 1);
        espy_dvec turn = {sqrt(1 - sine * sine), sine};
        espy_dvec to_left = espy_rotated(espy_normalise(corner), turn);
        espy_dvec to_right = espy_along(turn, espy_normalise(corner));
        if (espy_cross(left, to_left) > 0) left = to_left;
        if (espy_cross(right, to_right) < 0) right = to_right;
    }
    /* Their sum and the normal of their difference both point along the middle, and one of them is always long. */
    espy_dvec across = espy_sub(left, right);
    fan->axis = espy_normalise(espy_add(espy_add(left, right), (espy_dvec){across.y, -across.x}));
    fan->half_sine = espy_min(espy_length(across) / 2, 1);
}

espy_fan espy_fan_over(const espy_footprint *body, espy_dvec centre)
{
    double distance = espy_length(centre);
    espy_fan fan = {body, centre, distance > 0 ? espy_scale(centre, 1 / distance) : (espy_dvec){1, 0}, 1, false};
    if (espy_footprint_is_disc(body)) {
        fan.surrounds_eye = distance <= body->radius;
        if (!fan.surrounds_eye) fan.half_sine = body->radius / distance;
    } else {
        fan.surrounds_eye = distance == 0 || espy_footprint_distance(body, espy_scale(centre, -1)) == 0;
        if (!fan.surrounds_eye) spread_fan_over_outline(&fan);
    }
    return fan;
}

espy_dvec espy_ray_of_strip(const espy_fan *fan, uint32_t strip)
{
    double sine = fan->half_sine * ((2.0 * strip + 1) / ESPY_STRIPS - 1);
    return espy_rotated((espy_dvec){sqrt(1 - sine * sine), sine}, fan->axis);
}

/* A cone of up to 180 degrees has nothing in the half turn beyond each edge. */
uint64_t espy_strips_near_cone(const espy_fan *fan, const espy_area *area, espy_dvec facing)
{
    const espy_sector *sector = &area->sector;
    if (espy_area_is_polygon(area) || sector->cos_half < 0 || fan->surrounds_eye || fan->half_sine < 1e-6)
        return ESPY_ALL_STRIPS;
    espy_dvec middle = espy_along(fan->axis, facing);
    espy_dvec left = espy_rotated((espy_dvec){sector->cos_half, sector->sin_half}, middle);
    espy_dvec right = espy_rotated((espy_dvec){sector->cos_half, -sector->sin_half}, middle);
    double per_sine = ESPY_STRIPS / 2.0 / fan->half_sine;
    uint64_t strips = ESPY_ALL_STRIPS;
    if (left.x > 0) strips &= espy_strips_below(ESPY_STRIPS / 2.0 + left.y * per_sine + 1);
    if (right.x > 0) strips &= ~espy_strips_below(ESPY_STRIPS / 2.0 + right.y * per_sine);
    return strips;
}

static espy_time_span stretch_inside_outline(const espy_footprint *body, espy_segment line)
{
    if (body->count <= 2) return ESPY_NO_TIME;
    espy_time_span inside = ESPY_WHOLE_STEP;
    espy_segment edge = {.to = espy_footprint_corner(body, body->count - 1)};
    for (uint32_t i = 0; i < body->count; i++) {
        edge = (espy_segment){edge.to, espy_footprint_corner(body, i)};
        inside = espy_span_overlap(
            inside, espy_span_not_above_zero(-espy_segment_side(edge, line.from), -espy_segment_side(edge, line.to)));
    }
    return inside;
}

static espy_time_span stretch_near_edges(const espy_footprint *body, espy_segment line, double reach)
{
    espy_time_span near = ESPY_NO_TIME;
    espy_dvec run = espy_sub(line.to, line.from);
    double beside = reach * (fabs(run.x) + fabs(run.y));
    espy_segment edge = {.to = espy_footprint_corner(body, body->count - 1)};
    for (uint32_t i = 0; i < body->count; i++) {
        edge = (espy_segment){edge.to, espy_footprint_corner(body, i)};
        double sides[2] = {espy_segment_side(line, edge.from), espy_segment_side(line, edge.to)};
        if (espy_min(sides[0], sides[1]) <= beside && espy_max(sides[0], sides[1]) >= -beside)
            near = espy_span_hull(near, espy_span_near_segment(line, edge, reach));
    }
    return near;
}

/* A ray with this reach meets a body that has no thickness. */
static double spare_reach(const espy_footprint *body) { return 1e-9 * body->extent; }

/* The stretch of a line that is within `reach` of the body's outline, or inside it. */
static espy_time_span stretch_in_body(const espy_fan *fan, espy_segment line, double reach)
{
    const espy_footprint *body = fan->body;
    espy_segment local = {espy_sub(line.from, fan->centre), espy_sub(line.to, fan->centre)};
    if (espy_footprint_is_disc(body)) return espy_span_in_disc(local.from, local.to, reach);
    espy_time_span inside = stretch_inside_outline(body, local);
    if (reach <= spare_reach(body) && !espy_span_is_empty(inside)) return inside;
    return espy_span_hull(inside, stretch_near_edges(body, local, reach));
}

static double fraction_nearest_to(double fraction, espy_time_span stretch)
{
    return espy_min(espy_max(fraction, stretch.begin), stretch.end);
}

static double fraction_beside_centre(const espy_fan *fan, espy_segment line)
{
    espy_dvec run = espy_sub(line.to, line.from);
    double square = espy_dot(run, run);
    return square > 0 ? espy_dot(run, espy_sub(fan->centre, line.from)) / square : 0;
}

static bool cone_has_bearing(const espy_sector *sector, espy_dvec local)
{
    return !sector->is_cone || espy_along_left_edge(sector, (espy_dvec){local.x, fabs(local.y)}).y <= 0;
}

/* Takes a ray in the sensor's frame, and moves a fraction to the nearest that is in the area and in the chord. */
static bool move_into_polygon(const espy_area *area, espy_segment ray, espy_time_span chord, double *fraction)
{
    double wanted = *fraction;
    double reach = espy_area_reach(area, 0);
    if (espy_area_is_near(area, (espy_dvec){1, 0}, espy_segment_at(ray, wanted), reach)) return true;
    *fraction = HUGE_VAL;
    for (uint32_t i = 0; i < area->count; i++) {
        espy_time_span shared = espy_span_overlap(chord, espy_span_near_segment(ray, espy_area_edge(area, i), reach));
        double nearest = fraction_nearest_to(wanted, shared);
        if (!espy_span_is_empty(shared) && fabs(nearest - wanted) < fabs(*fraction - wanted)) *fraction = nearest;
    }
    return *fraction != HUGE_VAL;
}

static bool find_point_on_ray(const espy_fan *fan, espy_dvec ray, const espy_area *area, espy_dvec facing, double reach,
                              espy_dvec *point)
{
    bool is_polygon = area && espy_area_is_polygon(area);
    espy_time_span ring = {0, HUGE_VAL};
    if (area && !is_polygon) {
        if (!cone_has_bearing(&area->sector, espy_along(facing, ray))) return false;
        ring = (espy_time_span){area->sector.hole, area->sector.range};
    }
    double beside_centre = espy_dot(ray, fan->centre);
    if (espy_footprint_is_disc(fan->body) && !is_polygon) {
        *point = espy_scale(ray, fraction_nearest_to(beside_centre, ring));
        espy_dvec from_centre = espy_sub(*point, fan->centre);
        return espy_dot(from_centre, from_centre) <= reach * reach;
    }

    double length = 2 * (fabs(beside_centre) + fan->body->extent + reach);
    espy_segment line = {{0, 0}, espy_scale(ray, length)};
    espy_time_span chord =
        espy_span_overlap(stretch_in_body(fan, line, reach), (espy_time_span){ring.begin / length, ring.end / length});
    if (espy_span_is_empty(chord)) return false;
    double fraction = fraction_nearest_to(beside_centre / length, chord);
    bool is_found =
        !is_polygon || move_into_polygon(area, (espy_segment){{0, 0}, espy_along(facing, line.to)}, chord, &fraction);
    *point = espy_scale(line.to, fraction);
    return is_found;
}

bool espy_point_on_ray(const espy_fan *fan, espy_dvec ray, const espy_area *area, espy_dvec facing, espy_dvec *point)
{
    return find_point_on_ray(fan, ray, area, facing, fan->body->radius + spare_reach(fan->body), point);
}

static espy_dvec nearest_in_outline(const espy_fan *fan, espy_dvec point)
{
    if (espy_footprint_is_disc(fan->body)) return fan->centre;
    return espy_add(fan->centre, espy_footprint_nearest(fan->body, espy_sub(point, fan->centre)));
}

/* Where one of the body's edges leaves a hole, or else its end. */
static espy_dvec way_out_of_hole(const espy_fan *fan, uint32_t index, double hole)
{
    espy_segment edge = espy_footprint_edge(fan->body, index);
    edge = (espy_segment){espy_add(fan->centre, edge.from), espy_add(fan->centre, edge.to)};
    espy_time_span in_hole = espy_span_in_disc(edge.from, edge.to, hole);
    return espy_span_is_empty(in_hole) ? edge.to : espy_segment_at(edge, in_hole.end);
}

static bool find_point_near_body(const espy_fan *fan, uint32_t index, const espy_area *area, espy_dvec facing,
                                 double reach, espy_dvec *point)
{
    if (index >= espy_area_edge_count(area)) {
        uint32_t ray_index = index - espy_area_edge_count(area);
        espy_dvec toward = ray_index ? way_out_of_hole(fan, ray_index - 1, area->sector.hole)
                                     : nearest_in_outline(fan, (espy_dvec){0, 0});
        espy_dvec ray = espy_dot(toward, toward) > 0 ? espy_normalise(toward) : facing;
        return find_point_on_ray(fan, ray, area, facing, reach, point);
    }
    espy_segment local = espy_area_edge(area, index);
    espy_segment edge = {espy_rotated(local.from, facing), espy_rotated(local.to, facing)};
    espy_time_span chord = stretch_in_body(fan, edge, reach);
    *point = espy_segment_at(edge, fraction_nearest_to(fraction_beside_centre(fan, edge), chord));
    return !espy_span_is_empty(chord);
}

bool espy_find_witness(const espy_fan *fan, uint32_t index, const espy_area *area, espy_dvec facing, double slack,
                       espy_dvec *point)
{
    double radius = fan->body->radius;
    if (!find_point_near_body(fan, index, area, facing, espy_area_reach(area, radius) + slack, point)) return false;
    espy_dvec inner = nearest_in_outline(fan, *point);
    espy_dvec outward = espy_sub(*point, inner);
    double distance = espy_length(outward);
    if (distance > radius) *point = espy_add(inner, espy_scale(outward, radius / distance));
    return true;
}
