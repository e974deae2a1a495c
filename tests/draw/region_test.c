/* Regions with known answers. */
#include "../api/wall_fixture.h"
#include "drawing.h"

static espy_query at_origin(espy_shape shape) { return espy_query_at(shape, at(0, 0)); }

TEST(crossed_walls_leave_an_area_of_200)
{
    add_wall(at(10, -10), at(30, 10));
    add_wall(at(30, -10), at(10, 10));
    draw_query(at_origin(espy_cone(100, 90)), 64);
    assert_area(200, 1e-4);
    assert_int_equal(canvas.point_count, 5);
    uint64_t plain = drawing_hash();

    add_wall(at(10, -10), at(30, 10));
    add_wall(at(5, 1), at(5, 1));
    draw_query(at_origin(espy_cone(100, 90)), 64);
    assert_int_equal(drawing_hash(), plain);
}

TEST(a_room_is_seen_whole_with_no_needles_through_its_corners)
{
    add_box(at(-3, -2), at(5, 4));
    for (int x = -2; x < 5; x++) {
        for (int y = -1; y < 4; y++) {
            draw_query(espy_query_at((espy_shape){ESPY_MAX_COORDINATE, 0.7F, 360, 0}, at(x, y)), 64);
            assert_area(48, 1e-4);
            assert_in_range(canvas.point_count, 5, 6);
        }
    }
}

TEST(walls_that_are_edge_on_out_of_range_or_under_the_viewer_hide_nothing)
{
    draw_query(at_origin(espy_circle(10)), 64);
    uint64_t open = drawing_hash();
    add_wall(at(1, 1), at(4, 4));
    add_wall(at(-5, 0), at(5, 0));
    add_wall(at(0, 0), at(3, -7));
    add_wall(at(0, 0), at(0, 0));
    add_wall(at(9, 7), at(7, 9));
    draw_query(at_origin(espy_circle(10)), 64);
    assert_int_equal(drawing_hash(), open);
}

TEST(a_wall_that_the_viewer_all_but_touches_hides_half)
{
    add_wall(at(-50, 0), at(50, 0));
    for (int power = 4; power < 20; power++) {
        draw_query(espy_query_at(espy_circle(1), at(0, powf(10, -power))), 1024);
        assert_area(PI / 2, 1e-3);
        assert_int_equal(triangles_over(at(0.1F, 0.5F)), 1);
    }
}

/* The eye is where the four tiles meet, and sees a quarter of a square room for each that is empty. */
TEST(an_eye_on_a_tile_sees_only_the_open_side)
{
    static const struct {
        const char *tiles;
        int quarters, figures;
    } cases[] = {{"#...", 3, 1}, {"##..", 2, 1}, {"#.#.", 2, 1}, {".###", 1, 1}, {"#..#", 2, 2}};
    add_box(at(-9, -9), at(11, 11));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        espy_wall map = add_tiles(cases[i].tiles, squares(2));
        draw_query(espy_query_at(espy_circle(100), at(1, 1)), 64);
        assert_area(100 * cases[i].quarters, 1e-3);
        assert_int_equal(canvas.figure_count, cases[i].figures);
        assert_ok(espy_wall_remove(world, map));
    }
}

TEST(a_cone_that_is_pressed_against_a_tile_draws_nothing)
{
    add_tiles("#", squares(1));
    espy_query query = espy_query_at(espy_cone(10, 180), at(0, 0.5F));
    draw_query(query, 64);
    assert_int_equal(canvas.figure_count, 0);

    query.pose.facing = at(-1, 0);
    draw_query(query, 4);
    assert_area(100, 1e-3);
}

TEST(walls_inside_the_hole_cut_a_ring_into_pieces)
{
    const espy_query ring = at_origin((espy_shape){10, 1, 360, 4});
    const double quarter = PI * (100 - 16) / 4;
    add_wall(at(-1, 1), at(1, 1));
    draw_query(ring, 1024);
    assert_int_equal(canvas.figure_count, 1);
    assert_area(3 * quarter, 0.01);

    add_wall(at(-1, -1), at(1, -1));
    draw_query(ring, 1024);
    assert_int_equal(canvas.figure_count, 2);
    assert_area(2 * quarter, 0.01);

    add_box(at(-2, -2), at(2, 2));
    draw_query(ring, 1024);
    assert_int_equal(canvas.figure_count, 0);
}

TEST(a_wall_blocks_by_its_layers_owner_and_switch)
{
    espy_unit guard = add_unit('g', 0, 0);
    espy_sensor eye = add_sensor(guard, espy_cone(10, 90));
    espy_wall wall = add_wall(at(2, -5), at(2, 5));
    espy_query query = at_origin(espy_cone(10, 90));
    draw_sensor(eye, 4);
    assert_area(4, 1e-4);

    EDIT(wall, wall, owner = guard);
    draw_sensor(eye, 4);
    assert_area(50, 1e-4);
    draw_query(query, 4);
    assert_area(4, 1e-4);
    query.skip = guard;
    draw_query(query, 4);
    assert_area(50, 1e-4);

    EDIT(wall, wall, owner = (espy_unit){0});
    EDIT(sensor, eye, blocked_by = 2);
    draw_sensor(eye, 4);
    assert_area(50, 1e-4);
    assert_ok(espy_wall_disable(world, wall));
    draw_query(query, 4);
    assert_area(50, 1e-4);
}

/* Counts the triangles that have this side, running this way. */
static int triangles_with_side(espy_vec2 from, espy_vec2 to)
{
    int count = 0;
    for (size_t i = 0; i < canvas.corner_count; i++) {
        espy_vec2 a = canvas.corners[i], b = canvas.corners[i / 3 * 3 + (i + 1) % 3];
        count += a.x == from.x && a.y == from.y && b.x == to.x && b.y == to.y;
    }
    return count;
}

TEST(triangles_meet_corner_to_corner_at_the_edges_of_shadows)
{
    add_box(at(3, 1), at(4, 2));
    add_box(at(5, -3), at(6, -1));
    add_wall(at(8, -2), at(7, 4));
    draw_query(at_origin(espy_cone(10, 120)), 64);
    size_t unshared = 0;
    for (size_t i = 0; i < canvas.corner_count; i++)
        unshared += !triangles_with_side(canvas.corners[i / 3 * 3 + (i + 1) % 3], canvas.corners[i]);
    assert_int_equal(unshared, canvas.point_count - 1);
    for (size_t i = 1; i < canvas.point_count; i++)
        assert_int_equal(triangles_with_side(canvas.points[i - 1], canvas.points[i]), 1);
}

enum { MANY = 20000 };

static espy_vec2 on_circle(double radius, double turns)
{
    return at(radius * cos(2 * PI * turns), radius * sin(2 * PI * turns));
}

TEST(every_edge_of_a_round_room_shows)
{
    static espy_vec2 points[MANY];
    for (int i = 0; i < MANY; i++) points[i] = on_circle(10, (double)i / MANY);
    espy_wall room;
    assert_ok(espy_wall_add_polygon(world, points, MANY, NULL, &room));
    draw_query(espy_query_at(espy_circle(1000), at(3, 1)), 64);
    assert_area(PI * 100, 1e-3);
    assert_in_range(canvas.point_count, MANY + 1, MANY + MANY / 100);
}

TEST(many_copies_of_a_wall_are_as_one)
{
    for (int i = 0; i < MANY; i++) add_wall(at(2, -5), at(2, 5));
    draw_query(at_origin(espy_cone(10, 90)), 64);
    assert_area(4, 1e-4);
    assert_int_equal(canvas.point_count, 4);
}

TEST(many_walls_through_one_point_show_only_their_nearest_parts)
{
    for (int i = 0; i <= MANY; i++) {
        float lean = 5 - 10.0F * i / MANY;
        add_wall(at(10 - lean, -5), at(10 + lean, 5));
    }
    draw_query(at_origin(espy_cone(100, 90)), 64);
    assert_area(50, 1e-3);
}

static void add_round_room(double radius, int sides)
{
    for (int i = 0; i < sides; i++)
        add_wall(on_circle(radius, (double)i / sides), on_circle(radius, (double)((i + 1) % sides) / sides));
}

TEST(only_the_innermost_of_many_rooms_shows)
{
    enum { SIDES = 1000 };
    for (int i = 19; i >= 0; i--) add_round_room(10 + i / 4.0, SIDES + i);
    draw_query(espy_query_at(espy_circle(ESPY_MAX_COORDINATE), at(-6, 2)), 64);
    assert_area(50 * SIDES * sin(2 * PI / SIDES), 1e-4);
    assert_in_range(canvas.point_count, SIDES + 1, SIDES + SIDES / 50);
}

/* The solid must also be in the horizons that follow the first. */
TEST(an_eye_on_a_face_sees_half_of_a_round_room)
{
    enum { SIDES = 4000 };
    static const espy_vec2 origins[] = {{0, -0.5F}, {-1, -0.5F}, {-0.5F, 0}, {-0.5F, -1}};
    add_round_room(100, SIDES);
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++) {
        espy_tile_map tile = squares(1);
        tile.origin = origins[i];
        espy_wall map = add_tiles("#", tile);
        for (int turn = 0; turn < 8; turn++) {
            espy_query query = at_origin(espy_cone(200, 359.999F));
            query.pose.facing = at(cosf((float)turn), sinf((float)turn));
            draw_query(query, 64);
            assert_area(PI * 100 * 100 / 2, 0.2);
        }
        assert_ok(espy_wall_remove(world, map));
    }
}

/* In order of distance from a viewer off the centre, each of these shows and is then mostly hidden by the next. */
TEST(long_tangents_to_a_circle_leave_their_polygon)
{
    enum { SIDES = 2000 };
    for (int i = 0; i < SIDES; i++)
        add_wall(on_circle(20, (double)i / SIDES), on_circle(20, (double)i / SIDES + 1.0 / 3));
    draw_query(espy_query_at(espy_circle(100), at(6, 2)), 64);
    assert_area(100 * SIDES * tan(PI / SIDES), 1e-4);
    assert_in_range(canvas.point_count, SIDES + 1, SIDES + SIDES / 50);
}

/* Each slat has a direction to itself, and takes its own share from the triangle between the viewer and one side. */
TEST(slats_at_every_scale_each_cast_their_shadow)
{
    enum { SLATS = 4096 };
    const float size = 1024;
    dice d = {.state = 1};
    double area = size * size;
    for (int i = 0; i < SLATS; i++) {
        float x = ldexpf(1, 9 - (int)roll(&d, 24)), slope = 2.0F * i / SLATS - 1;
        add_wall(at(x, x * slope), at(x, x * (slope + 1.0F / SLATS)));
        area -= ((double)size * size - (double)x * x) / SLATS / 2;
    }
    add_wall(at(size, -size), at(size, size));
    draw_query(at_origin(espy_cone(1e6F, 90)), 64);
    assert_area(area, 0.1);
    assert_in_range(canvas.point_count, 4 * SLATS, 4 * SLATS + SLATS / 50);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(crossed_walls_leave_an_area_of_200),
        WORLD_TEST(a_room_is_seen_whole_with_no_needles_through_its_corners),
        WORLD_TEST(walls_that_are_edge_on_out_of_range_or_under_the_viewer_hide_nothing),
        WORLD_TEST(a_wall_that_the_viewer_all_but_touches_hides_half),
        WORLD_TEST(an_eye_on_a_tile_sees_only_the_open_side),
        WORLD_TEST(a_cone_that_is_pressed_against_a_tile_draws_nothing),
        WORLD_TEST(walls_inside_the_hole_cut_a_ring_into_pieces),
        WORLD_TEST(a_wall_blocks_by_its_layers_owner_and_switch),
        WORLD_TEST(triangles_meet_corner_to_corner_at_the_edges_of_shadows),
        WORLD_TEST(every_edge_of_a_round_room_shows),
        WORLD_TEST(many_copies_of_a_wall_are_as_one),
        WORLD_TEST(many_walls_through_one_point_show_only_their_nearest_parts),
        WORLD_TEST(only_the_innermost_of_many_rooms_shows),
        WORLD_TEST(an_eye_on_a_face_sees_half_of_a_round_room),
        WORLD_TEST(long_tangents_to_a_circle_leave_their_polygon),
        WORLD_TEST(slats_at_every_scale_each_cast_their_shadow),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
