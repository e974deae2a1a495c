/* A world's memory follows what is in it, and the renumbering that this takes changes no answer. These tests look
 * inside the world only to be sure that they reach what they are for. */
#include "api/world.h"

#include "fixture.h"

#include "../game/heap.h"
#include "../reference/referee.h"

enum { CROWD = 100000, SURVIVORS = 100, STRIDE = CROWD / SURVIVORS, SETTLING_STEPS = 300, BYTES_A_SLOT = 14 };

static espy_vec2 place_in_crowd(uint32_t unit)
{
    uint32_t row = unit / 317;
    return at((float)(unit % 317) * 2, (float)row * 2);
}

/* Ranges differ, so that the store of settings grows and shrinks too. */
static espy_unit add_guard(espy_world *to, uint32_t number, espy_sensor *sensor)
{
    espy_unit unit;
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = espy_circle(2.1F + (float)number / (2 * CROWD));
    assert_ok(espy_unit_add(to, place_in_crowd(number), NULL, &unit));
    assert_ok(espy_sensor_add(to, unit, &def, sensor));
    return unit;
}

static void assert_same_step(espy_world *a, espy_world *b)
{
    assert_ok(espy_world_step(a, 1));
    assert_ok(espy_world_step(b, 1));
    espy_events events = espy_world_events(a);
    assert_true(events.count > 0);
    assert_int_equal(events.count, espy_world_events(b).count);
    assert_memory_equal(events.items, espy_world_events(b).items, events.count * sizeof *events.items);
}

TEST(a_world_that_has_shrunk_is_like_a_fresh_one_and_gives_the_same_handles)
{
    static espy_unit units[CROWD];
    espy_sensor sensor;
    for (uint32_t i = 0; i < CROWD; i++) units[i] = add_guard(world, i, &sensor);
    step();
    for (uint32_t i = 0; i < CROWD; i++)
        if (i % STRIDE) assert_ok(espy_unit_remove(world, units[i]));
    step();
    espy_world *untrimmed;
    assert_ok(espy_world_create(NULL, &untrimmed));
    assert_ok(espy_world_copy(untrimmed, world));
    for (int i = 0; i < SETTLING_STEPS; i++) step();

    espy_world *fresh;
    assert_ok(espy_world_create(NULL, &fresh));
    for (uint32_t i = 0; i < CROWD; i += STRIDE) add_guard(fresh, i, &sensor);
    assert_ok(espy_world_step(fresh, 1));
    print_message("%zu bytes, from %zu; a fresh world has %zu\n", info_of(world).memory, info_of(untrimmed).memory,
                  info_of(fresh).memory);
    assert_in_range(info_of(world).memory, 0, 2 * info_of(fresh).memory + (size_t)2 * CROWD * BYTES_A_SLOT);
    espy_world_destroy(fresh);

    for (uint32_t i = 0; i < CROWD / 5; i++) {
        espy_sensor twin_sensor;
        espy_unit unit = add_guard(world, i, &sensor);
        espy_unit twin = add_guard(untrimmed, i, &twin_sensor);
        assert_true(ESPY_SAME_HANDLE(unit, twin) && ESPY_SAME_HANDLE(sensor, twin_sensor));
        if (i % 3000 == 2999) assert_same_step(world, untrimmed);
    }
    espy_world_destroy(untrimmed);
}

/* Games are played until they have met the rare cases that a test is for. */
enum { MOST_SEEDS = 16 };

/* A refereed game whose crowd comes and goes. */
typedef struct tides {
    referee referee; /* first, so that this is the referee's context too */
    perform_fn *refereed;
    bool must_grow; /* just before the next step, in the middle of the frame's changes */
    uint32_t units_restored, sensors_restored, hashed_lists_renumbered, rollbacks_across, refused_adds;
} tides;

static uint32_t dropped_slots(const espy_slots *slots) { return slots->index_count - slots->count; }

static bool has_hashed_list(const espy_world *of)
{
    for (uint32_t slot = 0; slot < of->sensors.slots.count; slot++) {
        const espy_held *held = &of->sensors.records.at[slot].held;
        if (held->count && espy_held_is_hashed(held->size)) return true;
    }
    return false;
}

static espy_status perform_with_tides(game *g, call *c)
{
    tides *t = g->context;
    if (c->kind == STEP && t->must_grow) {
        t->must_grow = false;
        game_populate(g);
    }
    uint32_t dropped_units = dropped_slots(&g->world->units.slots);
    uint32_t dropped_sensors = dropped_slots(&g->world->sensors.slots);
    espy_status status = t->refereed(g, c);
    bool units_moved = dropped_slots(&g->world->units.slots) != dropped_units;
    t->units_restored += c->kind == UNIT_ADD && units_moved;
    t->sensors_restored += c->kind == SENSOR_ADD && dropped_slots(&g->world->sensors.slots) != dropped_sensors;
    t->hashed_lists_renumbered += c->kind != RESTORE && units_moved && has_hashed_list(g->world);
    t->rollbacks_across += c->kind == RESTORE && units_moved;
    t->refused_adds += c->kind == UNIT_ADD && dropped_units && is_for_want_of_memory(status);
    return status;
}

static void thin_out(game *g, uint32_t survivors)
{
    for (uint32_t i = g->roster.unit_count; info_of(g->world).units > survivors;
         i = roll(&g->dice, g->roster.unit_count)) {
        call c = {.kind = UNIT_REMOVE, .unit = g->roster.units[i % g->roster.unit_count]};
        espy_sensor sensor;
        size_t sensors = 0;
        bool is_watcher = !espy_unit_sensors(g->world, c.unit, &sensor, 1, &sensors) && sensors > 0;
        if (!is_watcher || info_of(g->world).sensors > survivors / 2) g->perform(g, &c);
    }
}

/* Each wave thins the crowd out, plays until the world has dropped its free slots, and fills it again. */
static tides play_waves(const style *s, uint64_t seed, uint32_t survivors, int waves)
{
    heap h = {.dice.state = seed};
    espy_world_def def = def_with_heap(&h);
    game g = game_create(s, (dice){.state = seed}, &def);
    tides t = {.must_grow = true};
    referee_watch(&t.referee, &g);
    t.refereed = g.perform;
    g.perform = perform_with_tides;
    game_frame(&g);
    h.failure_chance = seed % 2 ? 0 : 10;
    for (int wave = 0; wave < waves; wave++) {
        for (int frame = 0; dropped_slots(&g.world->units.slots) < s->units / 2; frame++) {
            assert_in_range(frame, 0, 2000);
            thin_out(&g, survivors);
            t.must_grow =
                g.world->units.slots.index_count < s->units * 3 / 4; /* it was rolled back to before it grew */
            game_frame(&g);
        }
        for (int frame = 0; frame < 12; frame++) {
            t.must_grow = frame == 6;
            game_frame(&g);
        }
    }
    referee_destroy(&t.referee);
    game_destroy(&g);
    assert_int_equal(h.bytes, 0);
    return t;
}

static void play_games_of_waves(uint64_t seeds)
{
    style s = *style_named("everything");
    s.units = 400;
    s.sensors = 350;
    s.questions = 2;
    s.map_side = 0;
    s.span = 24;
    tides sum = {0};
    for (uint64_t seed = 1; seed <= seeds || !sum.rollbacks_across || !sum.refused_adds; seed++) {
        assert_in_range(seed, 1, MOST_SEEDS);
        tides t = play_waves(&s, seed, 30, 2);
        sum.units_restored += t.units_restored;
        sum.sensors_restored += t.sensors_restored;
        sum.rollbacks_across += t.rollbacks_across;
        sum.refused_adds += t.refused_adds;
    }
    assert_true(sum.units_restored > 0 && sum.sensors_restored > 0);
}

TEST(slow_many_games_of_waves_agree_with_the_reference) { play_games_of_waves(MOST_SEEDS); }

TEST(long_held_lists_survive_renumbering)
{
    style s = *style_named("swarm");
    s.units = 4000;
    s.span = 10;
    s.changes = 4;
    s.journeys = 0;
    for (uint64_t seed = 3; play_waves(&s, seed, 1200, 1).hashed_lists_renumbered < 2; seed += 2)
        assert_in_range(seed, 1, MOST_SEEDS);
}

/* The list grows past the size at which it is hashed, fills with holes, is tidied, and shrinks back. */
TEST(a_long_held_list_knows_each_unit_and_their_order)
{
    enum { UNITS = 3000 };
    static const uint32_t percents_inside[] = {10, 30, 60, 100, 90, 90, 90, 50, 50, 50, 50, 20, 5, 1, 80, 0, 100};
    static espy_unit units[UNITS];
    static espy_hit held[UNITS];
    uint32_t entered_in[UNITS] = {0}; /* a round, or 0 if it is outside */
    espy_sensor sensor = add_sensor(add_unit('s', 0, 0), espy_circle(10));
    for (uint32_t i = 0; i < UNITS; i++) units[i] = add_unit('a', 20, 0);
    dice d = {.state = 1};
    uint32_t hashed_rounds = 0;
    for (uint32_t round = 1; round <= COUNT(percents_inside); round++) {
        size_t inside = 0;
        for (uint32_t i = 0; i < UNITS; i++) {
            bool is_inside = chance(&d, percents_inside[round - 1]);
            assert_ok(espy_unit_teleport(world, units[i], at(is_inside ? 5 : 20, 0)));
            if (!is_inside || !entered_in[i]) entered_in[i] = is_inside ? round : 0;
            inside += is_inside;
        }
        step();
        hashed_rounds += has_hashed_list(world);
        for (uint32_t i = 0; i < UNITS; i++) {
            bool holds;
            assert_ok(espy_sensor_holds(world, sensor, units[i], &holds));
            assert_int_equal(holds, entered_in[i] != 0);
        }
        size_t total;
        assert_ok(espy_sensor_held(world, sensor, held, UNITS, &total));
        assert_int_equal(total, inside);
        for (size_t i = 1; i < total; i++)
            assert_true(entered_in[held[i - 1].unit.index - units[0].index] <=
                        entered_in[held[i].unit.index - units[0].index]);
    }
    assert_in_range(hashed_rounds, 5, COUNT(percents_inside) - 3);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_world_that_has_shrunk_is_like_a_fresh_one_and_gives_the_same_handles),
        cmocka_unit_test(slow_many_games_of_waves_agree_with_the_reference),
        cmocka_unit_test(long_held_lists_survive_renumbering),
        WORLD_TEST(a_long_held_list_knows_each_unit_and_their_order),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
