/* Shapes with no world, and the names of things. */
#include "fixture.h"

#include <string.h>

static bool touches(espy_shape shape, espy_vec2 facing, espy_vec2 offset, float radius)
{
    espy_pose pose = {{100, -50}, facing};
    espy_vec2 centre = {100 + offset.x, -50 + offset.y};
    bool one, each;
    assert_ok(espy_shape_touches(shape, pose, centre, radius, &one));
    assert_ok(espy_shape_touches_each(shape, pose, &centre, radius > 0 ? &radius : NULL, 1, &each));
    assert_int_equal(one, each);
    return one;
}

TEST(an_ellipse_matches_its_equation_on_a_whole_grid)
{
    for (int x = -12; x <= 12; x++)
        for (int y = -12; y <= 12; y++)
            assert_int_equal(touches(espy_ellipse(10, 5), at(0, 0), at(x, y), 0), x * x + 4 * y * y <= 100);
}

TEST(cones_include_both_edges_and_the_apex)
{
    for (int x = -6; x <= 6; x++) {
        for (int y = -6; y <= 6; y++) {
            bool near = x * x + y * y <= 25;
            assert_int_equal(touches(espy_cone(5, 90), at(7, 7), at(x, y), 0), near && x >= 0 && y >= 0);
            assert_int_equal(touches(espy_cone(5, 180), at(0, -1), at(x, y), 0), near && y <= 0);
            assert_int_equal(touches(espy_cone(5, 270), at(1, 1), at(x, y), 0), near && (x >= 0 || y >= 0));
        }
    }
}

TEST(a_body_touches_with_its_flattened_footprint)
{
    assert_true(touches(espy_ellipse(10, 5), at(1, 0), at(12, 0), 2));
    assert_true(touches(espy_ellipse(10, 5), at(1, 0), at(0, 6), 2));
    assert_false(touches(espy_ellipse(10, 5), at(1, 0), at(0, 6.01f), 2));
    assert_true(touches(espy_cone(10, 90), at(1, 1), at(13, -4), 5));
    assert_false(touches(espy_cone(10, 90), at(1, 1), at(13, -4), 4.99f));
    assert_true(touches(espy_cone(10, 90), at(1, 1), at(-3, -4), 5));
    assert_false(touches(espy_cone(10, 90), at(1, 1), at(-3, -4), 4.99f));
}

TEST(a_hole_hides_only_what_fits_inside_it)
{
    espy_shape mortar = {.range = 10, .aspect = 1, .fov = 360, .min_range = 5};
    assert_true(touches(mortar, at(1, 0), at(3, 4), 0));
    assert_false(touches(mortar, at(1, 0), at(3, 0), 1.99f));
    assert_true(touches(mortar, at(1, 0), at(3, 0), 2));
    assert_true(touches(mortar, at(1, 0), at(0, 0), 5));
}

TEST(a_facing_may_have_any_length)
{
    static const float lengths[] = {1.2e-38f, 1e-20f, 1, 1e20f, 3e38f};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        assert_true(touches(espy_cone(10, 10), at(-lengths[i], lengths[i]), at(-3, 3), 0));
        assert_false(touches(espy_cone(10, 10), at(-lengths[i], lengths[i]), at(-3, 4), 0));
    }
}

TEST(an_array_is_tested_body_by_body)
{
    espy_vec2 centres[37];
    float radii[COUNT(centres)];
    bool results[COUNT(centres) + 1] = {[COUNT(centres)] = true};
    for (size_t i = 0; i < COUNT(centres); i++) centres[i] = at((float)i, 0), radii[i] = i % 3 ? 0 : 10;
    assert_ok(espy_shape_touches_each(espy_circle(9), (espy_pose){0}, centres, radii, COUNT(centres), results));
    for (size_t i = 0; i < COUNT(centres); i++) assert_int_equal(results[i], i <= (i % 3 ? 9 : 19));
    assert_true(results[COUNT(centres)]);
}

TEST(every_status_has_its_own_message)
{
    for (int a = ESPY_OK; a <= ESPY_ERROR_SAVE_VERSION + 1; a++) {
        assert_true(strlen(espy_status_message((espy_status)a)) > 1);
        for (int b = ESPY_OK; b < a; b++)
            assert_string_not_equal(espy_status_message((espy_status)a), espy_status_message((espy_status)b));
    }
    assert_non_null(espy_status_message((espy_status)-1));
}

TEST(names_are_as_documented)
{
    static const char *const simds[] = {"unknown", "best", "scalar", "sse2",   "avx2",
                                        "neon",    "wasm", "avx512", "unknown"};
    static const char *const types[] = {"unknown", "unknown", "enter",     "exit",   "alert",
                                        "calm",    "noticed", "forgotten", "unknown"};
    static const char *const reasons[] = {"unknown", "none",     "left",     "hidden",
                                          "removed", "disabled", "filtered", "unknown"};
    for (int i = 0; i < 8; i++) {
        assert_string_equal(espy_simd_name((espy_simd)(i - 1)), simds[i]);
        assert_string_equal(espy_reason_name(i - 1), reasons[i]);
    }
    for (int i = 0; i < (int)COUNT(types); i++) assert_string_equal(espy_event_type_name(i - 1), types[i]);
    assert_string_equal(espy_version(), ESPY_VERSION);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ellipse_matches_its_equation_on_a_whole_grid),
        cmocka_unit_test(cones_include_both_edges_and_the_apex),
        cmocka_unit_test(a_body_touches_with_its_flattened_footprint),
        cmocka_unit_test(a_hole_hides_only_what_fits_inside_it),
        cmocka_unit_test(a_facing_may_have_any_length),
        cmocka_unit_test(an_array_is_tested_body_by_body),
        cmocka_unit_test(every_status_has_its_own_message),
        cmocka_unit_test(names_are_as_documented),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
