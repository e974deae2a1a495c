/* Snapshots for rollback: after each step, the world is copied over the same snapshot. */
#include "crowd/populate.h"
#include "sections.h"

typedef struct rollback {
    population live;
    espy_world *snapshot;
    double *step_times, *copy_times;
    timing step, copy;
} rollback;

static rollback rollback_make(const options *o, const crowd *c)
{
    rollback r = {.live = populate(c, NULL, true),
                  .step_times = NEW(double, WARM_UP + o->steps),
                  .copy_times = NEW(double, WARM_UP + o->steps)};
    must(espy_world_create(NULL, &r.snapshot));
    return r;
}

static void step_and_copy(rollback *r, const options *o, const crowd *c, int step)
{
    double start = seconds_now(o);
    population_move(&r->live, c);
    must(espy_world_step(r->live.world, CROWD_DT));
    double stepped = seconds_now(o);
    must(espy_world_copy(r->snapshot, r->live.world));
    r->copy_times[step] = seconds_now(o) - stepped;
    r->step_times[step] = stepped - start;
}

/* Plays the crowd in each world by turns, leaves their timings, and frees the rest. */
static void play(const options *o, crowd *c, rollback *worlds, int count)
{
    show_progress();
    for (int step = 0; step < WARM_UP + o->steps; step++) {
        crowd_move(c);
        for (int i = 0; i < count; i++) step_and_copy(&worlds[i], o, c, step);
    }
    for (rollback *r = worlds; r < worlds + count; r++) {
        r->step = summarise(r->step_times + WARM_UP, o->steps);
        r->copy = summarise(r->copy_times + WARM_UP, o->steps);
        free(r->step_times);
        free(r->copy_times);
        espy_world_destroy(r->snapshot);
        population_free(&r->live);
    }
    crowd_free(c);
}

static void time_copy(const options *o, course played)
{
    crowd c = crowd_make(played.kind, played.unit_count, o->seed);
    rollback world = rollback_make(o, &c);
    play(o, &c, &world, 1);
    record("copy", SECONDS, world.copy.median);
    record("step", SECONDS, world.step.median);
    record_with_target("copy ÷ step", RATIO, world.copy.median / world.step.median, at_most(1));
}

static void run_copy(const options *o) { for_each_crowd(o, DUNGEON, time_copy); }

const section copy_section = {
    .name = "copy",
    .title = "Copying a world",
    .about = "After each step the world is copied over the same snapshot.",
    .row_headings = "crowd | units",
    .run = run_copy,
    .cases = {"battle stealth horde islands dungeon"},
    .sizes = {20000},
    .steps = 40,
    .runs = 3,
};

static void time_map_copy(const options *o, int size)
{
    begin_row("%d", size);
    crowd c = crowd_make_dungeon(LARGE_MAP_SIDE, size, o->seed);
    crowd in_the_open = c;
    in_the_open.map = (tiles){0};
    rollback worlds[] = {rollback_make(o, &c), rollback_make(o, &in_the_open)};
    play(o, &c, worlds, COUNT_OF(worlds));
    record("with the map", SECONDS, worlds[0].copy.median);
    record("without", SECONDS, worlds[1].copy.median);
    record_with_target("cost", RATIO, worlds[0].copy.median / worlds[1].copy.median, at_most(1.5));
}

static void run_map_copy(const options *o)
{
    for (const int *size = o->sizes; *size; size++) time_map_copy(o, *size);
}

const section map_copy_section = {
    .name = "map-copy",
    .title = "Copying a world with a large map",
    .about = "The map is a 900 by 900 dungeon, and has not changed since the last copy.",
    .row_headings = "units",
    .run = run_map_copy,
    .sizes = {2000},
    .steps = 60,
    .runs = 3,
};
