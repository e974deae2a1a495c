/* Memory stays flat through a million steps of constant churn. */
#include "fixture.h"

#include "../../src/api/checked.h"
#include "../game/game.h"
#include "../game/heap.h"

enum { TENTH = 100000 };

/* Returns the mean of the bytes that are in use after a step. */
static size_t play_a_tenth(game *g)
{
    uint64_t bytes = 0;
    uint64_t events = 0;
    for (int frame = 0; frame < TENTH; frame++) {
        game_frame(g);
        events += espy_world_events(g->world).count;
        bytes += espy_world_bytes_in_use(g->world);
    }
    assert_true(events > TENTH);
    return (size_t)(bytes / TENTH);
}

/* The peak is a poor witness, since it jumps whenever a step sets a record: a meter pool that grows by half is 9 KB, in
 * the world and again in its snapshot. The bytes in use leave out that spare room, and their mean hardly varies. */
TEST(a_million_steps_leave_memory_flat)
{
    style small = *style_named("everything");
    small.units = small.sensors = 6, small.walls = 2, small.map_side = 4, small.questions = 0;
    heap h = {0};
    espy_world_def def = def_with_heap(&h);
    game g = game_create(&small, (dice){.state = 1}, &def);
    game_populate(&g);
    size_t early_use = play_a_tenth(&g);
    size_t early_peak = h.peak_bytes;
    for (int tenth = 1; tenth < 10; tenth++) {
        size_t use = play_a_tenth(&g);
        print_message("%zu bytes in use, from %zu; a peak of %zu, from %zu\n", use, early_use, h.peak_bytes,
                      early_peak);
        assert_in_range(use, 0, early_use + 500); /* a byte in every 1,800 steps */
    }
    assert_in_range(h.peak_bytes, early_peak, early_peak + 40000);
    game_destroy(&g);
    assert_int_equal(h.bytes, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_steps_leave_memory_flat),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
