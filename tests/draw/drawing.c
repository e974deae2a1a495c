#include "drawing.h"

#include <float.h>

espy_canvas canvas;

static espy_canvas *fresh_canvas(uint32_t segments)
{
    static espy_figure figures[1 << 12];
    static espy_vec2 points[1 << 17], corners[1 << 19];
    canvas = espy_default_canvas();
    canvas.figures = figures;
    canvas.figure_capacity = COUNT(figures);
    canvas.points = points;
    canvas.point_capacity = COUNT(points);
    canvas.corners = corners;
    canvas.corner_capacity = COUNT(corners);
    canvas.segments = segments;
    return &canvas;
}

static double area_of(espy_vec2 a, espy_vec2 b, espy_vec2 c)
{
    return (((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x)) / 2;
}

static void assert_well_formed(espy_status status)
{
    assert_ok(status);
    assert_in_range(canvas.figure_count, 0, canvas.figure_capacity);
    assert_in_range(canvas.point_count, 0, canvas.point_capacity);
    assert_in_range(canvas.corner_count, 0, canvas.corner_capacity);
    size_t points = 0, corners = 0;
    for (const espy_figure *figure = canvas.figures; figure < canvas.figures + canvas.figure_count; figure++) {
        assert_int_equal(figure->first_point, points);
        assert_int_equal(figure->first_corner, corners);
        assert_int_equal(figure->corner_count % 3, 0);
        points += figure->point_count;
        corners += figure->corner_count;
        if (figure->kind == ESPY_FIGURE_REGION) assert_true(figure->point_count >= 3);
        if (figure->kind == ESPY_FIGURE_REGION || figure->kind == ESPY_FIGURE_BODY)
            assert_memory_equal(&canvas.points[figure->first_point], &canvas.points[points - 1], sizeof(espy_vec2));
    }
    assert_int_equal(canvas.point_count, points);
    assert_int_equal(canvas.corner_count, corners);
    for (size_t i = 0; i < points; i++) assert_true(isfinite(canvas.points[i].x) && isfinite(canvas.points[i].y));
    for (const espy_vec2 *c = canvas.corners; c < canvas.corners + corners; c += 3)
        assert_true(area_of(c[0], c[1], c[2]) > 0);
}

void draw_shape(espy_shape shape, espy_pose pose, uint32_t segments)
{
    assert_well_formed(espy_draw_shape(shape, pose, fresh_canvas(segments)));
}

void draw_query(espy_query query, uint32_t segments)
{
    assert_well_formed(espy_draw_query(world, &query, fresh_canvas(segments)));
}

void draw_sensor(espy_sensor sensor, uint32_t segments)
{
    assert_well_formed(espy_draw_sensor(world, sensor, fresh_canvas(segments)));
}

void draw_world(const espy_view *view) { assert_well_formed(espy_draw_world(world, view, fresh_canvas(64))); }

#define EACH_TRIANGLE(c)                                                                                               \
    for (const espy_vec2 *(c) = canvas.corners; (c) < canvas.corners + canvas.corner_count; (c) += 3)

/* Visits each line of each outline, from p[-1] to p[0]. */
#define EACH_LINE(p)                                                                                                   \
    for (const espy_figure *figure = canvas.figures; figure < canvas.figures + canvas.figure_count; figure++)          \
        for (const espy_vec2 *start = canvas.points + figure->first_point, *(p) = start + 1;                           \
             (p) < start + figure->point_count; (p)++)

double filled_area(void)
{
    double area = 0;
    EACH_TRIANGLE(c) area += area_of(c[0], c[1], c[2]);
    return area;
}

double outlined_area(void)
{
    double area = 0;
    EACH_LINE(p) area += area_of(figure->origin, p[-1], p[0]);
    return area;
}

/* What a line adds to the number of times that its loop goes round a point. */
static int winding_of(espy_vec2 from, espy_vec2 to, espy_vec2 point)
{
    if (from.y <= point.y && to.y > point.y) return area_of(from, to, point) > 0;
    if (to.y <= point.y && from.y > point.y) return -(area_of(to, from, point) > 0);
    return 0;
}

int triangles_over(espy_vec2 point)
{
    int count = 0;
    EACH_TRIANGLE(c)
    count += winding_of(c[0], c[1], point) + winding_of(c[1], c[2], point) + winding_of(c[2], c[0], point);
    return count;
}

int outline_winding(espy_vec2 point)
{
    int winding = 0;
    EACH_LINE(p) winding += winding_of(p[-1], p[0], point);
    return winding;
}

double distance_to_edge(espy_vec2 point, espy_edge edge)
{
    double x = (double)point.x - edge.from.x, y = (double)point.y - edge.from.y;
    double dx = (double)edge.to.x - edge.from.x, dy = (double)edge.to.y - edge.from.y;
    double along = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy + DBL_MIN), 0), 1);
    return hypot(x - along * dx, y - along * dy);
}

double distance_to_outlines(espy_vec2 point)
{
    double distance = INFINITY;
    EACH_LINE(p) distance = fmin(distance, distance_to_edge(point, (espy_edge){p[-1], p[0]}));
    return distance;
}

static uint64_t hash_of(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

uint64_t drawing_hash(void)
{
    uint64_t hash = hash_of(1, canvas.figures, canvas.figure_count * sizeof *canvas.figures);
    hash = hash_of(hash, canvas.points, canvas.point_count * sizeof *canvas.points);
    return hash_of(hash, canvas.corners, canvas.corner_count * sizeof *canvas.corners);
}

static void assert_point_on_boundary(espy_vec2 point, espy_shape shape, espy_pose pose, const espy_edge *edges,
                                     size_t count)
{
    double rounding = FLT_EPSILON * (fabsf(point.x) + fabsf(point.y) / shape.aspect);
    bool touches = false;
    assert_ok(espy_shape_touches(shape, pose, point, (float)rounding, &touches));
    assert_true(touches);

    double x = (double)point.x - pose.position.x, y = ((double)point.y - pose.position.y) / shape.aspect;
    double distance = hypot(x, y), slack = rounding + 1e-6 * shape.range;
    double angle = remainder(atan2(y, x) - atan2((double)pose.facing.y / shape.aspect, pose.facing.x), 2 * PI);
    double gap = fmin(fabs(distance - shape.range), fabs(distance - shape.min_range));
    if (shape.fov < 360) gap = fmin(gap, distance * fabs(fabs(angle) - shape.fov * PI / 360));
    for (size_t i = 0; i < count && gap > slack; i++)
        gap = fmin(gap, distance_to_edge(point, edges[i]) / fmax(shape.aspect, 1));
    if (gap > slack) fail_msg("(%g, %g) is %g from the boundary", point.x, point.y, gap);
}

void assert_on_boundary(espy_shape shape, espy_pose pose, const espy_edge *edges, size_t count)
{
    for (size_t i = 0; i < canvas.point_count; i++)
        assert_point_on_boundary(canvas.points[i], shape, pose, edges, count);
    for (size_t i = 0; i < canvas.corner_count; i++) {
        espy_vec2 corner = canvas.corners[i];
        bool is_hub = shape.min_range == 0 && corner.x == pose.position.x && corner.y == pose.position.y;
        if (!is_hub) assert_point_on_boundary(corner, shape, pose, edges, count);
    }
}
