/* From any state, a world can let go of what it holds, whatever its limit on memory. */
#include "fixture.h"

#include "../game/crew.h"
#include "../game/heap.h"
#include "../reference/referee.h"

#include <math.h>
#include <stdlib.h>

/* What docs/limits.md allows a step over the limit. */
enum { BYTES_AN_EXIT = 128, BYTES_A_SENSOR = 128, BYTES_A_STEP = 80 << 10 };

typedef enum way { REMOVING, DISABLING, TELEPORTING, REMOVING_SENSORS, DISABLING_SENSORS, WAYS } way;

/* A world's limit, and the allocator and threads that its def points to. */
typedef struct budget {
    heap heap;
    crew crew;
    size_t limit;
} budget;

static espy_world_def def_with_budget(budget *b, size_t limit, uint32_t threads)
{
    *b = (budget){.crew.threads = threads, .limit = limit};
    espy_world_def def = def_with_heap(&b->heap);
    def.max_memory = limit;
    if (threads) {
        def.parallel_for = crew_parallel_for;
        def.parallel_context = &b->crew;
    }
    return def;
}

static uint64_t count_events(const espy_world *of, espy_event_type type)
{
    espy_events events = espy_world_events(of);
    uint64_t count = 0;
    for (size_t i = 0; i < events.count; i++) count += events.items[i].type == type;
    return count;
}

static size_t allowance_for(uint64_t exits, uint64_t sensors)
{
    return exits * BYTES_AN_EXIT + sensors * BYTES_A_SENSOR + BYTES_A_STEP;
}

/* Far apart on a circle, so that a move from there to the middle passes nobody. */
static espy_vec2 home_of(uint32_t unit, uint32_t count)
{
    double angle = 2 * acos(-1) * unit / count;
    return at((float)(1e6 * cos(angle)), (float)(1e6 * sin(angle)));
}

static call letting_go(way how, espy_unit unit, espy_sensor sensor, espy_vec2 home)
{
    static const call_kind kinds[] = {UNIT_REMOVE, UNIT_DISABLE, UNIT_TELEPORT, SENSOR_REMOVE, SENSOR_DISABLE};
    return (call){.kind = kinds[how], .unit = unit, .sensor = sensor, .vector = home};
}

enum { LARGEST_PILE = 5000, GATHERING_STEPS = 100 };

typedef struct pile {
    espy_world *world;
    uint32_t count;
    espy_unit units[LARGEST_PILE];
    espy_sensor sensors[LARGEST_PILE];
} pile;

static void gather(pile *p, const espy_world_def *def, uint32_t count)
{
    assert_ok(espy_world_create(def, &p->world));
    p->count = count;
    espy_sensor_def sensor = espy_default_sensor_def();
    sensor.shape = espy_circle(1);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(espy_unit_add(p->world, home_of(i, count), NULL, &p->units[i]));
        assert_ok(espy_sensor_add(p->world, p->units[i], &sensor, &p->sensors[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(espy_unit_move(p->world, p->units[i], at(0, 0)));
        if ((i + 1) % (count / GATHERING_STEPS) == 0) assert_ok(espy_world_step(p->world, 1));
    }
    assert_int_equal(info_of(p->world).held_pairs, (uint64_t)count * (count - 1));
}

/* Lets go of the first `leavers` in a world that is the pile's, or a copy of it. */
static void assert_pile_lets_go(const pile *p, espy_world *piled, budget *b, way how, uint32_t leavers)
{
    uint64_t requests = b->heap.requests;
    for (uint32_t i = 0; i < leavers; i++) {
        call c = letting_go(how, p->units[i], p->sensors[i], home_of(i, p->count));
        assert_ok(call_library(piled, NULL, &c));
    }
    assert_int_equal(b->heap.requests, requests);

    uint64_t stayers = p->count - leavers;
    uint64_t still_held = stayers * ((how >= REMOVING_SENSORS ? p->count : stayers) - 1);
    uint64_t exits = info_of(piled).held_pairs - still_held;
    assert_ok(espy_world_step(piled, 1));
    assert_int_equal(count_events(piled, ESPY_EXIT), exits);
    assert_int_equal(count_events(piled, ESPY_ENTER), 0);
    assert_int_equal(info_of(piled).held_pairs, still_held);
    assert_in_range(b->heap.peak_bytes, 0, b->limit + allowance_for(exits, p->count));

    assert_ok(espy_world_step(piled, 1));
    assert_in_range(b->heap.bytes, 0, b->limit);
}

TEST(a_pile_that_gathered_under_a_limit_can_be_cleared_in_every_way)
{
    static pile p;
    budget gathered;
    espy_world_def def = def_with_budget(&gathered, 64 << 20, 0);
    gather(&p, &def, 1200);
    assert_in_range(gathered.heap.peak_bytes, 0, gathered.limit);

    for (uint32_t trial = 0; trial < 2 * WAYS; trial++) {
        budget b;
        espy_world_def copy_def = def_with_budget(&b, gathered.limit, trial % 3 ? 0 : 2);
        espy_world *copy;
        assert_ok(espy_world_create(&copy_def, &copy));
        assert_ok(espy_world_copy(copy, p.world));
        assert_pile_lets_go(&p, copy, &b, trial % WAYS, trial < WAYS ? p.count : 900);
        assert_true(b.heap.peak_bytes > b.limit);
        espy_world_destroy(copy);
    }
    assert_pile_lets_go(&p, p.world, &gathered, REMOVING, p.count);
    espy_world_destroy(p.world);
}

TEST(slow_a_pile_of_5000_can_be_cleared_under_the_default_limit)
{
    static pile p;
    budget b;
    espy_world_def def = def_with_budget(&b, espy_default_world_def().max_memory, 0);
    gather(&p, &def, LARGEST_PILE);
    assert_pile_lets_go(&p, p.world, &b, REMOVING, p.count);
    assert_true(b.heap.peak_bytes > b.limit);
    espy_world_destroy(p.world);
}

TEST(a_step_with_no_pairs_held_never_passes_the_limit)
{
    uint32_t refusals = 0;
    uint32_t successes = 0;
    for (size_t limit = 400 << 10; limit < 24 << 20; limit += limit / 3) {
        budget b;
        espy_world_def def = def_with_budget(&b, limit, 0);
        espy_world_destroy(world);
        assert_ok(espy_world_create(&def, &world));
        for (int i = 0; i < 300; i++) add_sensor(add_unit('a', 0, 0), espy_circle(1));
        size_t before = b.heap.bytes;
        espy_status status = espy_world_step(world, 1);
        assert_true(status == ESPY_OK || (status == ESPY_ERROR_MEMORY_LIMIT && b.heap.bytes <= before));
        assert_in_range(b.heap.peak_bytes, 0, limit);
        refusals += status != ESPY_OK;
        successes += status == ESPY_OK;
        espy_world_destroy(world);
        world = NULL;
    }
    assert_true(refusals > 0 && successes > 0);
}

/* Replaces the world by a copy whose limit is just what it holds. */
static void fill_to_the_limit(budget *b)
{
    espy_world *copy;
    assert_ok(espy_world_create(NULL, &copy));
    assert_ok(espy_world_copy(copy, world));
    espy_world_def def = def_with_budget(b, info_of(copy).memory, 0);
    espy_world_destroy(world);
    assert_ok(espy_world_create(&def, &world));
    assert_ok(espy_world_copy(world, copy));
    espy_world_destroy(copy);
}

/* In each round the pile loses more pairs than some sensors elsewhere gain, but its lists stay as large as they were.
 */
TEST(enters_keep_none_of_the_memory_that_exits_are_allowed)
{
    enum { PILE = 800, ROUNDS = 10, LEAVERS = 60, WATCHERS = 300 };
    espy_unit piled[PILE];
    espy_sensor watchers[ROUNDS][WATCHERS];
    for (int i = 0; i < PILE; i++) piled[i] = add_unit('a', 0, 0);
    for (int i = 0; i < 80; i++) add_sensor(piled[PILE - 1], espy_circle(1));
    add_unit('b', 100, 0);
    espy_unit tower = add_unit('t', 100, 0);
    for (int i = 0; i < ROUNDS * WATCHERS; i++) {
        watchers[i / WATCHERS][i % WATCHERS] = add_sensor(tower, espy_circle(1));
        assert_ok(espy_sensor_disable(world, watchers[i / WATCHERS][i % WATCHERS]));
    }
    step();
    static budget b;
    fill_to_the_limit(&b);

    uint32_t refusals = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = round * LEAVERS; i < (round + 1) * LEAVERS; i++)
            assert_ok(espy_unit_teleport(world, piled[i], home_of(i, PILE)));
        for (int i = 0; i < WATCHERS; i++) assert_ok(espy_sensor_enable(world, watchers[round][i]));
        if (espy_world_step(world, 1) != ESPY_OK) {
            refusals++;
            for (int i = 0; i < WATCHERS; i++) assert_ok(espy_sensor_disable(world, watchers[round][i]));
            step();
        }
        step();
        assert_in_range(b.heap.bytes, 0, b.limit);
    }
    assert_in_range(refusals, 1, ROUNDS - 1);

    /* The step that clears the pile has room for enters, though its lists are freed only at the end. */
    for (int i = 0; i < PILE; i++) assert_ok(espy_unit_remove(world, piled[i]));
    for (int i = 0; i < WATCHERS; i++) assert_ok(espy_sensor_enable(world, watchers[ROUNDS - 1][i]));
    step();
    assert_int_equal(count_events(world, ESPY_ENTER), WATCHERS);
    step();
    assert_in_range(b.heap.bytes, 0, b.limit);
}

/* A refereed game in which every call's use of memory is checked too. */
typedef struct audit {
    referee referee; /* first, so that this is the referee's context too */
    perform_fn *refereed;
    budget budget;
    uint64_t refused_steps, overdrawn_steps;
} audit;

static bool never_needs_memory(call_kind kind)
{
    return kind == UNIT_REMOVE || kind == UNIT_DISABLE || kind == SENSOR_REMOVE || kind == SENSOR_DISABLE ||
           kind == WALL_REMOVE || kind == WALL_DISABLE;
}

/* The size of a world's events, which may be over the limit until its next step. */
static size_t bytes_of_events(const espy_world *of)
{
    size_t count = espy_world_events(of).count;
    return count ? count * sizeof(espy_event) + 2048 : 0;
}

static espy_status perform_audited(game *g, call *c)
{
    audit *a = g->context;
    heap *h = &a->budget.heap;
    size_t before = h->bytes;
    espy_world_info old = info_of(g->world);
    h->peak_bytes = 0;
    espy_status status = a->refereed(g, c);
    if (status != ESPY_OK) assert_in_range(h->bytes, 0, before);
    if (never_needs_memory(c->kind)) assert_false(is_for_want_of_memory(status));
    assert_in_range(info_of(g->world).memory, 0, a->budget.limit + bytes_of_events(g->world));
    if (c->kind != STEP) return status;

    size_t others = info_of(g->saved_world).memory;
    size_t peak = h->peak_bytes > others ? h->peak_bytes - others : 0;
    uint64_t exits = status == ESPY_OK ? count_events(g->world, ESPY_EXIT) : old.held_pairs;
    size_t most = a->budget.limit + allowance_for(exits, most_of(g->style->sensors));
    assert_in_range(peak, 0, most > old.memory ? most : old.memory);
    a->refused_steps += status != ESPY_OK;
    a->overdrawn_steps += status == ESPY_OK && peak > a->budget.limit;
    return status;
}

/* Lets go of one in `stride`, and steps. */
static void assert_game_lets_go(game *g, way how, uint32_t stride)
{
    const roster *r = &g->roster;
    uint32_t count = how >= REMOVING_SENSORS ? r->sensor_count : r->unit_count;
    for (uint32_t i = 0; i < count; i += stride) {
        call c = how >= REMOVING_SENSORS ? letting_go(how, (espy_unit){0}, r->sensors[i], at(0, 0))
                                         : letting_go(how, r->units[i], (espy_sensor){0}, home_of(i, count));
        assert_false(is_for_want_of_memory(g->perform(g, &c)));
    }
    assert_ok(g->perform(g, &(call){.kind = STEP, .dt = 1}));
}

static size_t memory_before_first_step(const style *s, uint64_t seed)
{
    game g = game_create(s, (dice){.state = seed}, NULL);
    game_populate(&g);
    size_t memory = info_of(g.world).memory;
    game_destroy(&g);
    return memory;
}

/* Units that are disabled at the start are let in a few at a time, until the limit is in the way. */
static void crowd_in(game *g, uint32_t frames)
{
    uint32_t count = g->roster.unit_count;
    call *entrances = calloc(count, sizeof *entrances);
    for (uint32_t i = 0; i < count; i++) {
        espy_unit_state state;
        assert_ok(espy_unit_get_state(g->world, g->roster.units[i], &state));
        entrances[i] = (call){.kind = UNIT_ENABLE, .unit = g->roster.units[i], .vector = state.position};
        assert_ok(g->perform(g, &(call){.kind = UNIT_DISABLE, .unit = g->roster.units[i]}));
    }
    const audit *a = g->context;
    uint32_t let_in = 0;
    for (uint32_t frame = 0; frame < frames && !a->refused_steps; frame++) {
        while (let_in < (frame + 1) * count / frames) g->perform(g, &entrances[let_in++]);
        game_frame(g);
    }
    free(entrances);
}

static void play_under_tight_limits(const style *s, uint32_t threads, uint64_t seeds)
{
    uint64_t refused_steps = 0;
    uint64_t overdrawn_steps = 0;
    uint64_t threaded_games = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        dice d = {.state = seed};
        size_t least = memory_before_first_step(s, seed);
        audit a = {0};
        espy_world_def def = def_with_budget(&a.budget, least + (least >> roll(&d, 6)) * (1 + roll(&d, 8)), threads);
        game g = game_create(s, (dice){.state = seed}, &def);
        referee_watch(&a.referee, &g);
        a.refereed = g.perform;
        g.perform = perform_audited;
        game_populate(&g);
        crowd_in(&g, s->steps);

        /* A step that was refused still has enters to give, unless everyone is let go. */
        if (!a.refused_steps) assert_game_lets_go(&g, roll(&d, WAYS), 2 + roll(&d, 3));
        assert_game_lets_go(&g, seed % WAYS, 1);
        assert_int_equal(info_of(g.world).held_pairs, 0);
        assert_ok(g.perform(&g, &(call){.kind = STEP, .dt = 1000}));
        assert_ok(g.perform(&g, &(call){.kind = STEP, .dt = 1}));
        assert_in_range(info_of(g.world).memory, 0, a.budget.limit);

        refused_steps += a.refused_steps;
        overdrawn_steps += a.overdrawn_steps;
        threaded_games += a.budget.crew.most_tasks > 1;
        referee_destroy(&a.referee);
        game_destroy(&g);
    }
    print_message("%d steps refused, %d over the limit\n", (int)refused_steps, (int)overdrawn_steps);
    assert_true(refused_steps > 0 && overdrawn_steps > 0);
    assert_true(!threads || threaded_games > seeds / 2);
}

static style crowded_style(uint32_t units, uint32_t sensors, uint32_t span)
{
    style s = *style_named("open");
    s.units = units;
    s.sensors = sensors;
    s.span = span;
    s.steps = 12;
    s.questions = 2;
    return s;
}

TEST(a_game_under_a_tight_limit_can_always_let_go)
{
    style s = crowded_style(120, 80, 8);
    s.walls = 2;
    play_under_tight_limits(&s, 0, 40);
}

TEST(a_threaded_game_under_a_tight_limit_can_always_let_go)
{
    style s = crowded_style(60, 3200, 16);
    play_under_tight_limits(&s, 2, 5);
}

TEST(slow_many_games_under_tight_limits_can_always_let_go)
{
    style s = crowded_style(120, 80, 8);
    play_under_tight_limits(&s, 0, 400);
    s = crowded_style(60, 3200, 16);
    play_under_tight_limits(&s, 3, 15);
    s = crowded_style(7000, 100, 24);
    play_under_tight_limits(&s, 2, 15);
}

static uint64_t refused_kinds; /* of call */

/* One of the first few requests of each call is refused, if it makes that many. */
static espy_status perform_with_a_refusal(game *g, call *c)
{
    heap *h = g->context;
    size_t before = h->bytes;
    h->failing_request = h->requests + 1 + roll(&h->dice, 32);
    espy_status status = call_library(g->world, g->saved_world, c);
    if (status != ESPY_OK) assert_in_range(h->bytes, 0, before);
    refused_kinds |= (uint64_t)is_for_want_of_memory(status) << c->kind;
    return status;
}

TEST(a_call_that_fails_holds_no_more_than_before)
{
    for (uint64_t seed = 1; seed <= 150; seed++) {
        heap h = {.dice.state = seed};
        espy_world_def def = def_with_heap(&h);
        style s = *style_named("everything");
        s.steps = 20;
        game g = game_create(&s, (dice){.state = seed}, &def);
        g.perform = perform_with_a_refusal;
        g.context = &h;
        game_play(&g);
        game_destroy(&g);
    }
    static const call_kind kinds[] = {UNIT_ADD, SENSOR_ADD, WALL_ADD_POLYLINE, WALL_ADD_TILES, STEP, SAVE};
    for (size_t i = 0; i < COUNT(kinds); i++) assert_true(refused_kinds >> kinds[i] & 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_that_gathered_under_a_limit_can_be_cleared_in_every_way),
        cmocka_unit_test(slow_a_pile_of_5000_can_be_cleared_under_the_default_limit),
        WORLD_TEST(a_step_with_no_pairs_held_never_passes_the_limit),
        WORLD_TEST(enters_keep_none_of_the_memory_that_exits_are_allowed),
        cmocka_unit_test(a_game_under_a_tight_limit_can_always_let_go),
        cmocka_unit_test(a_threaded_game_under_a_tight_limit_can_always_let_go),
        cmocka_unit_test(slow_many_games_under_tight_limits_can_always_let_go),
        cmocka_unit_test(a_call_that_fails_holds_no_more_than_before),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
