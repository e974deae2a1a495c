/* Known answers for legs: a move is played, whatever follows it. */
#include "fixture.h"

static void move_to(espy_unit unit, float x, float y) { assert_ok(espy_unit_move(world, unit, at(x, y))); }
static void go_via(espy_unit unit, float x, float y) { assert_ok(espy_unit_move_via(world, unit, at(x, y))); }
static void jump_to(espy_unit unit, float x, float y) { assert_ok(espy_unit_teleport(world, unit, at(x, y))); }

static void reuse_at(espy_unit unit, float x, float y)
{
    assert_ok(espy_unit_disable(world, unit));
    assert_ok(espy_unit_enable(world, unit, at(x, y)));
}

/* A range of 10 about the origin, which is alert throughout so that its events are only enters and exits. */
static espy_sensor add_trap(void)
{
    espy_sensor trap = add_sensor(add_unit('t', 0, 0), espy_circle(10));
    add_unit('z', 0, 0);
    step();
    return trap;
}

static espy_memory memory_of(espy_sensor sensor)
{
    espy_memory memory;
    assert_ok(espy_sensor_memory(world, sensor, &memory));
    return memory;
}

TEST(a_unit_that_no_step_has_seen_plays_its_move_before_it_is_removed)
{
    add_trap();
    espy_unit arrow = add_unit('a', -20, 0);
    move_to(arrow, 0, 0);
    assert_ok(espy_unit_remove(world, arrow));
    assert_false(espy_unit_exists(world, arrow));
    assert_int_not_equal(add_unit('b', 50, 0).index, arrow.index);
    assert_step("enter a 0.5, removed a 1");
    assert_true(ESPY_SAME_HANDLE(espy_world_events(world).items->unit, arrow));
    assert_step("");
}

TEST(a_pair_enters_once_on_each_leg_that_crosses_and_stays_held_over_a_corner)
{
    add_trap();
    espy_unit pacer = add_unit('a', -20, 0);
    go_via(pacer, 30, 0);
    go_via(pacer, 30, 0);
    go_via(pacer, 5, 0);
    go_via(pacer, -20, 0);
    move_to(pacer, 5, 0);
    assert_step("enter a 0.05, left a 0.15, enter a 0.45, left a 0.65, enter a 0.85");
}

TEST(events_at_one_cut_keep_their_order_and_their_own_user_data)
{
    add_trap();
    espy_unit arrow = add_unit('a', -20, 0);
    move_to(arrow, -10, 0);
    assert_ok(espy_unit_disable(world, arrow));
    EDIT(unit, arrow, user_data = 'b');
    assert_ok(espy_unit_enable(world, arrow, at(0, 0)));
    move_to(arrow, 1, 0);
    reuse_at(arrow, 2, 0);
    EDIT(unit, arrow, user_data = 'c');
    assert_step("enter a 0.5, disabled a 0.5, enter b 0.5, disabled b 1, enter c 1");
}

TEST(a_teleport_between_legs_crosses_nothing_and_the_unit_is_lost_where_it_was)
{
    espy_sensor trap = add_sensor(add_unit('t', 0, 0), espy_circle(10));
    espy_unit ship = add_unit('a', 0, 0);
    step();
    move_to(ship, 5, 0);
    jump_to(ship, -50, 0);
    move_to(ship, -60, 0);
    assert_step("left a 0.5, calm");
    assert_place(memory_of(trap).position, 5, 0);
}

TEST(a_disabled_unit_makes_no_legs)
{
    add_trap();
    espy_unit arrow = add_unit('a', -40, 0);
    move_to(arrow, -20, 0);
    assert_ok(espy_unit_disable(world, arrow));
    go_via(arrow, 20, 0);
    move_to(arrow, -20, 0);
    jump_to(arrow, 0, 0);
    assert_step("");
}

TEST(each_flight_has_the_facing_and_settings_of_its_disable)
{
    espy_unit arrow = add_unit('s', 0, 0);
    espy_sensor tip = add_sensor(arrow, espy_cone(5, 20));
    add_unit('a', 13, 0);
    add_unit('b', -18, 0);
    for (int flight = 0; flight < 2; flight++) {
        EDIT(sensor, tip, user_data = (uint64_t)flight);
        move_to(arrow, flight ? -10 : 10, 0);
        assert_ok(espy_unit_disable(world, arrow));
        assert_ok(espy_unit_face(world, arrow, at(-1, 0)));
        EDIT(sensor, tip, shape.range = flight ? 1 : 10);
        assert_ok(espy_unit_enable(world, arrow, at(0, 0)));
    }
    EDIT(sensor, tip, user_data = 2);
    assert_step("enter a 0.4, disabled a 0.5, enter b 0.9, disabled b 1");
    for (size_t i = 0; i < 4; i++) assert_int_equal(espy_world_events(world).items[i].sensor_data, i / 2);
    assert_int_equal(memory_of(tip).unit.generation, 0);
}

TEST(a_sensor_that_is_switched_off_plays_the_open_leg_to_its_final_end)
{
    espy_unit scout = add_unit('s', 0, 0);
    espy_sensor eye = add_sensor(scout, espy_circle(10));
    add_unit('a', 30, 0);
    add_unit('b', 40, 40);
    move_to(scout, 1, 0);
    assert_ok(espy_sensor_disable(world, eye));
    go_via(scout, 40, 0);
    move_to(scout, 40, 40);
    assert_step("enter a 0.25, disabled a 0.5");
}

TEST(a_unit_that_has_only_turned_finishes_its_turn_unless_it_comes_back)
{
    espy_unit knight = add_unit('k', 0, 0);
    add_sensor(knight, espy_cone(10, 18));
    add_unit('a', 4, 4);
    step();
    assert_ok(espy_unit_face(world, knight, at(0, 1)));
    reuse_at(knight, 0, 0);
    assert_step("");
    assert_ok(espy_unit_face(world, knight, at(1, 0)));
    assert_ok(espy_unit_remove(world, knight));
    assert_step("enter a 0.4, left a 0.6");
}

TEST(a_turn_is_spread_evenly_over_the_legs)
{
    espy_unit guard = add_unit('g', 0, 0);
    add_sensor(guard, espy_cone(1000, 18));
    add_unit('a', 500, 500);
    step();
    for (int i = 0; i < 7; i++) go_via(guard, i % 2 ? 0 : 0.01F, 0);
    assert_ok(espy_unit_face(world, guard, at(0, 1)));
    assert_step("enter a 0.4, left a 0.6, alert");
}

TEST(a_removed_unit_is_still_the_one_that_a_sensor_ignores)
{
    espy_sensor trap = add_trap();
    espy_unit tank = add_unit('a', -20, 0);
    EDIT(sensor, trap, ignores = tank);
    move_to(tank, 20, 0);
    assert_ok(espy_unit_remove(world, tank));
    assert_step("");
}

TEST(queries_see_only_where_a_unit_is_now)
{
    add_trap();
    espy_unit walker = add_unit('a', 100, 0);
    go_via(walker, 200, 0);
    go_via(walker, 300, 0);
    for (int stepped = 0; stepped < 2; stepped++) {
        for (int x = 100; x <= 300; x += 100) {
            espy_query query = espy_query_at(espy_circle(1), at((float)x, 0));
            size_t total;
            assert_ok(espy_query_all(world, &query, NULL, 0, &total));
            assert_int_equal(total, x == 300);
        }
        step();
    }
}

TEST(a_world_with_no_sensors_keeps_only_the_open_leg)
{
    espy_unit pacer = add_unit('a', -20, 0);
    uint64_t memory = info_of(world).memory;
    for (int i = 0; i <= 2 * ESPY_MAX_LEGS; i++) go_via(pacer, i % 2 ? -20 : 20, 0);
    assert_int_equal(info_of(world).memory, memory);
    move_to(pacer, 0, 0);
    add_sensor(add_unit('t', 0, 0), espy_circle(10));
    assert_step("enter a 0.5, alert");
}

/* Floats are 1/16 apart there, and the bullet is a third and two thirds of the way at the cuts. */
TEST(a_cut_between_floats_loses_no_crossing)
{
    espy_unit bullet = add_unit('b', 999997, 999999);
    add_sensor(bullet, espy_circle(1e-3F));
    espy_unit fly = add_unit('a', 1e6F, 1000001);
    step();
    move_to(bullet, 1000003, 1000001);
    go_via(fly, 1e6F, 1000000.5F);
    go_via(fly, 1e6F, 999999.5F);
    go_via(fly, 1e6F, 999999);
    assert_step("enter a 0.5, left a 0.5, alert");
}

/* The spy walks a third of a float from the wall, so the float that is nearest to a cut is often across it. */
TEST(a_cut_between_floats_lets_no_line_through_a_wall)
{
    add_wall(at(999970, 999990), at(1000030, 1000010));
    espy_unit spy = add_unit('s', 999996.9375F, 999999);
    add_sensor(spy, espy_circle(100));
    espy_unit thief = add_unit('a', 1e6F, 999995);
    step();
    for (int legs = 2; legs < 60; legs++) {
        move_to(spy, legs % 2 ? 999996.9375F : 1000002.9375F, legs % 2 ? 999999 : 1000001);
        for (int leg = 0; leg < legs; leg++) go_via(thief, (float)(1000001 + leg % 2), (float)(999995 - legs % 2));
        assert_step("");
    }
}

TEST(a_cut_at_a_third_leaves_a_unit_on_the_wall_that_it_walks_along)
{
    espy_unit guard = add_unit('g', 100, 0);
    add_sensor(guard, espy_circle(5));
    espy_unit thief = add_unit('a', 4, -3);
    add_wall(at(-3, 4), at(0, 1));
    add_wall(at(0, 1), at(-3, -1));
    go_via(guard, 101, 0);
    move_to(guard, 102, 0);
    jump_to(guard, -2, 0);
    move_to(guard, -2, 1);
    go_via(thief, 1, 0);
    move_to(thief, -2, 3);
    step();
    assert_near(espy_world_events(world).items->time, 2.0 / 3);
}

TEST(the_most_legs_on_both_sides_all_count_and_one_more_is_refused)
{
    espy_unit guard = add_unit('g', 0, 0);
    add_sensor(guard, espy_circle(10));
    espy_unit pacer = add_unit('a', -20, 0);
    step();
    for (int i = 0; i < ESPY_MAX_LEGS; i++) {
        go_via(pacer, i % 2 ? -20 : 20, 0);
        go_via(guard, 0, i % 2 ? 0 : 1);
    }
    assert_int_equal(espy_unit_move_via(world, pacer, at(5, 5)), ESPY_ERROR_LEGS);
    move_to(pacer, 20, 0);
    assert_int_equal(espy_unit_teleport(world, pacer, at(5, 5)), ESPY_ERROR_LEGS);
    assert_ok(espy_unit_disable(world, pacer));
    assert_int_equal(espy_unit_enable(world, pacer, at(5, 5)), ESPY_ERROR_LEGS);
    step();
    espy_events events = espy_world_events(world);
    assert_int_equal(events.count, 2 * (ESPY_MAX_LEGS + 1) + 1);
    for (size_t i = 0; i + 1 < events.count; i++)
        assert_int_equal(events.items[i].type, i % 2 ? ESPY_EXIT : ESPY_ENTER);
    assert_ok(espy_unit_enable(world, pacer, at(5, 5)));
}

TEST(each_of_many_flights_in_one_step_keeps_its_own_settings)
{
    enum { FLIGHTS = 1000 };
    espy_unit arrow = add_unit('s', -5, 0);
    espy_sensor tip = add_sensor(arrow, espy_circle(1));
    add_unit('a', 0, 0);
    for (uint64_t flight = 0; flight < FLIGHTS; flight++) {
        EDIT(sensor, tip, user_data = flight);
        move_to(arrow, 5, 0);
        reuse_at(arrow, -5, 0);
    }
    step();
    espy_events events = espy_world_events(world);
    assert_int_equal(events.count, 2 * FLIGHTS);
    for (size_t i = 0; i < events.count; i++) assert_int_equal(events.items[i].sensor_data, i / 2);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_unit_that_no_step_has_seen_plays_its_move_before_it_is_removed),
        WORLD_TEST(a_pair_enters_once_on_each_leg_that_crosses_and_stays_held_over_a_corner),
        WORLD_TEST(events_at_one_cut_keep_their_order_and_their_own_user_data),
        WORLD_TEST(a_teleport_between_legs_crosses_nothing_and_the_unit_is_lost_where_it_was),
        WORLD_TEST(a_disabled_unit_makes_no_legs),
        WORLD_TEST(each_flight_has_the_facing_and_settings_of_its_disable),
        WORLD_TEST(a_sensor_that_is_switched_off_plays_the_open_leg_to_its_final_end),
        WORLD_TEST(a_unit_that_has_only_turned_finishes_its_turn_unless_it_comes_back),
        WORLD_TEST(a_turn_is_spread_evenly_over_the_legs),
        WORLD_TEST(a_removed_unit_is_still_the_one_that_a_sensor_ignores),
        WORLD_TEST(queries_see_only_where_a_unit_is_now),
        WORLD_TEST(a_world_with_no_sensors_keeps_only_the_open_leg),
        WORLD_TEST(a_cut_between_floats_loses_no_crossing),
        WORLD_TEST(a_cut_between_floats_lets_no_line_through_a_wall),
        WORLD_TEST(a_cut_at_a_third_leaves_a_unit_on_the_wall_that_it_walks_along),
        WORLD_TEST(the_most_legs_on_both_sides_all_count_and_one_more_is_refused),
        WORLD_TEST(each_of_many_flights_in_one_step_keeps_its_own_settings),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
