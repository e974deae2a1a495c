/* Fog of war: small maps drawn as text, and bad input. */
#include "../api/fixture.h"

#include <math.h>
#include <string.h>

enum { MAX_CELLS = 400 };

static espy_grid grid;
static uint8_t solid[MAX_CELLS], cells[MAX_CELLS];
static espy_wall map;
static espy_unit scout;

/* Makes a map of unit squares from rows of # and . that each end in a space, with the scout at the @. */
static void add_map(const char *text)
{
    uint32_t columns = (uint32_t)strcspn(text, " ");
    grid = (espy_grid){columns, (uint32_t)strlen(text) / (columns + 1), {0, 0}, {1, 0}, {0, 1}};
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            char letter = text[row * (columns + 1) + column];
            solid[row * columns + column] = letter == '#';
            if (letter == '@') scout = add_unit('s', (float)column + 0.5F, (float)row + 0.5F);
        }
    }
    espy_tile_map tiles = {solid, grid.columns, grid.rows, grid.origin, grid.column_axis, grid.row_axis};
    assert_ok(espy_wall_add_tiles(world, &tiles, NULL, &map));
}

/* What a sensor sees, in the same form: o where it does. */
static const char *seen_by(espy_sensor eye)
{
    static char text[2 * MAX_CELLS];
    memset(cells, 0, sizeof cells);
    assert_ok(espy_fog_reveal(world, &eye, 1, &grid, 1, cells, MAX_CELLS));
    char *next = text;
    for (uint32_t cell = 0; cell < grid.columns * grid.rows; cell++) {
        *next++ = cells[cell] ? 'o' : '-';
        if ((cell + 1) % grid.columns == 0) *next++ = ' ';
    }
    *next = '\0';
    return text;
}

TEST(a_rooms_walls_light_up_and_nothing_behind_them)
{
    add_map("#####.. "
            "#...#.. "
            "#.@.#.. "
            "#####.. ");
    assert_string_equal(seen_by(add_sensor(scout, espy_circle(9))), "-ooo--- "
                                                                    "ooooo-- "
                                                                    "ooooo-- "
                                                                    "-ooo--- ");
}

TEST(one_corner_is_grazed_and_two_are_tight)
{
    add_map("@#.. "
            ".... "
            ".... "
            ".... ");
    espy_sensor eye = add_sensor(scout, espy_circle(9));
    assert_string_equal(seen_by(eye), "oo-- oo-- ooo- oooo ");
    assert_ok(espy_wall_set_tile(world, map, 1, 2, true));
    assert_string_equal(seen_by(eye), "oo-- oo-- oo-- o--- ");
}

TEST(a_wall_in_line_with_the_eye_is_seen)
{
    add_map("@.... "
            "##### "
            "..... ");
    assert_ok(espy_unit_move(world, scout, at(0.5F, 1)));
    assert_string_equal(seen_by(add_sensor(scout, espy_circle(9))), "ooooo ooooo ----- ");
}

TEST(a_finer_grid_shows_the_whole_of_a_tile)
{
    add_map("@#. ");
    grid = (espy_grid){6, 2, {0, 0}, {0.5F, 0}, {0, 0.5F}};
    assert_string_equal(seen_by(add_sensor(scout, espy_circle(9))), "oooo-- oooo-- ");
}

TEST(a_sensor_sees_only_while_it_is_in_play_and_as_it_is_set)
{
    add_map("@.#.. ");
    espy_sensor eye = add_sensor(scout, espy_circle(1e9F));
    assert_string_equal(seen_by(eye), "ooo-- ");
    EDIT(sensor, eye, offset = at(4, 0));
    assert_string_equal(seen_by(eye), "--ooo ");
    EDIT(sensor, eye, blocked_by = 0);
    assert_string_equal(seen_by(eye), "ooooo ");
    assert_ok(espy_sensor_disable(world, eye));
    assert_string_equal(seen_by(eye), "----- ");
    assert_ok(espy_sensor_enable(world, eye));
    assert_ok(espy_unit_disable(world, scout));
    assert_string_equal(seen_by(eye), "----- ");
}

TEST(a_cone_with_a_vast_range_lights_no_tile_behind_a_door)
{
    add_map("@.##.# ");
    add_wall(at(1.75F, -9), at(1.75F, 9));
    assert_string_equal(seen_by(add_sensor(scout, espy_cone(4e5F, 90))), "oo---- ");
}

/* Its tolerance is 1.5 tiles, which takes in the second row. */
TEST(a_cone_with_a_vast_range_sees_past_a_post_by_its_tolerance)
{
    add_map("@.... "
            "..... ");
    add_wall(at(1, 0.4F), at(1, 0.6F));
    espy_sensor eye = add_sensor(scout, espy_cone(1.5e6F, 2));
    assert_string_equal(seen_by(eye), "o---- ooooo ");
    assert_ok(espy_wall_set_tile(world, map, 4, 1, true));
    assert_string_equal(seen_by(eye), "o---- ooooo ");
    grid.columns = 4; /* no longer the map's */
    assert_string_equal(seen_by(eye), "o--- oooo ");
}

/* A cone is scanned a second time out to about a thousandth of its range, which here ends just short of the wall. */
TEST(a_cone_with_a_long_range_sees_nothing_behind_a_near_wall)
{
    add_map("@... "
            ".... "
            ".... "
            ".... ");
    assert_ok(espy_unit_move(world, scout, at(0, 0)));
    add_wall(at(5.5F, -1), at(-1, 5.5F));
    espy_sensor eye = add_sensor(scout, espy_circle(1));
    EDIT(sensor, eye, shape.fov = 270);
    for (int range = 1000; range < 4000; range += 100) {
        EDIT(sensor, eye, shape.range = (float)range);
        assert_string_equal(seen_by(eye), "oooo ooo- oo-- o--- ");
    }
}

TEST(marks_are_added_to_what_the_cells_hold)
{
    add_map("@#. ");
    espy_sensor eye = add_sensor(scout, espy_cone(9, 90));
    memcpy(cells, (uint8_t[]){0x10, 0x01, 0x20, 0x40}, 4);
    assert_ok(espy_fog_reveal(world, &eye, 1, &grid, 3, cells, 4));
    assert_memory_equal(cells, ((uint8_t[]){0x13, 0x03, 0x20, 0x40}), 4);
}

static espy_status reveal_on(espy_sensor eye, espy_grid on)
{
    return espy_fog_reveal(world, &eye, 1, &on, 1, cells, 3);
}

TEST(bad_input_is_refused_and_marks_nothing)
{
    add_map("@.. ");
    espy_sensor eyes[] = {add_sensor(scout, espy_circle(9)), {7, 1}};
    memset(cells, 0, sizeof cells);
    assert_int_equal(espy_fog_reveal(NULL, eyes, 1, &grid, 1, cells, 3), ESPY_ERROR_NULL);
    assert_int_equal(espy_fog_reveal(world, NULL, 1, &grid, 1, cells, 3), ESPY_ERROR_NULL);
    assert_int_equal(espy_fog_reveal(world, eyes, 1, NULL, 1, cells, 3), ESPY_ERROR_NULL);
    assert_int_equal(espy_fog_reveal(world, eyes, 1, &grid, 1, NULL, 3), ESPY_ERROR_NULL);
    assert_int_equal(espy_fog_reveal(world, eyes, 1, &grid, 1, cells, 2), ESPY_ERROR_CELLS);
    assert_int_equal(espy_fog_reveal(world, eyes, 2, &grid, 1, cells, 3), ESPY_ERROR_HANDLE);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){0, 1, {0, 0}, {1, 0}, {0, 1}}), ESPY_ERROR_TILE_MAP);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){65536, 65536, {0, 0}, {1, 0}, {0, 1}}), ESPY_ERROR_TILE_MAP);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){3, 1, {0, 0}, {1, 0}, {2, 0}}), ESPY_ERROR_TILE_MAP);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){3, 1, {0, 0}, {1, NAN}, {0, 1}}), ESPY_ERROR_TILE_MAP);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){3, 1, {NAN, 0}, {1, 0}, {0, 1}}), ESPY_ERROR_POSITION);
    assert_int_equal(reveal_on(eyes[0], (espy_grid){3, 1, {0, 0}, {1e9F, 0}, {0, 1}}), ESPY_ERROR_POSITION);
    assert_ok(espy_fog_reveal(world, NULL, 0, &grid, 1, cells, 3));
    assert_memory_equal(cells, ((uint8_t[3]){0}), 3);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_rooms_walls_light_up_and_nothing_behind_them),
        WORLD_TEST(one_corner_is_grazed_and_two_are_tight),
        WORLD_TEST(a_wall_in_line_with_the_eye_is_seen),
        WORLD_TEST(a_finer_grid_shows_the_whole_of_a_tile),
        WORLD_TEST(a_sensor_sees_only_while_it_is_in_play_and_as_it_is_set),
        WORLD_TEST(a_cone_with_a_vast_range_lights_no_tile_behind_a_door),
        WORLD_TEST(a_cone_with_a_vast_range_sees_past_a_post_by_its_tolerance),
        WORLD_TEST(a_cone_with_a_long_range_sees_nothing_behind_a_near_wall),
        WORLD_TEST(marks_are_added_to_what_the_cells_hold),
        WORLD_TEST(bad_input_is_refused_and_marks_nothing),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
