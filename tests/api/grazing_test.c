/* Lines of sight that touch walls without crossing them. */
#include "wall_fixture.h"

TEST(walls_block_a_line_that_they_touch_from_both_sides)
{
    add_wall(at(2, 0), at(2, 4));
    add_wall(at(4, 0), at(5, 4));
    assert_true(is_clear(at(0, 0), at(9, 0)));
    assert_false(is_clear(at(0, 0), at(9, 1e-6f)));
    add_wall(at(7, 0), at(7, -4));
    assert_false(is_clear(at(0, 0), at(9, 0)));
    assert_true(is_clear(at(0, 0), at(7, 0)));
}

TEST(a_thin_wall_along_the_line_blocks_only_with_one_that_touches_it)
{
    add_wall(at(2, 0), at(4, 0));
    add_wall(at(4, 0), at(6, 0));
    assert_true(is_clear(at(0, 0), at(9, 0)));
    add_wall(at(8, 0), at(8, 1));
    assert_false(is_clear(at(0, 0), at(9, 0)));
    assert_true(is_clear(at(6, 0), at(9, 0)));
}

TEST(a_wall_of_no_length_blocks_nothing)
{
    add_wall(at(3, 1), at(3, 1));
    add_wall(at(6, 2), at(6, 9));
    assert_true(is_clear(at(0, 0), at(9, 3)));
}

TEST(a_crate_blocks_the_floor_of_a_box_from_inside_and_from_outside)
{
    add_box(at(0, 0), at(10, 5));
    assert_true(is_clear(at(-1, 0), at(11, 0)));
    assert_true(is_clear(at(1, 0), at(9, 0)));
    add_box(at(4, 0), at(5, 1));
    assert_false(is_clear(at(1, 0), at(9, 0)));
    assert_true(is_clear(at(-1, 0), at(9, 0)));
    add_box(at(4, 5), at(5, 6));
    assert_false(is_clear(at(1, 5), at(9, 5)));
    assert_false(is_clear(at(-1, 5), at(11, 5)));
}

static bool is_clear_along_the_x_axis_of(const espy_vec2 *points, size_t count)
{
    espy_wall wall = add_polygon(points, count);
    bool clear = is_clear(at(-9, 0), at(9, 0));
    assert_ok(espy_wall_remove(world, wall));
    return clear;
}

TEST(only_a_convex_polygon_has_an_inside)
{
    espy_vec2 one_way[] = {{0, 0}, {0, 0}, {2, 0}, {4, 0}, {2, 3}, {0, 0}}, other_way[] = {{4, 0}, {0, 0}, {2, 3}};
    espy_vec2 dented[] = {{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
    espy_vec2 twice[] = {{0, 0}, {4, 0}, {2, 3}, {0, 0}, {4, 0}, {2, 3}};
    assert_true(is_clear_along_the_x_axis_of(one_way, COUNT(one_way)));
    assert_true(is_clear_along_the_x_axis_of(other_way, COUNT(other_way)));
    assert_false(is_clear_along_the_x_axis_of(dented, COUNT(dented)));
    assert_false(is_clear_along_the_x_axis_of(twice, COUNT(twice)));
}

/* Every way of filling the four cells round a corner, and lines from there in eight directions. */
TEST(a_line_from_a_corner_of_tiles_is_blocked_just_where_it_enters_one)
{
    static const espy_vec2 axes[][2] = {{{1, 0}, {0, 1}}, {{1, 0}, {0, -1}}, {{2, 1}, {-2, 1}}};
    for (size_t a = 0; a < COUNT(axes); a++) {
        espy_vec2 across = axes[a][0], down = axes[a][1];
        espy_tile_map map = {NULL, 2, 2, {-across.x - down.x, -across.y - down.y}, across, down};
        for (int filled = 0; filled < 15; filled++) {
            char cells[5] = {0};
            for (int i = 0; i < 4; i++) cells[i] = filled >> i & 1 ? '#' : '.';
            espy_wall wall = add_tiles(cells, map);
            for (int direction = 0; direction < 9; direction++) {
                int column = direction % 3 - 1, row = direction / 3 - 1;
                if (!column && !row) continue;
                bool is_inside =
                    cells[2 * (row > 0) + (column > 0)] == '#' && cells[2 * (row >= 0) + (column >= 0)] == '#';
                espy_vec2 to = {(column * across.x + row * down.x) / 2, (column * across.y + row * down.y) / 2};
                assert_int_equal(is_clear(at(0, 0), to), !is_inside);
            }
            assert_ok(espy_wall_remove(world, wall));
        }
    }
}

/* Rounding bends the grid lines at that corner. */
TEST(a_line_from_between_two_diagonal_tiles_tells_them_from_the_gaps_whatever_the_axes)
{
    dice d = {.state = 1};
    for (int round = 0; round < 200; round++) {
        espy_vec2 across = {1.1f, (float)roll(&d, 100) / 130}, down = {-across.y, 0.7f};
        espy_wall wall = add_tiles("#..#", (espy_tile_map){NULL, 2, 2, {3.3f, 0}, across, down});
        espy_vec2 corner = {(float)(3.3f + ((double)across.x + down.x)), (float)((double)across.y + down.y)};
        for (int cell = 0; cell < 4; cell++) {
            float column = cell % 2 ? 0.5f : -0.5f, row = cell / 2 ? 0.5f : -0.5f;
            espy_vec2 to = {corner.x + column * across.x + row * down.x, corner.y + column * across.y + row * down.y};
            assert_int_equal(is_clear(corner, to), column != row);
        }
        assert_ok(espy_wall_remove(world, wall));
    }
}

TEST(units_that_slide_along_opposite_faces_of_a_long_rock_never_see_each_other)
{
    add_tiles(LONG_ROW, squares(40));
    espy_unit guard = add_unit('g', 1, 0), thief = add_unit('a', 1, 1);
    add_sensor(guard, espy_circle(100));
    dice d = {.state = 1};
    for (int frame = 0; frame < 2000; frame++) {
        float guard_x = (float)(1 + roll(&d, 398)) / 10, thief_x = (float)(1 + roll(&d, 398)) / 10;
        if (chance(&d, 20)) guard_x = 32;
        assert_ok(espy_unit_move(world, guard, at(guard_x, 0)));
        assert_ok(espy_unit_move(world, thief, at(chance(&d, 50) ? guard_x : thief_x, 1)));
        assert_step("");
    }
}

/* The line lies along the top of one tile and the bottom of the other for an instant, whose roots are rounded. */
TEST(a_level_line_that_sweeps_past_staggered_tiles_finds_no_gap)
{
    espy_tile_map map = {.columns = 4, .column_axis = {32, 0}, .row_axis = {0, 32}};
    add_tiles("#......#", map);
    espy_unit guard = add_unit('g', -9, 1), thief = add_unit('a', 200, 1);
    add_sensor(guard, espy_circle(1000));
    dice d = {.state = 1};
    for (int frame = 0; frame < 2000; frame++) {
        float y = (float)(1 + roll(&d, 63000)) / 1000;
        float guard_x = (float)(1 + roll(&d, 99999)) / -997, thief_x = 128 + (float)(1 + roll(&d, 99999)) / 991;
        assert_ok(espy_unit_move(world, guard, at(guard_x, y)));
        assert_ok(espy_unit_move(world, thief, at(thief_x, y)));
        assert_step("");
    }
}

TEST(a_line_that_pivots_from_one_post_to_another_is_clear_for_that_instant)
{
    add_wall(at(2, 0), at(2, -9));
    add_wall(at(8, 0), at(8, -9));
    espy_unit guard = add_unit('g', 0, -1), thief = add_unit('a', 10, 1);
    add_sensor(guard, espy_circle(100));
    assert_ok(espy_unit_move(world, guard, at(0, 2)));
    assert_ok(espy_unit_move(world, thief, at(10, -2)));
    assert_step("enter a 0.33, hidden a 0.33, alert");
}

TEST(a_unit_that_starts_barely_behind_a_wall_stays_hidden_at_any_speed)
{
    add_wall(at(0, -9), at(0, 9));
    add_sensor(add_unit('g', -5, 0), espy_circle(100));
    assert_ok(espy_unit_move(world, add_unit('a', 1e-9f, 0), at(1e9f, 0)));
    assert_step("");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(walls_block_a_line_that_they_touch_from_both_sides),
        WORLD_TEST(a_thin_wall_along_the_line_blocks_only_with_one_that_touches_it),
        WORLD_TEST(a_wall_of_no_length_blocks_nothing),
        WORLD_TEST(a_crate_blocks_the_floor_of_a_box_from_inside_and_from_outside),
        WORLD_TEST(only_a_convex_polygon_has_an_inside),
        WORLD_TEST(a_line_from_a_corner_of_tiles_is_blocked_just_where_it_enters_one),
        WORLD_TEST(a_line_from_between_two_diagonal_tiles_tells_them_from_the_gaps_whatever_the_axes),
        WORLD_TEST(units_that_slide_along_opposite_faces_of_a_long_rock_never_see_each_other),
        WORLD_TEST(a_level_line_that_sweeps_past_staggered_tiles_finds_no_gap),
        WORLD_TEST(a_line_that_pivots_from_one_post_to_another_is_clear_for_that_instant),
        WORLD_TEST(a_unit_that_starts_barely_behind_a_wall_stays_hidden_at_any_speed),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
