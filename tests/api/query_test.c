/* Immediate queries, with known answers. */
#include "fixture.h"

#include <stdlib.h>

static const char *all_in(espy_query query)
{
    espy_hit hits[8];
    size_t total, count;
    bool any;
    assert_ok(espy_query_all(world, &query, hits, COUNT(hits), &total));
    assert_ok(espy_query_count(world, &query, &count));
    assert_ok(espy_query_any(world, &query, &any));
    assert_true(count == total && any == (total > 0));
    return names_of(hits, total);
}

TEST(a_query_sees_the_change_made_a_line_earlier)
{
    espy_query near = espy_query_at(espy_circle(5), at(0, 0));
    assert_string_equal(all_in(near), "");
    espy_unit a = add_unit('a', 1, 0), b = add_unit('b', 1e6f, 0);
    assert_string_equal(all_in(near), "a");
    step();
    assert_ok(espy_unit_move(world, b, at(3, 4)));
    assert_string_equal(all_in(near), "ab");
    assert_ok(espy_unit_disable(world, a));
    assert_string_equal(all_in(near), "b");
    assert_ok(espy_unit_enable(world, a, at(0, 50)));
    EDIT(unit, a, radius = 45);
    assert_string_equal(all_in(near), "ab");
    assert_ok(espy_unit_remove(world, b));
    assert_string_equal(all_in(near), "a");
    assert_step("");
}

TEST(layers_the_skipped_unit_and_walls_narrow_a_query)
{
    espy_unit a = add_unit('a', 0, 0), b = add_unit('b', 1, 0);
    add_unit('c', 4, 0);
    EDIT(unit, b, layers = 1u << 31);
    espy_wall wall = add_wall(at(2, -1), at(2, 1));
    espy_query query = espy_query_at(espy_circle(5), at(0, 0));
    assert_string_equal(all_in(query), "ab");
    query.skip = a;
    assert_string_equal(all_in(query), "b");
    EDIT(wall, wall, owner = a);
    assert_string_equal(all_in(query), "bc");
    query.skip = (espy_unit){0};
    query.blocked_by = 0;
    query.detects = 1;
    assert_string_equal(all_in(query), "ac");
}

TEST(nearest_goes_by_ground_distance_between_centres)
{
    espy_unit giant = add_unit('a', 9, 0);
    EDIT(unit, giant, radius = 20);
    add_unit('b', 0, 3);
    add_unit('c', 5, 0);
    add_unit('d', -6, 0);
    espy_query query = espy_query_at(espy_ellipse(10, 5), at(0, 0));
    espy_hit hits[8];
    size_t count;
    for (size_t capacity = 0; capacity <= 5; capacity++) {
        assert_ok(espy_query_nearest(world, &query, capacity ? hits : NULL, capacity, &count));
        assert_int_equal(count, capacity < 4 ? capacity : 4);
        assert_memory_equal(names_of(hits, count), "cbda", count);
    }
    assert_near(hits[1].distance, 6);
}

TEST(a_short_buffer_gets_the_lowest_handles_of_a_crowd)
{
    for (int i = 0; i < 3000; i++) add_unit((char)('a' + i % 26), (float)(i * 37 % 101), (float)(i * 53 % 103));
    step();
    espy_query query = espy_query_at(espy_circle(200), at(50, 50));
    espy_hit hits[6] = {[5].user_data = '!'};
    size_t total;
    assert_ok(espy_query_all(world, &query, hits, 5, &total));
    assert_int_equal(total, 3000);
    assert_string_equal(names_of(hits, 6), "abcde!");
}

TEST(nearest_in_a_dense_crowd_is_right_at_every_capacity)
{
    enum { UNITS = 20000 };
    static espy_hit hits[UNITS];
    for (int i = 0; i < UNITS; i++) add_unit('a', (float)(i * 7919 % UNITS), 0);
    step();
    espy_query query = espy_query_at(espy_circle(UNITS), at(-1, 0));
    bool any = false;
    assert_true(!espy_query_any(world, &query, &any) && any);
    for (size_t capacity = 1, count; capacity <= UNITS; capacity += capacity / 3 + 1) {
        assert_ok(espy_query_nearest(world, &query, hits, capacity, &count));
        assert_int_equal(count, capacity);
        for (size_t i = 0; i < count; i++) assert_int_equal(hits[i].position.x, i);
    }
}

TEST(of_four_equally_near_the_lowest_handle_is_nearest)
{
    enum { SIDE = 140, UNITS = SIDE * SIDE };
    static uint32_t index_at[SIDE][SIDE];
    for (int i = 0; i < UNITS; i++) {
        div_t spot = div(i * 7919 % UNITS, SIDE);
        index_at[spot.quot][spot.rem] = add_unit('a', (float)spot.quot, (float)spot.rem).index;
    }
    step();
    for (int x = 1; x < SIDE; x++) {
        for (int y = 1; y < SIDE; y++) {
            espy_query query = espy_query_at(espy_circle(9), at((float)x - 0.5f, (float)y - 0.5f));
            espy_hit hit;
            size_t count;
            assert_true(!espy_query_nearest(world, &query, &hit, 1, &count) && count == 1);
            assert_int_equal(hit.unit.index, index_at[(int)hit.position.x][(int)hit.position.y]);
            assert_near(hit.distance, 0.7071);
            for (int corner = 0; corner < 4; corner++)
                assert_true(hit.unit.index <= index_at[x - corner % 2][y - corner / 2]);
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_query_sees_the_change_made_a_line_earlier),
        WORLD_TEST(layers_the_skipped_unit_and_walls_narrow_a_query),
        WORLD_TEST(nearest_goes_by_ground_distance_between_centres),
        WORLD_TEST(a_short_buffer_gets_the_lowest_handles_of_a_crowd),
        WORLD_TEST(nearest_in_a_dense_crowd_is_right_at_every_capacity),
        WORLD_TEST(of_four_equally_near_the_lowest_handle_is_nearest),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
