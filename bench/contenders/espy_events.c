/* Espy's sensors and events, through the public API, with an allocator that counts. */
#include "contender.h"
#include "crowd/populate.h"
#include "harness/clock.h"
#include "harness/support.h"
#include <string.h>

enum { CRATES = 12 };

typedef struct game {
    population crowd;
    settings chosen;
    espy_events events;
    uint64_t allocations;
    size_t memory, peak_memory;
    espy_hit *hits;
    size_t hit_capacity;
    espy_hit *targets; /* per sensor */
    espy_wall crates[CRATES];
    double task_seconds;
} game;

static void *counting_reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    game *g = context;
    g->memory += new_size - old_size;
    if (g->memory > g->peak_memory) g->peak_memory = g->memory;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    g->allocations++;
    return allocated(realloc(block, new_size));
}

static void openmp_for(void *context, espy_task_fn *task, void *work, uint32_t count)
{
#pragma omp parallel for schedule(static) num_threads(((const game *)context)->chosen.threads)
    for (uint32_t i = 0; i < count; i++) task(work, i);
}

static void timed_for(void *context, espy_task_fn *task, void *work, uint32_t count)
{
    double start = thread_seconds();
    for (uint32_t i = 0; i < count; i++) task(work, i);
    /* A lone task would leave the other threads idle, so it counts as serial. */
    if (count > 1) ((game *)context)->task_seconds += thread_seconds() - start;
}

static espy_wall add_far_box(espy_world *world, int number)
{
    espy_vec2 corner = {-5000 - 3 * (float)number, -5000};
    espy_wall wall;
    must(espy_wall_add_box(world, corner, (espy_vec2){corner.x + 1, corner.y + 1}, NULL, &wall));
    return wall;
}

static void add_and_remove_tiny_sensor(const population *p, const crowd *c)
{
    crowd_sensor tiny = {.range = 0.001f, .aspect = 1, .fov = 360, .detects = ESPY_ALL_LAYERS};
    must(espy_sensor_remove(p->world, populate_sensor(p->world, c, &tiny, p->units[0])));
}

/* Nobody detects it, so the answers stay the same. */
static espy_unit add_bystander(espy_world *world, bool flies)
{
    espy_unit_def def = espy_default_unit_def();
    def.layers = 0;
#ifdef ESPY_CONTACT_H /* the checkout that --other races may be older */
    def.seen_over = flies ? ESPY_ALL_LAYERS : 0;
#else
    (void)flies;
#endif
    espy_unit unit;
    must(espy_unit_add(world, (espy_vec2){0, 0}, &def, &unit));
    return unit;
}

static void give_map_an_owner(const population *p)
{
    espy_wall_def def;
    must(espy_wall_get(p->world, p->map, &def));
    def.owner = add_bystander(p->world, false);
    must(espy_wall_set(p->world, p->map, &def));
}

static void set_meters(const population *p, const crowd *c, const meter_settings *meters)
{
    for (int s = 0; s < c->sensor_count; s++) {
        espy_sensor_def def;
        must(espy_sensor_get(p->world, p->sensors[s], &def));
        def.notice_time = meters->notice_time;
        def.forget_time = meters->forget_time;
#ifdef ESPY_CONTACT_H /* the checkout that --other races may be older */
        if (meters->near_rate > 0) def.near_rate = meters->near_rate;
        def.meter_events = meters->meter_events;
#endif
        must(espy_sensor_set(p->world, p->sensors[s], &def));
    }
}

static void *create(const crowd *c, settings chosen)
{
    game *g = NEW(game, 1);
    g->chosen = chosen;
    g->hit_capacity = (size_t)c->unit_count;
    g->hits = NEW(espy_hit, g->hit_capacity);
    g->targets = NEW(espy_hit, c->sensor_count);
    espy_world_def def = espy_default_world_def();
    def.simd = chosen.simd;
    def.reallocate = counting_reallocate;
    def.allocator_context = g;
    def.parallel_for = chosen.times_tasks ? timed_for : chosen.threads > 1 ? openmp_for : NULL;
    def.parallel_context = g;
    g->crowd = populate(c, &def, true);
    if (chosen.meters) set_meters(&g->crowd, c, chosen.meters);
    if (chosen.far_wall) add_far_box(g->crowd.world, 0);
    for (int k = 0; chosen.remade_crates && k < CRATES; k++) g->crates[k] = add_far_box(g->crowd.world, k);
    if (chosen.had_tiny_sensor) add_and_remove_tiny_sensor(&g->crowd, c);
    if (chosen.has_flier) add_bystander(g->crowd.world, true);
    if (chosen.owns_map) give_map_an_owner(&g->crowd);
    return g;
}

/* The crowd has already put the unit where it is born again, so this goes on from where the world has it. */
static void make_last_move(const population *p, const crowd *c, int unit)
{
    espy_unit_state state;
    must(espy_unit_get_state(p->world, p->units[unit], &state));
    float ticks = c->style.slow_tick ? TICKS_IN_SLOW_STEP : 1;
    espy_vec2 to = {state.position.x + ticks * c->velocity[unit].x, state.position.y + ticks * c->velocity[unit].y};
    must(espy_unit_move(p->world, p->units[unit], to));
    if (c->has_cones) must(espy_unit_face(p->world, p->units[unit], c->facing[unit]));
}

static void respawn(population *p, const crowd *c, int unit)
{
    must(espy_unit_remove(p->world, p->units[unit]));
    p->units[unit] = populate_unit(p->world, c, unit);
    int sensor = c->sensor_of[unit];
    if (sensor >= 0) p->sensors[sensor] = populate_sensor(p->world, c, &c->sensors[sensor], p->units[unit]);
}

static void move_one_by_one(const population *p, const crowd *c)
{
    for (int i = 0; i < c->reported_count; i++) {
        must(espy_unit_move(p->world, p->units[i], c->position[i]));
        if (c->has_cones) must(espy_unit_face(p->world, p->units[i], c->facing[i]));
    }
}

static void remake_crates(game *g)
{
    for (int k = 0; k < CRATES; k++) {
        must(espy_wall_remove(g->crowd.world, g->crates[k]));
        g->crates[k] = add_far_box(g->crowd.world, k);
    }
}

static void step(void *self, const crowd *c)
{
    game *g = self;
    if (g->chosen.remade_crates) remake_crates(g);
    for (int k = 0; g->chosen.last_moves && k < c->respawn_count; k++) make_last_move(&g->crowd, c, c->respawned[k]);
    for (int k = 0; k < c->respawn_count; k++) respawn(&g->crowd, c, c->respawned[k]);
    (g->chosen.single_calls ? move_one_by_one : population_move)(&g->crowd, c);
    must(espy_world_step(g->crowd.world, c->style.slow_tick ? TICKS_IN_SLOW_STEP * CROWD_DT : CROWD_DT));
    g->events = espy_world_events(g->crowd.world);
    if (c->style.targets)
        must(espy_sensors_target(g->crowd.world, g->crowd.sensors, (size_t)c->sensor_count, g->targets));
}

static int found(void *self, int sensor, int *units)
{
    game *g = self;
    size_t total;
    must(espy_sensor_held(g->crowd.world, g->crowd.sensors[sensor], g->hits, g->hit_capacity, &total));
    for (size_t k = 0; k < total; k++) units[k] = (int)g->hits[k].user_data;
    return (int)total;
}

static int target(void *self, int sensor)
{
    const espy_hit *hit = &((const game *)self)->targets[sensor];
    return hit->unit.generation ? (int)hit->user_data : -1;
}

static uint64_t hash_event(uint64_t hash, const espy_event *event)
{
    uint64_t words[sizeof *event / sizeof(uint64_t)];
    memcpy(words, event, sizeof words);
    for (int k = 0; k < COUNT_OF(words); k++) hash = (hash ^ (hash >> 32) ^ words[k]) * 0x9E3779B97F4A7C15ull;
    return hash;
}

static void count(void *self, tally *total)
{
    game *g = self;
    espy_world_info info;
    must(espy_world_get_info(g->crowd.world, &info));
    for (size_t i = 0; i < g->events.count; i++) total->event_hash = hash_event(total->event_hash, &g->events.items[i]);
    total->events += g->events.count;
    total->pairs += info.held_pairs;
    total->allocations += g->allocations;
    total->memory = g->memory;
    total->peak_memory = g->peak_memory;
    total->task_seconds += g->task_seconds;
    g->allocations = 0;
    g->task_seconds = 0;
}

static void destroy(void *self)
{
    game *g = self;
    population_free(&g->crowd);
    free(g->hits);
    free(g->targets);
    free(g);
}

EXPORTED const contender espy_events_contender = {"espy_events_contender", create, step, found, target, count, destroy};
