/* A world that once held a crowd, against a fresh one with the same few units. */
#include "crowd/populate.h"
#include "sections.h"

enum { SURVIVORS = 100, SETTLING_STEPS = 300 };

typedef struct remnant {
    espy_world *world;
    espy_unit units[SURVIVORS];
    double *samples;
} remnant;

/* The crowd's units are in random places, so any hundred of them are scattered. */
static int survivor(const crowd *c, int number) { return number * (c->unit_count / SURVIVORS); }

static remnant shrunk_world(const crowd *c)
{
    population p = populate(c, NULL, true);
    remnant r = {.world = p.world};
    must(espy_world_step(p.world, CROWD_DT));
    for (int unit = 0, kept = 0; unit < c->unit_count; unit++) {
        if (kept < SURVIVORS && unit == survivor(c, kept))
            r.units[kept++] = p.units[unit];
        else
            must(espy_unit_remove(p.world, p.units[unit]));
    }
    p.world = NULL;
    population_free(&p);
    return r;
}

static remnant fresh_world(const crowd *c)
{
    remnant r = {0};
    must(espy_world_create(NULL, &r.world));
    for (int i = 0; i < SURVIVORS; i++) {
        r.units[i] = populate_unit(r.world, c, survivor(c, i));
        populate_sensor(r.world, c, &c->sensors[c->sensor_of[survivor(c, i)]], r.units[i]);
    }
    return r;
}

static double time_frame(const options *o, const remnant *r, const espy_vec2 *positions)
{
    double start = seconds_now(o);
    must(espy_units_move(r->world, r->units, positions, NULL, SURVIVORS));
    must(espy_world_step(r->world, CROWD_DT));
    return seconds_now(o) - start;
}

static double memory_of(const remnant *r)
{
    espy_world_info info;
    must(espy_world_get_info(r->world, &info));
    return (double)info.memory;
}

static void measure_shrinking(const options *o, int size)
{
    crowd c = crowd_make(BATTLE, size, o->seed);
    remnant worlds[] = {shrunk_world(&c), fresh_world(&c)};
    for (int i = 0; i < 2; i++) worlds[i].samples = NEW(double, SETTLING_STEPS + o->steps);
    for (int step = 0; step < SETTLING_STEPS + o->steps; step++) {
        espy_vec2 positions[SURVIVORS];
        for (int i = 0; i < SURVIVORS; i++) {
            espy_vec2 start = c.position[survivor(&c, i)];
            espy_vec2 velocity = c.velocity[survivor(&c, i)];
            positions[i] = (espy_vec2){start.x + velocity.x * (float)step, start.y + velocity.y * (float)step};
        }
        for (int i = step; i < step + 2; i++) worlds[i % 2].samples[step] = time_frame(o, &worlds[i % 2], positions);
    }
    double shrunk = summarise(worlds[0].samples + SETTLING_STEPS, o->steps).median;
    double fresh = summarise(worlds[1].samples + SETTLING_STEPS, o->steps).median;
    record("frame", SECONDS, shrunk);
    record("a fresh world's", SECONDS, fresh);
    record_with_target("time against it", RATIO, shrunk / fresh, at_most(1.5));
    record("bytes", AMOUNT, memory_of(&worlds[0]));
    record("a fresh world's bytes", AMOUNT, memory_of(&worlds[1]));
    record("extra bytes a slot", AMOUNT,
           (memory_of(&worlds[0]) - memory_of(&worlds[1])) / (c.unit_count + c.sensor_count));
    for (int i = 0; i < 2; i++) {
        espy_world_destroy(worlds[i].world);
        free(worlds[i].samples);
    }
    crowd_free(&c);
}

static void run_shrink(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        if (*size < SURVIVORS) continue;
        begin_row("%d", *size);
        show_progress();
        measure_shrinking(o, *size);
    }
}

const section shrink_section = {
    .name = "shrink",
    .title = "A world that has shrunk",
    .about = "All but 100 scattered units of battle are removed. From 300 steps later, it is set against a fresh world "
             "with those 100. Each unit and each sensor that there ever was counts as a slot.",
    .row_headings = "units at first",
    .run = run_shrink,
    .sizes = {100000},
    .steps = 300,
    .runs = 3,
};
