/* Walls that move and turn with their owners. */
#include "wall_fixture.h"

#include "../game/heap.h"
#include "../reference/sight.h"

#include <stdlib.h>

static espy_wall_def attached_to(espy_unit owner)
{
    espy_wall_def def = espy_default_wall_def();
    def.owner = owner;
    def.attached = true;
    return def;
}

/* No sensor detects it. */
static espy_unit add_owner(float x, float y)
{
    espy_unit owner = add_unit('o', x, y);
    EDIT(unit, owner, layers = 0);
    return owner;
}

static espy_wall attach_edge(espy_unit owner, espy_vec2 from, espy_vec2 to)
{
    espy_wall_def def = attached_to(owner);
    espy_wall wall;
    assert_ok(espy_wall_add_polyline(world, (espy_vec2[]){from, to}, 2, &def, &wall));
    return wall;
}

static void assert_edge(espy_wall wall, espy_vec2 from, espy_vec2 to)
{
    espy_edge edge;
    size_t total;
    assert_ok(espy_wall_edges(world, wall, &edge, 1, &total));
    assert_place(edge.from, from.x, from.y);
    assert_place(edge.to, to.x, to.y);
}

/* A guard at the origin, a thief at (10, 0), and between them a screen from (5, -1) to (5, 1). Returns its owner. */
static espy_unit set_up_screen(void)
{
    add_sensor(add_unit('g', 0, 0), espy_circle(20));
    add_unit('t', 10, 0);
    espy_unit owner = add_owner(5, 0);
    attach_edge(owner, at(0, -1), at(0, 1));
    assert_step("");
    return owner;
}

TEST(every_call_that_moves_or_turns_the_owner_takes_the_wall_at_once)
{
    espy_unit owner = add_owner(1, 2);
    espy_wall wall = attach_edge(owner, at(1, 0), at(1, 3));
    attach_edge(add_owner(50, 50), at(0, 0), at(1, 0));
    assert_edge(wall, at(2, 2), at(2, 5));
    assert_ok(espy_unit_face(world, owner, at(0, 49)));
    assert_edge(wall, at(1, 3), at(-2, 3));
    assert_ok(espy_unit_move(world, owner, at(10, 0)));
    assert_edge(wall, at(10, 1), at(7, 1));
    assert_ok(espy_unit_move_via(world, owner, at(20, 0)));
    assert_edge(wall, at(20, 1), at(17, 1));
    assert_ok(espy_unit_teleport(world, owner, at(30, 0)));
    assert_edge(wall, at(30, 1), at(27, 1));
    assert_ok(espy_units_move(world, &owner, &(espy_vec2){40, 0}, &(espy_vec2){-1, 0}, 1));
    assert_edge(wall, at(39, 0), at(39, -3));
    EDIT(unit, owner, facing = at(1, 0));
    assert_edge(wall, at(41, 0), at(41, 3));
    assert_ok(espy_unit_enable(world, owner, at(0, 0)));
    assert_edge(wall, at(1, 0), at(1, 3));
}

TEST(lines_casts_and_queries_see_it_where_it_is_before_any_step)
{
    espy_unit owner = set_up_screen();
    assert_ok(espy_unit_move(world, owner, at(0, 5)));
    assert_ok(espy_unit_face(world, owner, at(0, 1)));
    assert_true(is_clear(at(0, 0), at(10, 0)));
    assert_false(is_clear(at(0, 0), at(0, 10)));

    espy_line line = espy_line_between(at(0, 0), at(0, 10));
    espy_wall_hit wall_hit;
    assert_ok(espy_line_cast(world, &line, &wall_hit));
    assert_true(espy_wall_exists(world, wall_hit.wall));
    assert_place(wall_hit.point, 0, 5);

    espy_query query = espy_query_at(espy_circle(20), at(0, 0));
    espy_hit hits[3];
    size_t total;
    assert_ok(espy_query_all(world, &query, hits, COUNT(hits), &total));
    assert_int_equal(total, 2);
}

TEST(a_gap_between_moving_walls_gives_a_glimpse_though_nobody_moves)
{
    espy_unit owner = set_up_screen();
    attach_edge(owner, at(0, -2), at(0, -5));
    assert_ok(espy_unit_move(world, owner, at(5, 4)));
    assert_step("enter t 0.25, hidden t 0.5, alert");
}

TEST(nothing_shows_through_the_joints_of_a_spinning_box)
{
    add_sensor(add_unit('g', 0.1F, 0.3F), espy_circle(50));
    espy_unit owner = add_owner(10, 0);
    espy_unit thief = add_unit('t', 10, 0.1F);
    espy_wall_def def = attached_to(owner);
    espy_wall box;
    assert_ok(espy_wall_add_box(world, at(-1.3F, -1.7F), at(1.9F, 1.1F), &def, &box));
    assert_step("");
    espy_vec2 facing = {1, 0};
    for (int i = 0; i < 500; i++) {
        espy_vec2 place = {10 + 3 * facing.y, 7 * facing.x};
        facing = at(0.28F * facing.x - 0.96F * facing.y, 0.96F * facing.x + 0.28F * facing.y);
        assert_ok(espy_units_move(world, (espy_unit[]){owner, thief}, (espy_vec2[]){place, {place.x + 0.1F, place.y}},
                                  (espy_vec2[]){facing, facing}, 2));
        assert_step("");
    }
}

TEST(one_leg_is_swept_but_a_teleport_or_two_legs_jump)
{
    espy_unit owner = set_up_screen();
    assert_ok(espy_unit_move_via(world, owner, at(5, 4)));
    assert_step("enter t 0.25, alert");
    assert_ok(espy_unit_teleport(world, owner, at(5, 0)));
    assert_step("hidden t 0, calm");
    assert_ok(espy_unit_move_via(world, owner, at(5, 2)));
    assert_ok(espy_unit_move(world, owner, at(5, 4)));
    assert_step("enter t 0, alert");
}

TEST(a_turn_of_over_100_degrees_snaps_and_the_move_is_still_swept)
{
    add_sensor(add_unit('g', 0, 0), espy_circle(20));
    add_unit('t', 10, 0);
    espy_unit hinge = add_owner(5, 1);
    attach_edge(hinge, at(0, 0), at(0, 2));
    assert_step("enter t 0, alert");
    assert_ok(espy_unit_face(world, hinge, at(-1, 0)));
    assert_ok(espy_unit_move(world, hinge, at(5, 3)));
    assert_step("");
    assert_ok(espy_unit_face(world, hinge, at(1, 0)));
    assert_ok(espy_unit_move(world, hinge, at(5, -1)));
    assert_step("hidden t 0.75, calm");
}

TEST(a_new_wall_is_swept_from_where_its_owner_was)
{
    add_sensor(add_unit('g', 0, 0), espy_circle(20));
    add_unit('t', 10, 0);
    espy_unit owner = add_owner(5, 5);
    assert_step("enter t 0, alert");
    assert_ok(espy_unit_move(world, owner, at(5, 0)));
    attach_edge(owner, at(0, -1), at(0, 1));
    assert_step("hidden t 0.8, calm");
}

TEST(it_is_in_play_while_its_owner_is_and_goes_with_it)
{
    espy_unit owner = set_up_screen();
    assert_ok(espy_unit_disable(world, owner));
    assert_true(is_clear(at(0, 0), at(10, 0)));
    assert_step("enter t 0, alert");
    assert_ok(espy_unit_enable(world, owner, at(5, 0)));
    assert_step("hidden t 0, calm");
    espy_wall second = attach_edge(owner, at(1, 0), at(2, 0));
    assert_ok(espy_unit_remove(world, owner));
    assert_false(espy_wall_exists(world, second));
    assert_int_equal(info_of(world).walls, 0);
    assert_step("enter t 0, alert");
}

TEST(it_needs_an_owner_and_may_change_that_but_not_come_loose)
{
    espy_wall_def def = attached_to((espy_unit){0});
    espy_wall wall;
    assert_int_equal(espy_wall_add_box(world, at(0, 0), at(1, 1), &def, &wall), ESPY_ERROR_ATTACHED);
    wall = attach_edge(add_owner(0, 0), at(0, 0), at(1, 0));
    assert_int_equal(espy_wall_set(world, wall, &def), ESPY_ERROR_ATTACHED);
    def = attached_to(add_owner(7, 7));
    assert_int_equal(espy_wall_set(world, add_wall(at(0, 0), at(1, 1)), &def), ESPY_ERROR_ATTACHED);
    assert_ok(espy_wall_set(world, wall, &def));
    def.attached = false;
    assert_int_equal(espy_wall_set(world, wall, &def), ESPY_ERROR_ATTACHED);
    assert_edge(wall, at(7, 7), at(8, 7));
}

/* Every line between points of a grid of half tiles, so corners, faces and diagonals are all met exactly. */
TEST(a_turned_tile_map_blocks_as_the_same_map_standing_there)
{
    enum { POINTS = 9 };
    static const uint8_t solid[] = {1, 0, 1, 0, 1, 1, 0, 0, 1};
    espy_unit ship = add_owner(0, 0);
    espy_wall_def defs[] = {attached_to(ship), espy_default_wall_def()};
    espy_tile_map maps[] = {{solid, 3, 3, {1, 0}, {1, 0}, {0, 1}}, {solid, 3, 3, {3, 0}, {0, 1}, {-1, 0}}};
    espy_wall walls[2];
    for (int i = 0; i < 2; i++) {
        defs[i].layers = 1U << i;
        assert_ok(espy_wall_add_tiles(world, &maps[i], &defs[i], &walls[i]));
    }
    assert_ok(espy_units_move(world, &ship, &(espy_vec2){3, -1}, &(espy_vec2){0, 1}, 1));
    for (int i = 0; i < 2; i++) assert_ok(espy_wall_set_tile(world, walls[i], 0, 2, true));

    espy_vec2 points[POINTS * POINTS];
    for (int row = 0; row < POINTS; row++)
        for (int column = 0; column < POINTS; column++)
            points[row * POINTS + column] = at((float)(column - 1) / 2, (float)(row - 1) / 2);
    for (size_t pair = 0; pair < COUNT(points) * COUNT(points); pair++) {
        espy_line line = espy_line_between(points[pair / COUNT(points)], points[pair % COUNT(points)]);
        bool clear[2];
        for (int i = 0; i < 2; i++) {
            line.blocked_by = defs[i].layers;
            assert_ok(espy_line_clear(world, &line, &clear[i]));
        }
        assert_int_equal(clear[0], clear[1]);
    }
}

/* The two worlds have had the same edits, so the copy leaves their plain walls alone. */
TEST(a_copy_brings_back_a_move_that_has_not_been_stepped)
{
    espy_unit owner = set_up_screen();
    espy_world *saved;
    assert_ok(espy_world_create(NULL, &saved));
    assert_ok(espy_unit_move(world, owner, at(5, 4)));
    assert_ok(espy_world_copy(saved, world));
    assert_ok(espy_unit_teleport(world, owner, at(50, 50)));
    assert_step("enter t 0, alert");
    assert_ok(espy_unit_disable(world, owner));
    assert_ok(espy_world_copy(world, saved));
    assert_step("enter t 0.25, alert");
    espy_world_destroy(saved);
}

/* Now and then an edge is the last to leave a leaf of the tree, which is freed under it. */
TEST(doors_that_jump_about_all_still_block)
{
    enum { DOORS = 40, JUMPS = 60000, SIDE = 400 };
    dice d = {.state = 1};
    espy_unit hinges[DOORS];
    for (int door = 0; door < DOORS; door++) {
        hinges[door] = add_owner(0, (float)door / 128);
        attach_edge(hinges[door], at(-1, 0), at(1, 0));
    }
    for (int jump = 0; jump < JUMPS; jump++) {
        int door = jump % DOORS;
        float x = (float)roll(&d, SIDE);
        float y = (float)roll(&d, SIDE) + (float)door / 128;
        assert_ok(espy_unit_teleport(world, hinges[door], at(x, y)));
        assert_false(is_clear(at(x, y - 0.002F), at(x, y + 0.002F)));
    }
}

TEST(scattering_many_walls_needs_no_memory_and_loses_none_of_them)
{
    enum { OWNERS = 200 };
    heap counted = {0};
    espy_world_def def = def_with_heap(&counted);
    remake_world(&def);
    espy_unit owners[OWNERS];
    for (int i = 0; i < OWNERS; i++) {
        owners[i] = add_owner(0, 0);
        attach_edge(owners[i], at(0, -1), at(0, 1));
    }
    counted.failure_chance = 100;
    for (int round = 1; round < 20; round += 6) {
        for (int i = 0; i < OWNERS; i++)
            assert_ok(espy_unit_move(world, owners[i], at((float)round, (float)(i * round % OWNERS * 4))));
        for (int i = 0; i < 2 * OWNERS; i++)
            assert_int_equal(is_clear(at((float)round - 1, (float)(2 * i)), at(30, (float)(2 * i))), i % 2);
    }
    espy_world_destroy(world);
    world = NULL;
}

/* Only the wall moves, and the body's centre is out of range. */
TEST(a_wall_that_passes_over_the_eye_hides_a_body_at_that_time)
{
    add_sensor(add_unit('g', 0, 0), espy_circle(6));
    add_disc('a', 6.25F, 0, 1);
    espy_unit owner = add_owner(-3.3F, 0);
    attach_edge(owner, at(0, -50), at(0, 50));
    assert_step("enter a 0, alert");
    assert_ok(espy_unit_move(world, owner, at(0.7F, 0)));
    step();
    const espy_event *exit = espy_world_events(world).items;
    assert_int_equal(exit->reason, ESPY_HIDDEN);
    assert_float_equal(exit->time, 0.825, 0.004);
}

/* In exact arithmetic the line is clear from 8.55e-8 before the end of the step to 8.3e-8 before it, at least. */
TEST(the_reference_times_a_very_long_move_through_a_moving_wall)
{
    model_wall wall = {0};
    espy_vec2 start[] = {{-1.85557282F, -18.8881969F}, {1.38672578F, -17.4347515F}, {-0.625735402F, -22.5777092F}};
    espy_vec2 end[] = {{-1.60557282F, -20.1381969F}, {1.63672578F, -18.6847515F}, {-0.375735432F, -23.8277092F}};
    model_edge edges[] = {{.from = end[0], .to = end[1], .start_from = start[0], .start_to = start[1], .wall = &wall},
                          {.from = end[1], .to = end[2], .start_from = start[1], .start_to = start[2], .wall = &wall}};
    path eye = {{167772144, -486539264}, {-13.5, 21}};
    size_t count;
    spell *spells = spells_of(eye, resting_at(at(0.5F, -19.75F)), edges, COUNT(edges), 0, 1, &count);
    for (const spell *s = spells; s < spells + count; s++)
        assert_true(s->clear != NO || s->to < 1 - 8.55e-8 || s->from > 1 - 8.3e-8);
    free(spells);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_call_that_moves_or_turns_the_owner_takes_the_wall_at_once),
        WORLD_TEST(lines_casts_and_queries_see_it_where_it_is_before_any_step),
        WORLD_TEST(a_gap_between_moving_walls_gives_a_glimpse_though_nobody_moves),
        WORLD_TEST(nothing_shows_through_the_joints_of_a_spinning_box),
        WORLD_TEST(one_leg_is_swept_but_a_teleport_or_two_legs_jump),
        WORLD_TEST(a_turn_of_over_100_degrees_snaps_and_the_move_is_still_swept),
        WORLD_TEST(a_new_wall_is_swept_from_where_its_owner_was),
        WORLD_TEST(it_is_in_play_while_its_owner_is_and_goes_with_it),
        WORLD_TEST(it_needs_an_owner_and_may_change_that_but_not_come_loose),
        WORLD_TEST(a_turned_tile_map_blocks_as_the_same_map_standing_there),
        WORLD_TEST(a_copy_brings_back_a_move_that_has_not_been_stepped),
        WORLD_TEST(doors_that_jump_about_all_still_block),
        WORLD_TEST(scattering_many_walls_needs_no_memory_and_loses_none_of_them),
        WORLD_TEST(a_wall_that_passes_over_the_eye_hides_a_body_at_that_time),
        cmocka_unit_test(the_reference_times_a_very_long_move_through_a_moving_wall),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
