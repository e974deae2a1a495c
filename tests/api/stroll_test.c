/* Bodies that stroll among walls, so that most pairs are held and half hidden for many steps. The filter settles those
 * in floats, and spares their meters the exposure. A world with no filter must give the same bytes.
 *
 * Usage: stroll_test [TEST_PATTERN [TIMES_AS_MANY_SEEDS]] */
#include "../../src/api/checked.h"
#include "../game/hash.h"
#include "fixture.h"

#include <stdlib.h>

enum { WALKERS = 32, STEPS = 24, SEEDS = 4 };

static uint64_t seed_factor = 1;

typedef struct park {
    espy_vec2 corner;
    float side;
    int wall_count;
    uint32_t percent_outlined;
} park;

typedef struct stroll {
    const park *park;
    dice dice;
    espy_unit walkers[WALKERS];
    espy_sensor sensors[WALKERS];
} stroll;

static float roll_between(dice *d, float least, float most)
{
    return least + (most - least) * (float)roll(d, 1 << 16) / (1 << 16);
}

static espy_vec2 roll_near(dice *d, espy_vec2 place, float most)
{
    float x = place.x + roll_between(d, -most, most);
    return at(x, place.y + roll_between(d, -most, most));
}

static espy_vec2 roll_place(stroll *s) { return roll_near(&s->dice, s->park->corner, s->park->side / 2); }

static espy_sensor_def roll_guard(dice *d)
{
    static const float aspects[] = {1, 1, 0.5F, 3};
    static const float fovs[] = {20, 90, 90, 180, 270, 360};
    espy_sensor_def def = espy_default_sensor_def();
    def.shape.range = roll_between(d, 3, 9);
    def.shape.aspect = PICK(d, aspects);
    def.shape.fov = PICK(d, fovs);
    def.shape.min_range = chance(d, 20) ? 2 : 0;
    def.exit_margin = chance(d, 20) ? 0.5F : 0;
    def.offset = chance(d, 20) ? at(0.5F, 0.25F) : at(0, 0);
    def.notice_time = 100;
    def.forget_time = 100;
    return def;
}

/* A capsule or a box, rounded or not. */
static void give_outline(dice *d, espy_unit_def *def)
{
    static const espy_vec2 corners[] = {{-0.7F, -0.3F}, {0.7F, -0.3F}, {0.7F, 0.3F}, {-0.7F, 0.3F}};
    static const espy_vec2 ends[] = {{-0.6F, 0}, {0.6F, 0}};
    bool is_box = chance(d, 70);
    assert_ok(espy_outline_add_body(world, is_box ? corners : ends, is_box ? COUNT(corners) : COUNT(ends), &def->body));
    def->radius = is_box && chance(d, 70) ? 0 : 0.3F;
    def->body_turns = chance(d, 50);
}

static void lay_out(stroll *s)
{
    for (int i = 0; i < WALKERS; i++) {
        espy_unit_def def = espy_default_unit_def();
        def.radius = roll_between(&s->dice, 0.9F, 1);
        if (chance(&s->dice, s->park->percent_outlined)) give_outline(&s->dice, &def);
        def.facing = roll_near(&s->dice, at(0, 0), 1);
        assert_ok(espy_unit_add(world, roll_place(s), &def, &s->walkers[i]));
        espy_sensor_def guard = roll_guard(&s->dice);
        assert_ok(espy_sensor_add(world, s->walkers[i], &guard, &s->sensors[i]));
    }
    for (int i = 0; i < s->park->wall_count; i++) {
        espy_vec2 from = roll_place(s);
        espy_vec2 to = roll_near(&s->dice, from, 3);
        /* Most are square on, since a search finds a slanted wall anywhere in its box. */
        espy_vec2 ends[] = {to, {from.x, to.y}, {to.x, from.y}};
        add_wall(from, PICK(&s->dice, ends));
    }
    espy_wall_def shield = espy_default_wall_def();
    shield.owner = s->walkers[0];
    shield.attached = true;
    assert_ok(espy_wall_add_polyline(world, (espy_vec2[]){{1, -1}, {1, 1}}, 2, &shield, &(espy_wall){0}));
}

static void walk(stroll *s, espy_unit walker)
{
    espy_unit_state state;
    assert_ok(espy_unit_get_state(world, walker, &state));
    if (chance(&s->dice, 3)) assert_ok(espy_unit_move_via(world, walker, roll_near(&s->dice, state.position, 0.2F)));
    assert_ok(espy_unit_move(world, walker, roll_near(&s->dice, state.position, 0.2F)));
    espy_unit_def def;
    assert_ok(espy_unit_get(world, walker, &def));
    assert_ok(espy_unit_face(world, walker, roll_near(&s->dice, def.facing, 0.03F)));
}

/* Returns how many of its contacts are held and partly hidden. */
static int hash_sensor(espy_sensor sensor, uint64_t *hash)
{
    espy_hit target;
    assert_ok(espy_sensor_target(world, sensor, &target));
    HASH(hash, target.unit);
    espy_contact_info contacts[WALKERS];
    size_t count = 0;
    assert_ok(espy_sensor_contacts(world, sensor, contacts, WALKERS, &count));
    int half_hidden = 0;
    for (size_t i = 0; i < count; i++) {
        HASH(hash, contacts[i].level);
        float exposure = 1;
        assert_ok(espy_sensor_exposure(world, sensor, contacts[i].unit, &exposure));
        half_hidden += contacts[i].held && exposure < 1;
    }
    return half_hidden;
}

static uint64_t play(const park *p, uint64_t seed, bool has_filter, int *half_hidden)
{
    remake_world(NULL);
    if (!has_filter) espy_world_drop_filter(world);
    stroll s = {.park = p, .dice = {.state = seed}};
    lay_out(&s);
    uint64_t hash = 0;
    for (int steps = 0; steps < STEPS; steps++) {
        for (int i = 0; i < WALKERS; i++) walk(&s, s.walkers[i]);
        step();
        espy_events events = espy_world_events(world);
        hash_bytes(&hash, events.items, events.count * sizeof *events.items);
        for (int i = 0; i < WALKERS; i++) *half_hidden += hash_sensor(s.sensors[i], &hash);
    }
    return hash;
}

static void assert_same_with_no_filter(park p)
{
    int half_hidden = 0;
    for (uint64_t seed = 1; seed <= SEEDS * seed_factor; seed++) {
        uint64_t hash = play(&p, seed, true, &half_hidden);
        if (play(&p, seed, false, &half_hidden) != hash) fail_msg("seed %d differs with no filter", (int)seed);
    }
    assert_true(half_hidden > 100);
}

TEST(among_many_walls) { assert_same_with_no_filter((park){.side = 20, .wall_count = 30}); }

TEST(among_few_walls) { assert_same_with_no_filter((park){.side = 24, .wall_count = 6}); }

TEST(with_outlines) { assert_same_with_no_filter((park){.side = 36, .wall_count = 4, .percent_outlined = 90}); }

TEST(where_floats_are_coarse) { assert_same_with_no_filter((park){{40000, -90000}, 20, 30, 20}); }

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(among_many_walls),
        WORLD_TEST(among_few_walls),
        WORLD_TEST(with_outlines),
        WORLD_TEST(where_floats_are_coarse),
    };
    select_tests(argc, argv);
    if (argc > 2) seed_factor = strtoull(argv[2], NULL, 10);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
