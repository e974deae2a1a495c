/* Sight of any part of a body, exposure and low cover. The seeded games check these at large. */
#include "wall_fixture.h"

static espy_sensor add_guard(espy_shape shape) { return add_sensor(add_unit('g', 0, 0), shape); }

static float exposure_of(espy_sensor sensor, espy_unit unit)
{
    float exposure = -1;
    assert_ok(espy_sensor_exposure(world, sensor, unit, &exposure));
    return exposure;
}

static bool any_in(espy_query query)
{
    bool any = false;
    assert_ok(espy_query_any(world, &query, &any));
    return any;
}

TEST(exposure_is_the_share_of_the_width_that_shows)
{
    espy_sensor eye = add_guard(espy_circle(1));
    espy_unit thief = add_disc('a', 1000, 0, 8);
    add_wall(at(500, 0), at(500, 80));
    for (int y = -10; y <= 10; y++) {
        assert_ok(espy_unit_move(world, thief, at(1000, (float)y)));
        assert_float_equal(exposure_of(eye, thief), y < -8 ? 1 : y > 8 ? 0 : (8.0 - y) / 16, 0.01);
    }
    assert_ok(espy_unit_move(world, thief, at(1000, -1)));
    EDIT(sensor, eye, sight = ESPY_CENTRE);
    assert_true(exposure_of(eye, thief) == 1);
}

TEST(a_wall_far_outside_the_shape_slows_the_meter_of_a_body_that_just_reaches_in)
{
    espy_sensor eye = add_guard(espy_cone(10, 180));
    EDIT(sensor, eye, notice_time = 10);
    espy_unit thief = add_disc('a', -0.9F, 5, 1);
    add_wall(at(-1.1F, 3.8F), at(-5, 3.8F));
    float level = 0;
    for (int i = 1; i <= 3; i++) {
        assert_ok(espy_unit_move(world, thief, at(-0.9F, 5 + 0.01F * (float)i)));
        step();
        assert_true(exposure_of(eye, thief) < 0.9F);
        level += exposure_of(eye, thief) / 10;
        espy_contact_info contact;
        assert_ok(espy_sensor_contact(world, eye, thief, &contact));
        assert_near(contact.level, level);
    }
}

TEST(exposure_needs_no_sensor_and_is_measured_on_the_ground)
{
    espy_unit thief = add_disc('a', 1000, 2, 8);
    add_wall(at(500, 0), at(500, 80));
    float exposure;
    espy_query query = espy_query_at(espy_ellipse(2, 1), at(0, 0));
    assert_ok(espy_query_exposure(world, &query, thief, &exposure));
    assert_float_equal(exposure, 0.25, 0.01);
    query.pose.position = at(999, 2);
    assert_ok(espy_query_exposure(world, &query, thief, &exposure));
    assert_true(exposure == 1);
}

TEST(bad_calls_are_refused)
{
    espy_sensor eye = add_guard(espy_circle(1));
    espy_unit thief = add_disc('a', 5, 0, 1);
    espy_query query = espy_query_at(espy_circle(1), at(0, 0));
    float exposure = -1;
    assert_int_equal(espy_sensor_exposure(NULL, eye, thief, &exposure), ESPY_ERROR_NULL);
    assert_int_equal(espy_sensor_exposure(world, eye, thief, NULL), ESPY_ERROR_NULL);
    assert_int_equal(espy_sensor_exposure(world, (espy_sensor){0}, thief, &exposure), ESPY_ERROR_HANDLE);
    assert_int_equal(espy_sensor_exposure(world, eye, (espy_unit){0}, &exposure), ESPY_ERROR_HANDLE);
    assert_int_equal(espy_query_exposure(world, NULL, thief, &exposure), ESPY_ERROR_NULL);
    assert_int_equal(espy_query_exposure(world, &query, thief, NULL), ESPY_ERROR_NULL);
    assert_int_equal(espy_query_exposure(world, &query, (espy_unit){0}, &exposure), ESPY_ERROR_HANDLE);
    query.sight = (espy_sight)2;
    assert_int_equal(espy_query_exposure(world, &query, thief, &exposure), ESPY_ERROR_SIGHT);
    assert_true(exposure == -1);

    espy_sensor_def def;
    assert_ok(espy_sensor_get(world, eye, &def));
    def.sight = (espy_sight)-1;
    assert_int_equal(espy_sensor_set(world, eye, &def), ESPY_ERROR_SIGHT);
}

TEST(a_searchlight_that_sweeps_over_a_shoulder_sees_it)
{
    espy_unit guard = add_unit('g', 0, 0);
    assert_ok(espy_unit_face(world, guard, at(1, -1)));
    add_sensor(guard, espy_cone(200, 1));
    add_disc('a', 150, 3, 8);
    add_wall(at(100, 0), at(100, 80));
    assert_step("");
    assert_ok(espy_unit_face(world, guard, at(1, 1)));
    step();
    espy_events events = espy_world_events(world);
    assert_int_equal(events.count, 3);
    assert_float_equal(events.items[0].time, (45 - 0.5 - 1.91) / 90, 0.002);
    assert_float_equal(events.items[1].time, (45 + 0.5) / 90, 0.002);
    assert_int_equal(events.items[1].reason, ESPY_HIDDEN);
}

/* At the end it just touches the rim, and only along a line that two walls pinch. */
TEST(a_body_that_still_touches_at_the_last_instant_is_hidden_and_has_not_left)
{
    espy_unit guard = add_unit('g', 4, 1);
    add_sensor(guard, espy_cone(7, 90));
    assert_ok(espy_unit_face(world, guard, at(-1, -1)));
    espy_unit thief = add_disc('a', -3, -2, 2);
    add_box(at(0, 0), at(2, 3));
    add_wall(at(4, 0), at(4, -2));
    assert_ok(espy_unit_move(world, guard, at(5, 0)));
    assert_ok(espy_unit_move(world, thief, at(-4, 0)));
    step();
    assert_int_equal(espy_world_events(world).items[1].reason, ESPY_HIDDEN);
}

TEST(a_centre_that_flashes_past_a_slit_is_seen)
{
    add_guard(espy_circle(500));
    espy_unit thief = add_disc('a', 200, -101, 10);
    add_wall(at(100, -200), at(100, -0.001F));
    add_wall(at(100, 0.001F), at(100, 200));
    assert_step("");
    assert_ok(espy_unit_move(world, thief, at(200, 177)));
    step();
    assert_int_equal(espy_world_events(world).count, 3);
}

TEST(a_ray_of_a_cone_finds_a_giant_who_is_partly_hidden)
{
    add_disc('a', 100, 20, 40);
    add_wall(at(50, 1), at(50, 80));
    assert_true(any_in(espy_query_at(espy_cone(200, 0.001F), at(0, 0))));
    assert_false(any_in(espy_query_at(espy_cone(200, 0.001F), at(0, 2))));
}

TEST(a_range_that_ends_on_a_wall_does_not_reach_through_it)
{
    add_wall(at(50, -200), at(50, 200));
    add_disc('a', 53, 0, 10);
    assert_false(any_in(espy_query_at(espy_circle(50), at(0, 0))));
    assert_true(any_in(espy_query_at(espy_circle(50), at(104, 0))));
}

/* The body is far larger than its cell, and slides along a slanting side one float from it. */
TEST(no_body_shows_through_a_closed_wall)
{
    const espy_vec2 cell[] = {{0, -7}, {9, 0}, {0, 5}, {-11, 0}};
    add_polygon(cell, 4);
    espy_unit guard = add_unit('g', 40, 0);
    add_sensor(guard, espy_circle(100));
    espy_unit thief = add_disc('a', 0, 0, 6);
    dice d = {.state = 1};
    for (int frame = 0; frame < 400; frame++) {
        espy_line line = espy_line_between(at(0, 0), at((float)roll_signed(&d, 30), (float)roll_signed(&d, 30)));
        espy_wall_hit hit;
        assert_ok(espy_line_cast(world, &line, &hit));
        assert_ok(espy_unit_move(world, thief, hit.point));
        assert_ok(espy_unit_move(world, guard, at(9.5F + (float)roll(&d, 20), (float)roll_signed(&d, 30))));
        EDIT(unit, thief, radius = (float)(1 + roll(&d, 200)) / 8);
        assert_step("");
    }
}

TEST(a_speck_that_flies_far_behind_a_joint_stays_hidden)
{
    add_guard(espy_circle(1e6F));
    espy_wall wall;
    assert_ok(espy_wall_add_polyline(world, (espy_vec2[]){{2, -1}, {1, 0}, {2, 1}}, 3, NULL, &wall));
    espy_unit speck = add_disc('a', 3, 0, 0.01F);
    assert_ok(espy_unit_move(world, speck, at(9e5F, 0)));
    assert_step("");
}

TEST(a_line_to_a_unit_passes_over_its_low_cover_and_a_cast_does_not)
{
    espy_unit flier = add_unit('a', 10, 0);
    EDIT(unit, flier, seen_over = 1);
    espy_wall hedge = add_wall(at(5, -1), at(5, 1));
    espy_line line = espy_line_between(at(0, 0), at(10, 0));
    line.to_unit = flier;
    bool clear = false;
    espy_wall_hit hit;
    assert_ok(espy_line_clear(world, &line, &clear));
    assert_ok(espy_line_cast(world, &line, &hit));
    assert_true(clear && ESPY_SAME_HANDLE(hit.wall, hedge));

    EDIT(wall, hedge, layers = 3);
    assert_ok(espy_line_clear(world, &line, &clear));
    assert_false(clear);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(exposure_is_the_share_of_the_width_that_shows),
        WORLD_TEST(a_wall_far_outside_the_shape_slows_the_meter_of_a_body_that_just_reaches_in),
        WORLD_TEST(exposure_needs_no_sensor_and_is_measured_on_the_ground),
        WORLD_TEST(bad_calls_are_refused),
        WORLD_TEST(a_searchlight_that_sweeps_over_a_shoulder_sees_it),
        WORLD_TEST(a_body_that_still_touches_at_the_last_instant_is_hidden_and_has_not_left),
        WORLD_TEST(a_centre_that_flashes_past_a_slit_is_seen),
        WORLD_TEST(a_ray_of_a_cone_finds_a_giant_who_is_partly_hidden),
        WORLD_TEST(a_range_that_ends_on_a_wall_does_not_reach_through_it),
        WORLD_TEST(no_body_shows_through_a_closed_wall),
        WORLD_TEST(a_speck_that_flies_far_behind_a_joint_stays_hidden),
        WORLD_TEST(a_line_to_a_unit_passes_over_its_low_cover_and_a_cast_does_not),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
