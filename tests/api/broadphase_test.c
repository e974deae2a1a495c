/* Games that reach the broad phase's rarer paths. They look inside the world only to steer there, and to be sure that
 * they have arrived. Each is refereed, and played again with no filter. */
#include "api/checked.h"
#include "api/world.h"
#include "broadphase/build.h"

#include "fixture.h"

#include "../game/heap.h"
#include "../reference/referee.h"

#include <stdlib.h>

typedef struct script script;

/* Makes one of the game's calls by way of `perform`, with any change or any others that the script wants. */
typedef espy_status twist_fn(script *s, game *g, call *c);

struct script {
    referee referee; /* first, so that this is the referee's context too */
    perform_fn *perform;
    twist_fn *twist;
    heap heap;
    dice dice;
    uint32_t moves, arrivals;
};

static espy_status perform_unwatched(game *g, call *c) { return call_library(g->world, g->saved_world, c); }

static espy_status perform_twisted(game *g, call *c)
{
    script *s = g->context;
    return s->twist(s, g, c);
}

static uint64_t play_script(script *s, const style *played, uint64_t seed, bool is_filtered)
{
    espy_world_def def = def_with_heap(&s->heap);
    game g = game_create(played, (dice){.state = seed}, &def);
    if (is_filtered)
        referee_watch(&s->referee, &g);
    else
        espy_world_drop_filter(g.world);
    s->perform = is_filtered ? g.perform : perform_unwatched;
    s->dice.state = seed;
    g.perform = perform_twisted;
    g.context = s;
    game_play(&g);
    if (is_filtered) referee_destroy(&s->referee);
    game_destroy(&g);
    return g.hash;
}

/* Returns how often the games got to what the twist is for. */
static uint32_t play_twisted(const style *played, uint64_t seeds, twist_fn *twist)
{
    uint32_t arrivals = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        script filtered = {.twist = twist};
        script unfiltered = {.twist = twist};
        assert_int_equal(play_script(&filtered, played, seed, true), play_script(&unfiltered, played, seed, false));
        arrivals += filtered.arrivals;
    }
    print_message("%s: reached %d times\n", played->name, (int)arrivals);
    return arrivals;
}

/* The crowd goes round a triangle, so that it stays among the walls. */
static espy_status in_convoy(script *s, game *g, call *c)
{
    if (c->kind != UNITS_MOVE) {
        espy_status status = s->perform(g, c);
        s->arrivals += c->kind == STEP && !espy_is_zero(g->world->broadphase.grouping.flow);
        return status;
    }
    static const espy_vec2 sides[] = {{1, 0}, {-0.25F, 0.75F}, {-0.75F, -0.75F}};
    espy_vec2 side = sides[s->moves++ % COUNT(sides)];
    float length = 1.25F * (float)g->style->span;
    espy_vec2 *places = calloc(c->count + 1, sizeof *places);
    for (size_t i = 0; i < c->count; i++)
        places[i] = at(c->points[i].x + side.x * length, c->points[i].y + side.y * length);
    call shifted = *c;
    shifted.points = places;
    espy_status status = s->perform(g, &shifted);
    free(places);
    return status;
}

TEST(a_convoy_agrees_with_the_reference)
{
    static const char *const names[] = {"open", "walls", "far", "far_grid"};
    for (size_t i = 0; i < COUNT(names); i++) {
        style s = *style_named(names[i]);
        s.units = 150;
        s.span *= 2;
        s.range /= 2;
        s.still = 3;
        s.steps = 18;
        assert_true(play_twisted(&s, 2, in_convoy) > 10);
    }
}

static bool will_plant_background(const espy_broadphase *tree)
{
    return tree->background == ESPY_BACKGROUND_READY && !tree->must_repack;
}

static bool has_refiled_unit(const espy_units *units)
{
    for (uint32_t slot = 0; slot < units->slots.count; slot++)
        if (espy_units_flags(units, slot) & ESPY_UNIT_REFILED) return true;
    return false;
}

static espy_status counting_plantings(script *s, game *g, call *c)
{
    s->arrivals +=
        c->kind == STEP && will_plant_background(&g->world->broadphase) && has_refiled_unit(&g->world->units);
    return s->perform(g, c);
}

static style horde_style(void)
{
    style s = *style_named("calm_crowd");
    s.units = 1500;
    s.sensors = 16;
    s.walls = 0;
    s.span = 60;
    s.range = 30;
    s.speed = 1;
    s.still = 30;
    s.changes = 60;
    s.steps = 80;
    return s;
}

TEST(packing_in_the_background_keeps_up_with_churn)
{
    style s = horde_style();
    assert_true(play_twisted(&s, 2, counting_plantings) > 5);
}

/* A step in three is refused its events' memory, which it asks for after its search. The game goes on regardless. */
static espy_status failing_steps(script *s, game *g, call *c)
{
    if (c->kind != STEP || !chance(&s->dice, 33)) return s->perform(g, c);
    espy_buffer_free(&g->world->heap, &g->world->workspace.events.buffer);
    s->heap.failure_chance = 100;
    espy_status status = s->perform(g, c);
    s->heap.failure_chance = 0;
    s->arrivals += status != ESPY_OK;
    return status;
}

TEST(a_failed_step_leaves_the_targets_and_the_tree_fit_for_the_next)
{
    style s = horde_style();
    s.steps = 40;
    assert_true(play_twisted(&s, 2, failing_steps) > 10);
    assert_true(play_twisted(style_named("open"), 4, failing_steps) > 10);
}

/* Without its flow, the step would give the same events, and take many times as long. */
TEST(a_convoy_keeps_its_flow_when_its_step_is_tried_again)
{
    enum { UNITS = 100 };
    espy_unit units[UNITS];
    espy_vec2 places[UNITS];
    for (int i = 0; i < UNITS; i++) {
        units[i] = add_unit('a', (float)i, 0);
        places[i] = at((float)i, 500);
    }
    step();
    add_sensor(units[0], espy_circle(3));
    assert_ok(espy_units_move(world, units, places, NULL, UNITS));
    size_t limit = world->heap.limit;
    world->heap.limit = world->heap.used;
    assert_int_equal(espy_world_step(world, 1), ESPY_ERROR_MEMORY_LIMIT);
    world->heap.limit = limit;
    step();
    assert_place(world->broadphase.grouping.flow, 0, 500);
}

/* Every unit is put back where it is, so each needs a ghost. */
static espy_status placing_everyone(script *s, game *g, call *c)
{
    if (c->kind != STEP || !chance(&s->dice, 50)) return s->perform(g, c);
    uint32_t ghosts = 0;
    for (uint32_t i = 0; i < g->roster.unit_count; i++) {
        espy_unit unit = g->roster.units[i];
        espy_unit_state state;
        if (espy_unit_get_state(g->world, unit, &state) != ESPY_OK) continue;
        assert_ok(s->perform(g, &(call){.kind = UNIT_TELEPORT, .unit = unit, .vector = state.position}));
        const espy_units *units = &g->world->units;
        ghosts += (espy_units_flags(units, espy_units_slot(units, unit)) & ESPY_UNIT_STEPPED) != 0;
    }
    const espy_broadphase *tree = &g->world->broadphase;
    s->arrivals += g->world->sensors.held_pairs > 0 &&
                   !espy_run_fits(tree, espy_run_start(tree, 0), tree->count + ghosts, ESPY_GROUPS);
    return s->perform(g, c);
}

TEST(a_step_with_no_room_for_ghosts_agrees_with_the_reference)
{
    style s = *style_named("walls");
    s.units = 1500;
    s.sensors = 60;
    s.span = 60;
    s.changes = 60;
    s.steps = 12;
    assert_true(play_twisted(&s, 2, placing_everyone) > 5);
}

static void assert_queries_find(espy_unit unit, espy_vec2 place)
{
    espy_query query = espy_query_at(espy_circle(1e-5F), place);
    espy_hit hit;
    size_t count;
    assert_ok(espy_query_all(world, &query, &hit, 1, &count));
    assert_true(count == 1 && ESPY_SAME_HANDLE(hit.unit, unit));
    assert_ok(espy_query_nearest(world, &query, &hit, 1, &count));
    assert_true(count == 1 && ESPY_SAME_HANDLE(hit.unit, unit));
}

TEST(queries_find_units_that_have_drifted_out_of_their_boxes)
{
    enum { SIDE = 24 };
    static const espy_vec2 drifts[] = {{0.25F, 0}, {-0.25F, 0}, {0, 0.25F}, {0, -0.25F}};
    espy_unit units[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) units[y][x] = add_unit('a', (float)x * 4, (float)y * 4);
    step();
    for (size_t i = 0; i < COUNT(drifts); i++) {
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                espy_vec2 place = at((float)x * 4 + drifts[i].x, (float)y * 4 + drifts[i].y);
                assert_ok(espy_unit_move(world, units[y][x], place));
                assert_queries_find(units[y][x], place);
            }
        }
        assert_true(world->broadphase.drift == 0.25F);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convoy_agrees_with_the_reference),
        cmocka_unit_test(packing_in_the_background_keeps_up_with_churn),
        cmocka_unit_test(a_failed_step_leaves_the_targets_and_the_tree_fit_for_the_next),
        WORLD_TEST(a_convoy_keeps_its_flow_when_its_step_is_tried_again),
        cmocka_unit_test(a_step_with_no_room_for_ghosts_agrees_with_the_reference),
        WORLD_TEST(queries_find_units_that_have_drifted_out_of_their_boxes),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
