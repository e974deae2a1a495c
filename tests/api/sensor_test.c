/* Margins, awareness, targets and memory, with known answers. */
#include "fixture.h"

#include <float.h>

static espy_sensor add_tower(void) { return add_sensor(add_unit('t', 0, 0), espy_ellipse(10, 5)); }

static float awareness_of(espy_sensor sensor)
{
    espy_sensor_state state;
    assert_ok(espy_sensor_get_state(world, sensor, &state));
    return state.awareness;
}

static const char *best_of(espy_sensor sensor)
{
    espy_hit hits[8];
    size_t count;
    assert_ok(espy_sensor_best(world, sensor, hits, COUNT(hits), &count));
    return names_of(hits, count);
}

static espy_memory memory_of(espy_sensor sensor)
{
    espy_memory memory;
    assert_ok(espy_sensor_memory(world, sensor, &memory));
    return memory;
}

TEST(a_margin_delays_the_exit_but_not_the_enter)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, exit_margin = 2);
    espy_unit a = add_unit('a', 11, 0);
    assert_step("");
    assert_ok(espy_unit_move(world, a, at(9, 0)));
    assert_step("enter a 0.5, alert");
    assert_ok(espy_unit_move(world, a, at(12, 0)));
    assert_step("");
    assert_ok(espy_unit_teleport(world, a, at(11, 0)));
    assert_ok(espy_unit_move(world, a, at(15, 0)));
    assert_step("left a 0.25, calm");
}

TEST(awareness_rises_and_falls_at_its_two_rates)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, notice_time = 2);
    EDIT(sensor, tower, forget_time = 4);
    espy_unit a = add_unit('a', 1, 0);
    assert_step("enter a 0");
    assert_ok(espy_world_step(world, 0));
    assert_near(awareness_of(tower), 0.5);
    assert_step("alert");
    assert_ok(espy_unit_remove(world, a));
    assert_step("removed a 0");
    assert_near(awareness_of(tower), 0.75);
    assert_ok(espy_world_step(world, 3e38f));
    assert_string_equal(events_text(), "calm");
}

TEST(a_timer_of_whole_frames_fires_on_its_frame)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, notice_time = 3);
    add_unit('a', 1, 0);
    for (int frame = 1; frame <= 180; frame++) {
        assert_ok(espy_world_step(world, 1 / 60.0f));
        assert_string_equal(events_text(), frame == 1 ? "enter a 0" : frame == 180 ? "alert" : "");
    }
}

TEST(a_long_timer_keeps_time_at_a_high_frame_rate)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, notice_time = 600);
    add_unit('a', 1, 0);
    int frames = 0;
    for (; awareness_of(tower) < 1 && frames < 200000; frames++) assert_ok(espy_world_step(world, 1 / 240.0f));
    assert_in_range(frames, 600 * 240 - 3, 600 * 240);
}

TEST(each_choice_ranks_in_its_own_order_with_ties_by_handle)
{
    static const char *const orders[] = {"bdca", "acbd", "bcda", "cadb", "badc"};
    espy_sensor tower = add_tower();
    espy_unit units[] = {add_unit('a', 50, 0), add_unit('b', 3, 0), add_unit('c', 0, 2), add_unit('d', -3, 0)};
    assert_ok(espy_units_set_priority(world, units, (float[]){2, -1, 7, 2}, COUNT(units)));
    assert_ok(espy_unit_move(world, units[0], at(9, 0)));
    for (int choice = ESPY_NEAREST; choice <= ESPY_LOWEST; choice++) {
        EDIT(sensor, tower, choice = (espy_choice)choice);
        step();
        assert_string_equal(best_of(tower), orders[choice]);
    }
}

TEST(a_kept_target_goes_first_until_it_exits)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, keep_target = true);
    espy_unit a = add_unit('a', 9, 0);
    step();
    add_unit('b', 5, 0);
    add_unit('c', 2, 0);
    step();
    assert_string_equal(best_of(tower), "acb");
    assert_ok(espy_unit_disable(world, a));
    assert_ok(espy_unit_enable(world, a, at(9, 0)));
    step();
    assert_string_equal(best_of(tower), "cba");
}

TEST(targets_are_as_of_the_last_step)
{
    espy_sensor towers[] = {add_tower(), add_sensor(add_unit('u', 99, 0), espy_circle(1))};
    espy_unit a = add_unit('a', 3, 2);
    step();
    assert_ok(espy_unit_teleport(world, a, at(99, 0)));
    add_unit('b', 0, 0);
    espy_hit targets[2];
    assert_ok(espy_sensors_target(world, towers, 2, targets));
    assert_true(ESPY_SAME_HANDLE(targets[0].unit, a));
    assert_place(targets[0].position, 3, 2);
    assert_near(targets[0].distance, 5);
    assert_memory_equal(&targets[1], &(espy_hit){0}, sizeof(espy_hit));
}

static char target_of(espy_sensor sensor)
{
    espy_hit target;
    assert_ok(espy_sensor_target(world, sensor, &target));
    return (char)target.user_data;
}

TEST(targets_pass_over_units_that_have_gone_since_the_step)
{
    espy_sensor tower = add_tower();
    espy_unit a = add_unit('a', 1, 0), b = add_unit('b', 2, 0), c = add_unit('c', 3, 0);
    step();
    assert_ok(espy_unit_remove(world, a));
    assert_int_equal(target_of(tower), 'b');
    assert_ok(espy_unit_disable(world, b));
    assert_ok(espy_unit_enable(world, b, at(1, 0)));
    assert_int_equal(target_of(tower), 'c');
    assert_string_equal(best_of(tower), "c");
    assert_ok(espy_unit_disable(world, c));
    assert_int_equal(target_of(tower), 0);

    espy_hit held[3];
    size_t total;
    assert_ok(espy_sensor_held(world, tower, held, 3, &total));
    assert_string_equal(names_of(held, total), "abc");
    step();
    assert_int_equal(target_of(tower), 'b');
}

TEST(the_unit_that_stands_in_for_a_kept_target_is_kept)
{
    espy_sensor tower = add_tower();
    EDIT(sensor, tower, keep_target = true);
    espy_unit a = add_unit('a', 1, 0);
    add_unit('b', 2, 0);
    espy_unit c = add_unit('c', 3, 0);
    step();
    assert_ok(espy_unit_remove(world, a));
    assert_int_equal(target_of(tower), 'b');
    assert_ok(espy_unit_move(world, c, at(1, 0)));
    step();
    assert_int_equal(target_of(tower), 'b');
}

TEST(a_short_buffer_gets_the_longest_held_and_the_true_total)
{
    espy_sensor tower = add_tower();
    assert_ok(espy_unit_move(world, add_unit('a', 20, 0), at(0, 0)));
    add_unit('b', 1, 0);
    add_unit('c', 1, 0);
    step();
    espy_hit hits[3] = {[2].user_data = '!'};
    size_t total;
    assert_ok(espy_sensor_held(world, tower, NULL, 0, &total));
    assert_int_equal(total, 3);
    assert_ok(espy_sensor_best(world, tower, NULL, 0, &total));
    assert_int_equal(total, 0);
    assert_ok(espy_sensor_held(world, tower, hits, 2, &total));
    assert_string_equal(names_of(hits, total), "bc!");
}

TEST(memory_keeps_the_place_where_contact_was_lost)
{
    espy_sensor tower = add_tower();
    espy_unit a = add_unit('a', 5, 0);
    assert_false(memory_of(tower).unit.generation);
    step();
    assert_true(memory_of(tower).held);
    assert_ok(espy_unit_move(world, a, at(25, 0)));
    step();
    assert_ok(espy_unit_remove(world, a));
    step();
    espy_memory memory = memory_of(tower);
    assert_true(ESPY_SAME_HANDLE(memory.unit, a) && memory.user_data == 'a' && !memory.held);
    assert_place(memory.position, 10, 0);
    assert_near(memory.age, 1.75);

    assert_ok(espy_sensor_disable(world, tower));
    step();
    assert_false(memory_of(tower).unit.generation);
}

TEST(memory_does_not_follow_a_teleport)
{
    espy_sensor tower = add_tower();
    espy_unit a = add_unit('a', 5, 1);
    step();
    assert_ok(espy_unit_teleport(world, a, at(500, 0)));
    step();
    assert_place(memory_of(tower).position, 5, 1);
}

TEST(memory_ages_truly_in_a_world_that_has_run_for_years)
{
    espy_sensor tower = add_tower();
    espy_unit a = add_unit('a', 5, 0);
    assert_ok(espy_world_step(world, 1e8f));
    assert_ok(espy_unit_remove(world, a));
    assert_ok(espy_world_step(world, 0.25f));
    assert_near(memory_of(tower).age, 0.25);
    for (int i = 0; i < 2; i++) assert_ok(espy_world_step(world, FLT_MAX));
    assert_true(memory_of(tower).age == FLT_MAX);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_margin_delays_the_exit_but_not_the_enter),
        WORLD_TEST(awareness_rises_and_falls_at_its_two_rates),
        WORLD_TEST(a_timer_of_whole_frames_fires_on_its_frame),
        WORLD_TEST(a_long_timer_keeps_time_at_a_high_frame_rate),
        WORLD_TEST(each_choice_ranks_in_its_own_order_with_ties_by_handle),
        WORLD_TEST(a_kept_target_goes_first_until_it_exits),
        WORLD_TEST(targets_are_as_of_the_last_step),
        WORLD_TEST(targets_pass_over_units_that_have_gone_since_the_step),
        WORLD_TEST(the_unit_that_stands_in_for_a_kept_target_is_kept),
        WORLD_TEST(a_short_buffer_gets_the_longest_held_and_the_true_total),
        WORLD_TEST(memory_keeps_the_place_where_contact_was_lost),
        WORLD_TEST(memory_does_not_follow_a_teleport),
        WORLD_TEST(memory_ages_truly_in_a_world_that_has_run_for_years),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
