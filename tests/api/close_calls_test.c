/* The filter's pads and margins. On each close call, a world with no filter must give the same bytes.
 *
 * Each of the pair has an escort that nobody detects, which moves with it. With enough of those it has a leaf or a twig
 * to itself, whose box is then a close call too, and its move may be the flow.
 *
 * Usage: close_calls_test [TEST_PATTERN [TIMES_AS_MANY_TRIALS]] */
#include "../../src/api/checked.h"
#include "../game/hash.h"
#include "close_calls.h"
#include "fixture.h"

#include <stdlib.h>

static uint32_t trial_factor = 1;

enum { LARGEST_PARTY = 256 };

/* The first of each side's party is the one that matters. */
typedef struct stage {
    espy_world *world;
    espy_sensor sensor;
    uint32_t sizes[SIDES];
    espy_unit units[SIDES * LARGEST_PARTY];
} stage;

static void set_stage(stage *s, espy_simd simd, uint32_t watchers, uint32_t targets)
{
    espy_world_def def = espy_default_world_def();
    def.simd = simd;
    *s = (stage){.sizes = {watchers, targets}};
    assert_ok(espy_world_create(&def, &s->world));
    espy_unit_def unit = espy_default_unit_def();
    for (uint32_t i = 0; i < watchers + targets; i++) {
        unit.layers = i == watchers ? 3 : 2;
        assert_ok(espy_unit_add(s->world, at(0, 0), &unit, &s->units[i]));
    }
    espy_sensor_def sensor = espy_default_sensor_def();
    sensor.shape.range = 1;
    assert_ok(espy_sensor_add(s->world, s->units[0], &sensor, &s->sensor));
}

static void hash_step(const stage *s, uint64_t *hash)
{
    espy_hit target;
    assert_ok(espy_world_step(s->world, 1));
    assert_ok(espy_sensor_target(s->world, s->sensor, &target));
    espy_events events = espy_world_events(s->world);
    hash_bytes(hash, events.items, events.count * sizeof *events.items);
    HASH(hash, target.unit);
}

/* Steps once to take up the trial's start, and again to play it. Returns a hash of what the two steps gave. */
static uint64_t play_trial(const stage *s, const trial *t)
{
    uint64_t hash = 0;
    espy_wall wall = {0};
    if (t->has_wall) assert_ok(espy_wall_add_polyline(s->world, t->wall, 2, NULL, &wall));
    assert_ok(espy_sensor_set(s->world, s->sensor, &t->sensor));
    espy_unit_def def;
    assert_ok(espy_unit_get(s->world, s->units[s->sizes[WATCHER]], &def));
    def.radius = t->radius;
    assert_ok(espy_unit_set(s->world, s->units[s->sizes[WATCHER]], &def));
    uint32_t count = s->sizes[WATCHER] + s->sizes[TARGET];
    espy_vec2 ends[SIDES * LARGEST_PARTY];
    for (uint32_t i = 0; i < count; i++) {
        int side = i < s->sizes[WATCHER] ? WATCHER : TARGET;
        assert_ok(espy_unit_teleport(s->world, s->units[i], t->from[side]));
        ends[i] = t->to[side];
    }
    assert_ok(espy_unit_face(s->world, s->units[0], t->facings[0]));
    hash_step(s, &hash);

    assert_ok(espy_units_move(s->world, s->units, ends, NULL, count));
    assert_ok(espy_unit_face(s->world, s->units[0], t->facings[1]));
    hash_step(s, &hash);
    if (t->has_wall) assert_ok(espy_wall_remove(s->world, wall));
    return hash;
}

static void assert_filter_drops_nothing(trial invent(dice *), uint32_t watchers, uint32_t targets, uint32_t trials,
                                        espy_simd simd)
{
    stage filtered;
    stage unfiltered;
    set_stage(&filtered, simd, watchers, targets);
    set_stage(&unfiltered, simd, watchers, targets);
    espy_world_drop_filter(unfiltered.world);
    dice d = {.state = watchers * 1000 + targets + simd};
    uint32_t eventful = 0;
    for (uint32_t i = 0; i < trials * trial_factor; i++) {
        trial t = invent(&d);
        if (play_trial(&filtered, &t) != play_trial(&unfiltered, &t))
            fail_msg("trial %u of %u and %u differs on %s", i, watchers, targets, espy_simd_name(simd));
        eventful += espy_world_events(filtered.world).count > 0;
    }
    assert_in_range(eventful, trials * trial_factor / 10, trials * trial_factor * 4 / 5);
    espy_world_destroy(filtered.world);
    espy_world_destroy(unfiltered.world);
}

/* The best instruction set may fuse a multiply and an add, and the scalar one never does. */
TEST(a_lone_pair_is_never_dropped)
{
    assert_filter_drops_nothing(any_trial, 1, 1, 100000, ESPY_SIMD_BEST);
    assert_filter_drops_nothing(any_trial, 1, 1, 20000, ESPY_SIMD_SCALAR);
}

TEST(a_pair_in_two_leaves_is_never_dropped) { assert_filter_drops_nothing(any_trial, 16, 16, 60000, ESPY_SIMD_BEST); }

TEST(a_bullet_is_never_dropped) { assert_filter_drops_nothing(any_trial, 16, 1, 30000, ESPY_SIMD_BEST); }

TEST(a_pair_in_two_twigs_is_never_dropped)
{
    assert_filter_drops_nothing(any_trial, LARGEST_PARTY, LARGEST_PARTY, 2000, ESPY_SIMD_BEST);
}

TEST(a_bullet_along_an_edge_is_never_dropped)
{
    assert_filter_drops_nothing(bullet_along_an_edge, 16, 1, 4000, ESPY_SIMD_BEST);
}

TEST(a_bullet_from_afar_is_never_dropped)
{
    assert_filter_drops_nothing(bullet_from_afar, 16, 1, 2000, ESPY_SIMD_BEST);
}

TEST(a_line_past_a_corner_is_never_misjudged)
{
    assert_filter_drops_nothing(line_past_a_corner, 1, 1, 4000, ESPY_SIMD_BEST);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_pair_is_never_dropped),
        cmocka_unit_test(a_pair_in_two_leaves_is_never_dropped),
        cmocka_unit_test(a_bullet_is_never_dropped),
        cmocka_unit_test(a_pair_in_two_twigs_is_never_dropped),
        cmocka_unit_test(a_bullet_along_an_edge_is_never_dropped),
        cmocka_unit_test(a_bullet_from_afar_is_never_dropped),
        cmocka_unit_test(a_line_past_a_corner_is_never_misjudged),
    };
    select_tests(argc, argv);
    if (argc > 2) trial_factor = (uint32_t)strtoul(argv[2], NULL, 10);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
