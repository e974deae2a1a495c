/* Events with known times, reasons and order. */
#include "fixture.h"

TEST(defaults_are_as_documented)
{
    espy_unit_def unit = espy_default_unit_def();
    assert_place(unit.facing, 1, 0);
    assert_true(unit.radius == 0 && unit.layers == 1 && unit.priority == 0 && unit.user_data == 0);
    espy_sensor_def sensor = espy_default_sensor_def();
    assert_true(sensor.detects == ESPY_ALL_LAYERS && sensor.blocked_by == ESPY_ALL_LAYERS && sensor.max_sweep == 100);
    assert_true(sensor.exit_margin == 0 && sensor.notice_time == 0 && sensor.forget_time == 0);
    assert_true(sensor.choice == ESPY_NEAREST && !sensor.keep_target && !sensor.ignores.generation);
    assert_int_equal(espy_default_wall_def().layers, 1);
    assert_int_equal(espy_default_world_def().max_memory, (size_t)2 << 30);
}

TEST(the_default_world_runs_on_the_vector_path)
{
#if defined(__x86_64__)
    espy_simd widest = __builtin_cpu_supports("avx2") ? ESPY_SIMD_AVX2 : ESPY_SIMD_SSE2;
    assert_int_equal(info_of(world).simd, __builtin_cpu_supports("avx512vbmi2") ? ESPY_SIMD_AVX512 : widest);
#elif defined(__aarch64__)
    assert_int_equal(info_of(world).simd, ESPY_SIMD_NEON);
#else
    assert_int_equal(info_of(world).simd, ESPY_SIMD_SCALAR);
#endif
}

TEST(an_empty_world_steps)
{
    assert_string_equal(events_text(), "");
    assert_step("");
    assert_int_equal(info_of(world).steps, 1);
}

TEST(a_fly_through_alerts_for_one_step)
{
    add_sensor(add_unit('t', 0, 0), espy_ellipse(10, 5));
    assert_ok(espy_unit_move(world, add_unit('a', 0, -10), at(0, 10)));
    assert_step("enter a 0.25, left a 0.75, alert");
    assert_step("calm");
}

TEST(a_bullet_across_the_whole_map_hits_a_tiny_range)
{
    add_sensor(add_unit('t', 0, 0), espy_circle(0.001f));
    assert_ok(espy_unit_move(world, add_unit('a', -1e9f, -1e9f), at(1e9f, 1e9f)));
    assert_step("enter a 0.5, left a 0.5, alert");
}

TEST(only_the_last_move_counts_and_a_teleport_restarts_the_path)
{
    add_sensor(add_unit('t', 0, 0), espy_circle(5));
    espy_unit a = add_unit('a', -10, 0);
    assert_ok(espy_unit_move(world, a, at(0, 0)));
    assert_ok(espy_unit_move(world, a, at(-10, 1)));
    assert_step("");
    assert_ok(espy_unit_enable(world, a, at(10, 0)));
    assert_step("");
    assert_ok(espy_unit_teleport(world, a, at(0, 10)));
    assert_ok(espy_unit_move(world, a, at(0, 0)));
    assert_step("enter a 0.5, alert");
}

TEST(crossing_a_hole_is_one_enter_and_one_exit)
{
    add_sensor(add_unit('t', 0, 0), (espy_shape){.range = 8, .aspect = 1, .fov = 360, .min_range = 4});
    assert_ok(espy_unit_move(world, add_unit('a', -10, 0), at(10, 0)));
    assert_step("enter a 0.1, left a 0.9, alert");
}

TEST(a_turn_of_exactly_max_sweep_is_swept_and_a_larger_one_snaps)
{
    espy_unit guard = add_unit('g', 0, 0);
    espy_sensor eye = add_sensor(guard, espy_cone(10, 18));
    EDIT(sensor, eye, max_sweep = 90);
    add_unit('a', 5, 5);
    assert_step("");
    assert_ok(espy_unit_face(world, guard, at(0, 1)));
    assert_step("enter a 0.4, left a 0.6, alert");
    assert_ok(espy_unit_face(world, guard, at(1, -0.01f)));
    assert_step("calm");
}

TEST(max_sweep_is_measured_on_the_ground)
{
    espy_unit guard = add_unit('g', 0, 0);
    espy_sensor eye = add_sensor(guard, (espy_shape){.range = 10, .aspect = 0.5f, .fov = 10});
    EDIT(sensor, eye, max_sweep = 40);
    add_unit('a', 5, 1);
    assert_step("");
    assert_ok(espy_unit_face(world, guard, at(2, 1))); /* 27 degrees on screen, and 45 on the ground */
    assert_step("");
}

TEST(a_turn_snaps_for_a_sensor_that_has_just_been_added_or_enabled)
{
    espy_unit guard = add_unit('g', 0, 0);
    add_unit('a', 5, 5);
    step();
    espy_sensor eye = add_sensor(guard, espy_cone(10, 18));
    assert_ok(espy_unit_face(world, guard, at(0, 1)));
    assert_step("");
    assert_ok(espy_sensor_disable(world, eye));
    assert_ok(espy_sensor_enable(world, eye));
    assert_ok(espy_unit_face(world, guard, at(1, 0)));
    assert_step("");
    assert_ok(espy_unit_face(world, guard, at(0, 1)));
    assert_step("enter a 0.4, left a 0.6, alert");
}

TEST(events_go_by_sensor_then_time_then_unit)
{
    espy_unit tower = add_unit('t', 0, 0), a = add_unit('a', 20, 0);
    add_unit('b', 1, 0);
    add_unit('c', -1, 0);
    add_sensor(tower, espy_circle(5));
    add_sensor(tower, espy_circle(10));
    assert_ok(espy_unit_move(world, a, at(0, 0)));
    assert_step("enter b 0, enter c 0, enter a 0.75, alert, enter b 0, enter c 0, enter a 0.5, alert");
}

TEST(the_first_reason_that_applies_wins)
{
    add_sensor(add_unit('t', 0, 0), espy_circle(5));
    espy_unit units[] = {add_unit('a', 1, 0), add_unit('b', 1, 0), add_unit('c', 1, 0), add_unit('d', 1, 0)};
    step();
    for (int i = 0; i < 4; i++) assert_ok(espy_unit_teleport(world, units[i], at(50, 0)));
    for (int i = 0; i < 3; i++) EDIT(unit, units[i], layers = 0);
    for (int i = 0; i < 2; i++) assert_ok(espy_unit_disable(world, units[i]));
    assert_ok(espy_unit_remove(world, units[0]));
    assert_step("removed a 0, disabled b 0, filtered c 0, left d 0, calm");
}

TEST(a_sensor_switched_off_and_on_starts_afresh)
{
    espy_sensor eye = add_sensor(add_unit('g', 0, 0), espy_circle(5));
    add_unit('a', 1, 0);
    step();
    assert_ok(espy_sensor_enable(world, eye));
    assert_step("");
    assert_ok(espy_sensor_disable(world, eye));
    assert_ok(espy_sensor_enable(world, eye));
    assert_step("disabled a 0, enter a 0, calm, alert");
}

TEST(a_unit_that_comes_and_goes_between_steps_is_never_seen)
{
    add_sensor(add_unit('g', 0, 0), espy_circle(5));
    assert_ok(espy_unit_remove(world, add_unit('a', 1, 0)));
    assert_ok(espy_unit_disable(world, add_unit('b', 1, 0)));
    assert_step("");
}

TEST(events_outlive_any_change_until_the_next_step)
{
    espy_unit guard = add_unit('g', 0, 0), a = add_unit('a', 1, 0);
    espy_sensor eye = add_sensor(guard, espy_circle(5));
    EDIT(sensor, eye, user_data = UINT64_MAX);
    step();
    const espy_event *before = espy_world_events(world).items;
    assert_ok(espy_unit_remove(world, a));
    assert_ok(espy_unit_remove(world, guard));
    for (int i = 1; i < 5000; i++) add_sensor(add_unit('x', 100.0f * (float)i, 0), espy_circle(1));
    assert_ptr_equal(espy_world_events(world).items, before);
    assert_string_equal(events_text(), "enter a 0, alert");

    assert_step("removed a 0, calm");
    const espy_event *gone = espy_world_events(world).items;
    assert_true(ESPY_SAME_HANDLE(gone->sensor, eye) && ESPY_SAME_HANDLE(gone->unit, a) &&
                gone->sensor_data == UINT64_MAX);
}

TEST(a_bulk_call_may_be_empty_or_name_a_unit_twice)
{
    add_sensor(add_unit('t', 0, 0), espy_circle(5));
    espy_unit a = add_unit('a', 10, 0);
    assert_ok(espy_units_move(world, NULL, NULL, NULL, 0));
    assert_ok(espy_units_set_priority(world, NULL, NULL, 0));
    assert_ok(espy_sensors_target(world, NULL, 0, NULL));
    assert_ok(espy_shape_touches_each(espy_circle(1), (espy_pose){0}, NULL, NULL, 0, NULL));
    assert_ok(espy_units_move(world, (espy_unit[]){a, a}, (espy_vec2[]){{-50, 0}, {0, 0}}, NULL, 2));
    assert_step("enter a 0.5, alert");
}

TEST(a_body_that_crosses_the_whole_map_misses_a_flat_range_by_half_a_unit)
{
    espy_outline body;
    assert_ok(espy_outline_add_body(world, (espy_vec2[]){{-1, 0}, {1, 0}}, 2, &body));
    add_sensor(add_unit('m', 2, 0), (espy_shape){.range = 0.5F, .aspect = 0.001F, .fov = 360});
    espy_unit bullet = add_unit('a', 0, 1e9F);
    EDIT(unit, bullet, body = body);
    assert_ok(espy_unit_move(world, bullet, at(0, -1e9F)));
    assert_step("");
}

TEST(a_bullet_far_from_the_origin_hits_a_range_finer_than_floats_there)
{
    add_sensor(add_unit('t', -990000384.0f, 989999040.0f), espy_circle(7));
    espy_unit bullet = add_unit('a', -990000960.0f, 989997760.0f);
    step();
    assert_ok(espy_unit_move(world, bullet, at(-989999744.0f, 990000448.0f)));
    assert_step("enter a 0.47, left a 0.48, alert");
}

TEST(minus_zero_is_zero)
{
    espy_sensor eye = add_sensor(add_unit('g', 0, 0), (espy_shape){5, 1, 90, -0.0f});
    espy_unit a = add_unit('a', 1, -0.0f);
    EDIT(unit, a, radius = -0.0f);
    EDIT(sensor, eye, exit_margin = -0.0f);
    EDIT(sensor, eye, max_sweep = -0.0f);
    EDIT(sensor, eye, notice_time = -0.0f);
    assert_ok(espy_world_step(world, -0.0f));
    assert_string_equal(events_text(), "enter a 0, alert");
}

TEST(an_about_turn_snaps_at_the_largest_max_sweep)
{
    espy_unit guard = add_unit('g', 0, 0);
    espy_sensor eye = add_sensor(guard, espy_cone(10, 18));
    EDIT(sensor, eye, max_sweep = 179.99998f);
    add_unit('a', 0, 5);
    add_unit('b', 0, -5);
    step();
    assert_ok(espy_unit_face(world, guard, at(-1, 0)));
    assert_step("");
    assert_ok(espy_unit_face(world, guard, at(1, 1e-4f)));
    assert_step("enter a 0.45, left a 0.55, alert");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(defaults_are_as_documented),
        WORLD_TEST(the_default_world_runs_on_the_vector_path),
        WORLD_TEST(an_empty_world_steps),
        WORLD_TEST(a_fly_through_alerts_for_one_step),
        WORLD_TEST(a_bullet_across_the_whole_map_hits_a_tiny_range),
        WORLD_TEST(only_the_last_move_counts_and_a_teleport_restarts_the_path),
        WORLD_TEST(crossing_a_hole_is_one_enter_and_one_exit),
        WORLD_TEST(a_turn_of_exactly_max_sweep_is_swept_and_a_larger_one_snaps),
        WORLD_TEST(max_sweep_is_measured_on_the_ground),
        WORLD_TEST(a_turn_snaps_for_a_sensor_that_has_just_been_added_or_enabled),
        WORLD_TEST(events_go_by_sensor_then_time_then_unit),
        WORLD_TEST(the_first_reason_that_applies_wins),
        WORLD_TEST(a_sensor_switched_off_and_on_starts_afresh),
        WORLD_TEST(a_unit_that_comes_and_goes_between_steps_is_never_seen),
        WORLD_TEST(events_outlive_any_change_until_the_next_step),
        WORLD_TEST(a_bulk_call_may_be_empty_or_name_a_unit_twice),
        WORLD_TEST(a_body_that_crosses_the_whole_map_misses_a_flat_range_by_half_a_unit),
        WORLD_TEST(a_bullet_far_from_the_origin_hits_a_range_finer_than_floats_there),
        WORLD_TEST(minus_zero_is_zero),
        WORLD_TEST(an_about_turn_snaps_at_the_largest_max_sweep),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
