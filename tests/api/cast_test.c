/* Casts: where they stop, and that no chain of them gets through a wall. */
#include "wall_fixture.h"

#include <float.h>
#include <math.h>

static const double DEGREE = 3.14159265358979323846 / 180;

static espy_wall_hit cast(espy_vec2 from, espy_vec2 to)
{
    espy_line line = espy_line_between(from, to);
    espy_wall_hit hit;
    assert_ok(espy_line_cast(world, &line, &hit));
    return hit;
}

static bool is_free(espy_vec2 from, espy_vec2 to) { return !cast(from, to).wall.generation; }

static bool is_stuck(espy_vec2 from, espy_vec2 to)
{
    espy_wall_hit hit = cast(from, to);
    return hit.wall.generation && hit.fraction == 0 && hit.point.x == from.x && hit.point.y == from.y;
}

static espy_vec2 toward(espy_vec2 from, double angle, double distance)
{
    return at((float)(from.x + distance * cos(angle)), (float)(from.y + distance * sin(angle)));
}

static double any_angle(dice *d) { return roll(d, 360000) * DEGREE / 1000; }

/* Above 0 to the left of an edge. Exact for the points here, which are of like size. */
static double side_of(espy_vec2 from, espy_vec2 to, espy_vec2 p)
{
    return ((double)to.x - from.x) * ((double)p.y - from.y) - ((double)to.y - from.y) * ((double)p.x - from.x);
}

TEST(a_cast_gives_the_first_wall_and_the_near_side)
{
    add_wall(at(8, -9), at(8, 9));
    espy_wall slope = add_wall(at(0, 4), at(4, 0));
    EDIT(wall, slope, user_data = 7);
    EDIT(wall, slope, layers = 2);
    espy_wall_hit hit = cast(at(0, 1), at(10, 1));
    assert_true(ESPY_SAME_HANDLE(hit.wall, slope) && hit.user_data == 7);
    assert_true(hit.point.x < 3 && hit.point.x > 3 - 1e-6f && hit.point.y == 1);
    assert_place(hit.normal, -sqrtf(0.5f), -sqrtf(0.5f));
    assert_near(hit.fraction, 0.3);
    espy_line line = espy_line_between(at(0, 1), at(10, 1));
    line.blocked_by = 1;
    assert_ok(espy_line_cast(world, &line, &hit));
    assert_place(hit.point, 8, 1);
}

TEST(a_cast_stops_at_a_graze_at_its_own_end_and_end_on)
{
    add_wall(at(2, 0), at(2, 4));
    add_wall(at(1, 1), at(1, 1));
    assert_place(cast(at(0, 0), at(4, 0)).point, 2, 0);
    assert_true(is_free(at(0, 0), at(4, -1e-6f)));
    assert_false(is_free(at(0, 1), at(2, 1)));
    assert_place(cast(at(0, 1), at(2, 1)).point, 2, 1);
    assert_false(is_free(at(2, -3), at(2, 0)));
    espy_wall_hit hit = cast(at(2, 9), at(2, -9));
    assert_true(hit.point.y > 4);
    assert_place(hit.point, 2, 4);
    assert_place(hit.normal, 0, 1);
}

TEST(a_cast_may_run_along_or_leave_the_wall_that_it_starts_on)
{
    espy_wall floor;
    assert_ok(espy_wall_add_polyline(world, (espy_vec2[]){{0, 0}, {4, 0}, {8, 0}, {8, 5}}, 4, NULL, &floor));
    assert_true(is_free(at(1, 0), at(1, 1)) && is_free(at(1, 0), at(1, -1)) && is_free(at(1, 0), at(1, 0)));
    assert_true(is_free(at(1, 0), at(7, 0)) && is_free(at(7, 0), at(-7, 0)));
    assert_place(cast(at(1, 0), at(9, 0)).point, 8, 0);
    add_wall(at(0, 0), at(-4, 0));
    assert_place(cast(at(7, 0), at(-7, 0)).point, 0, 0);
}

TEST(a_cast_may_run_along_tiles_but_not_into_them)
{
    add_tiles(LONG_ROW, squares(40));
    assert_true(is_free(at(1, 0), at(39, 0)) && is_free(at(39, 1), at(1, 1)) && is_free(at(1, 0), at(2, -1)));
    assert_true(is_stuck(at(1, 0), at(2, 0.5f)) && is_stuck(at(32, 0), at(32, 9)) && is_stuck(at(0, 0), at(1, 1)));
    assert_true(is_free(at(0, 0), at(-1, 1)) && is_free(at(0, 0), at(1, -1)));
    assert_place(cast(at(1, 0), at(2, 0.5f)).normal, 0, -1);
}

TEST(a_cast_that_cannot_advance_returns_its_start)
{
    add_wall(at(2, -9), at(2, 9));
    assert_true(is_stuck(at(nextafterf(2, 0), 0), at(9, 0)));
}

TEST(a_cast_that_barely_misses_a_post_still_ends_just_short_of_the_wall)
{
    dice d = {.state = 1};
    add_wall(at(900, -9000), at(900, 9000));
    espy_vec2 from = {0, 0};
    for (int shot = 0; shot < 500; shot++) {
        float slope = (float)(1 + roll(&d, 999)) / 1000;
        espy_vec2 to = {1024, 1024 * slope}, tip = {899, 899 * slope};
        if (side_of(from, to, tip) <= 0) tip.y = nextafterf(tip.y, 1e9f);
        espy_wall post = add_wall(tip, at(899, 9000));
        float short_by = 900 - cast(from, to).point.x;
        assert_true(short_by > 0 && short_by < 900 * 3 * FLT_EPSILON);
        assert_ok(espy_wall_remove(world, post));
    }
}

TEST(a_splash_at_a_slanted_fence_finds_the_near_side_only)
{
    dice d = {.state = 1};
    for (int shot = 0; shot < 2000; shot++) {
        double angle = any_angle(&d), across = angle + 90 * DEGREE;
        espy_vec2 middle = toward(at(0, 0), any_angle(&d), shot % 2 ? 300 : 0);
        espy_wall fence = add_wall(toward(middle, angle, -100), toward(middle, angle, 100));
        espy_unit near = add_unit('n', 0, 0), far = add_unit('f', 0, 0);
        assert_ok(espy_unit_teleport(world, near, toward(middle, across, 5)));
        assert_ok(espy_unit_teleport(world, far, toward(middle, across, -5)));
        double aim = across + roll_signed(&d, 8000) * DEGREE / 100;
        espy_query splash =
            espy_query_at(espy_circle(20), cast(toward(middle, aim, 50), toward(middle, aim, -50)).point);
        espy_hit hits[2];
        size_t total;
        assert_ok(espy_query_all(world, &splash, hits, COUNT(hits), &total));
        assert_string_equal(names_of(hits, total), "n");
        assert_ok(espy_wall_remove(world, fence));
        assert_ok(espy_unit_remove(world, near));
        assert_ok(espy_unit_remove(world, far));
    }
}

/* Flies a shot about a convex room whose corners go anticlockwise, and returns how often it bounced. */
static int bounce_about(const espy_vec2 *room, size_t corners, espy_vec2 place, espy_vec2 aim)
{
    espy_vec2 velocity = {aim.x - place.x, aim.y - place.y};
    int bounces = 0;
    for (int frame = 0; frame < 40; frame++) {
        espy_wall_hit hit = cast(place, at(place.x + velocity.x, place.y + velocity.y));
        place = hit.point;
        for (size_t i = 0; i < corners; i++) assert_true(side_of(room[i], room[(i + 1) % corners], place) > 0);
        float inward = 2 * (velocity.x * hit.normal.x + velocity.y * hit.normal.y);
        velocity = at(velocity.x - inward * hit.normal.x, velocity.y - inward * hit.normal.y);
        bounces += hit.wall.generation != 0;
    }
    return bounces;
}

TEST(shots_that_bounce_never_leave_a_room_with_a_sharp_corner)
{
    static const double corner_degrees[] = {0.5, 5, 24, 60, 90, 150};
    static const float distances[] = {0, 1000, 1e5f, 3e6f, 9e8f};
    dice d = {.state = 1};
    int bounces = 0;
    for (int round = 0; round < 300; round++) {
        double angle = any_angle(&d), half = corner_degrees[round % 6] * DEGREE / 2;
        double distance = distances[round % 5], size = fmax(200, distance / 1000);
        espy_vec2 tip = toward(at(0, 0), any_angle(&d), distance);
        espy_vec2 room[] = {tip, toward(tip, angle - half, size), toward(tip, angle + half, size)};
        /* Half of the rooms are three separate walls. */
        espy_wall walls[3];
        size_t count = round / 30 % 2 ? 3 : 1;
        for (size_t i = 0; i < count; i++)
            walls[i] = count == 1 ? add_polygon(room, 3) : add_wall(room[i], room[(i + 1) % 3]);
        espy_vec2 start = toward(tip, angle, size * cos(half) / 2);
        for (int shot = 0; shot < 20; shot++) {
            double speed = size * (1 + roll(&d, 100)) / 50;
            bounces += bounce_about(room, 3, start, shot < 3 ? room[shot] : toward(start, any_angle(&d), speed));
        }
        for (size_t i = 0; i < count; i++) assert_ok(espy_wall_remove(world, walls[i]));
    }
    assert_true(bounces > 100000);
}

TEST(shots_at_whole_pixels_never_leave_a_room_of_diagonal_tiles)
{
    static const float origins[] = {0, -64, 8e6f};
    dice d = {.state = 1};
    int bounces = 0;
    for (size_t i = 0; i < COUNT(origins); i++) {
        float o = origins[i];
        espy_tile_map map = {.columns = 4, .origin = {o, o}, .column_axis = {32, 0}, .row_axis = {0, 32}};
        espy_wall wall = add_tiles(".##.#..##..#.##.", map);
        espy_vec2 room[] = {{o + 32, o + 32}, {o + 96, o + 32}, {o + 96, o + 96}, {o + 32, o + 96}};
        for (int shot = 0; shot < 1000; shot++) {
            espy_vec2 start = {o + 64, o + 64}, aim = start;
            aim.x += (float)(8 * roll_signed(&d, 8));
            aim.y += (float)(8 * roll_signed(&d, 8));
            bounces += bounce_about(room, 4, start, aim);
        }
        assert_ok(espy_wall_remove(world, wall));
    }
    assert_true(bounces > 30000);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_cast_gives_the_first_wall_and_the_near_side),
        WORLD_TEST(a_cast_stops_at_a_graze_at_its_own_end_and_end_on),
        WORLD_TEST(a_cast_may_run_along_or_leave_the_wall_that_it_starts_on),
        WORLD_TEST(a_cast_may_run_along_tiles_but_not_into_them),
        WORLD_TEST(a_cast_that_cannot_advance_returns_its_start),
        WORLD_TEST(a_cast_that_barely_misses_a_post_still_ends_just_short_of_the_wall),
        WORLD_TEST(a_splash_at_a_slanted_fence_finds_the_near_side_only),
        WORLD_TEST(shots_that_bounce_never_leave_a_room_with_a_sharp_corner),
        WORLD_TEST(shots_at_whole_pixels_never_leave_a_room_of_diagonal_tiles),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
