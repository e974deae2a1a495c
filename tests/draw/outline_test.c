/* Bare shapes, and the canvas's rules. */
#include "drawing.h"

#include <string.h>

static const espy_pose east = {{0, 0}, {1, 0}};

TEST(a_circle_has_the_segments_asked_for)
{
    for (uint32_t segments = 4; segments <= ESPY_MAX_SEGMENTS; segments += segments < 70 ? 1 : 671) {
        draw_shape(espy_circle(2), (espy_pose){.position = {5, -3}}, segments);
        assert_int_equal(canvas.figure_count, 1);
        assert_int_equal(canvas.point_count, segments + 1);
        assert_int_equal(canvas.corner_count, segments * 3);
        assert_area(segments * 2 * sin(2 * PI / segments), 1e-4);
        assert_place(canvas.figures[0].origin, 5, -3);
    }
}

TEST(a_cone_starts_and_ends_at_its_apex)
{
    draw_shape(espy_cone(10, 180), (espy_pose){{1, 2}, {0, 3}}, 4);
    const espy_vec2 wanted[] = {{1, 2}, {11, 2}, {1, 12}, {-9, 2}, {1, 2}};
    assert_int_equal(canvas.point_count, COUNT(wanted));
    assert_memory_equal(canvas.points, wanted, sizeof wanted);
}

TEST(a_ring_has_a_second_outline_with_no_fill)
{
    draw_shape((espy_shape){10, 1, 360, 4}, east, 4);
    assert_int_equal(canvas.figure_count, 2);
    assert_int_equal(canvas.figures[1].point_count, 5);
    assert_int_equal(canvas.figures[1].corner_count, 0);
    assert_area(2 * (100 - 16), 1e-4);
}

TEST(every_shape_has_its_area_and_its_vertices_on_its_boundary)
{
    const float aspects[] = {ESPY_MIN_ASPECT, 0.5F, 1, 3, ESPY_MAX_ASPECT}, holes[] = {0, 0.1F, 9.9F};
    const float fovs[] = {1, 45, 90, 179.99F, 180, 181, 270, 359.99F, 360};
    const espy_pose pose = {{0, 0}, {-2, 1}};
    for (size_t i = 0; i < COUNT(aspects) * COUNT(holes) * COUNT(fovs); i++) {
        espy_shape shape = {10, aspects[i % COUNT(aspects)], fovs[i / COUNT(aspects) % COUNT(fovs)],
                            holes[i / COUNT(aspects) / COUNT(fovs)]};
        double area = PI * (100 - shape.min_range * shape.min_range) * shape.aspect * shape.fov / 360;
        draw_shape(shape, pose, 256);
        assert_area(area, area * 1e-3);
        assert_on_boundary(shape, pose, NULL, 0);
    }
}

TEST(shapes_at_the_limits_are_drawn)
{
    const espy_shape shapes[] = {
        {ESPY_MIN_RANGE, ESPY_MIN_ASPECT, 360, 0}, {ESPY_MAX_COORDINATE, ESPY_MAX_ASPECT, 90, 1}, {10, 1, 1e-30F, 0}};
    const espy_pose poses[] = {{{0, 0}, {1e-30F, 0}}, {{ESPY_MAX_COORDINATE, -ESPY_MAX_COORDINATE}, {3e38F, 3e38F}}};
    for (size_t i = 0; i < COUNT(shapes) * COUNT(poses); i++) {
        draw_shape(shapes[i / 2], poses[i % 2], 64);
        assert_int_equal(canvas.figure_count, 1);
    }
}

TEST(short_buffers_get_what_fits_and_the_true_totals)
{
    const espy_shape ring = {10, 1, 360, 4};
    draw_shape(ring, east, 8);
    for (size_t room = 0; room <= canvas.corner_count; room++) {
        struct {
            espy_figure figures[3];
            espy_vec2 points[20], corners[50];
        } got, wanted;
        memset(&got, 0xAB, sizeof got);
        memset(&wanted, 0xAB, sizeof wanted);
        espy_canvas small = espy_default_canvas();
        small.segments = 8;
        small.figures = got.figures;
        small.figure_capacity = room % (canvas.figure_count + 1);
        small.points = got.points;
        small.point_capacity = room % (canvas.point_count + 1);
        small.corners = got.corners;
        small.corner_capacity = room;
        memcpy(wanted.figures, canvas.figures, small.figure_capacity * sizeof(espy_figure));
        memcpy(wanted.points, canvas.points, small.point_capacity * sizeof(espy_vec2));
        memcpy(wanted.corners, canvas.corners, room / 3 * 3 * sizeof(espy_vec2));

        assert_ok(espy_draw_shape(ring, east, &small));
        assert_memory_equal(&got, &wanted, sizeof got);
        assert_int_equal(small.figure_count, 2);
        assert_int_equal(small.point_count, 18);
        assert_int_equal(small.corner_count, 48);
    }
}

TEST(a_canvas_with_no_buffers_counts)
{
    espy_canvas counter = espy_default_canvas();
    assert_ok(espy_draw_shape(espy_cone(1, 90), east, &counter));
    assert_int_equal(counter.point_count, 16 + 3);
}

TEST(bad_input_is_refused_and_leaves_the_canvas_alone)
{
    const espy_shape cone = espy_cone(1, 90);
    draw_shape(cone, east, 64);
    uint64_t before = drawing_hash();
    assert_int_equal(espy_draw_shape(espy_circle(NAN), east, &canvas), ESPY_ERROR_RANGE);
    assert_int_equal(espy_draw_shape(cone, (espy_pose){{INFINITY, 0}, {1, 0}}, &canvas), ESPY_ERROR_POSITION);
    assert_int_equal(espy_draw_shape(cone, (espy_pose){{0, 0}, {0, 0}}, &canvas), ESPY_ERROR_DIRECTION);
    assert_int_equal(espy_draw_shape(cone, east, NULL), ESPY_ERROR_NULL);

    espy_canvas bad[] = {canvas, canvas, canvas, canvas, canvas, canvas};
    bad[0].figures = NULL;
    bad[1].points = NULL;
    bad[2].corners = NULL;
    bad[3].segments = 3;
    bad[4].segments = ESPY_MAX_SEGMENTS + 1;
    bad[5].stamp = 0;
    const espy_status wanted[] = {ESPY_ERROR_NULL,     ESPY_ERROR_NULL,     ESPY_ERROR_NULL,
                                  ESPY_ERROR_SEGMENTS, ESPY_ERROR_SEGMENTS, ESPY_ERROR_DEF};
    for (size_t i = 0; i < COUNT(bad); i++) assert_int_equal(espy_draw_shape(espy_circle(5), east, &bad[i]), wanted[i]);
    assert_int_equal(drawing_hash(), before);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_has_the_segments_asked_for),
        cmocka_unit_test(a_cone_starts_and_ends_at_its_apex),
        cmocka_unit_test(a_ring_has_a_second_outline_with_no_fill),
        cmocka_unit_test(every_shape_has_its_area_and_its_vertices_on_its_boundary),
        cmocka_unit_test(shapes_at_the_limits_are_drawn),
        cmocka_unit_test(short_buffers_get_what_fits_and_the_true_totals),
        cmocka_unit_test(a_canvas_with_no_buffers_counts),
        cmocka_unit_test(bad_input_is_refused_and_leaves_the_canvas_alone),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
