/* A few units on a large tile map, whose size ought not to show. */
#include "crowd/populate.h"
#include "sections.h"

enum { TILES_A_FRAME = 20 };

static void flip_tiles(const population *p, crowd *c)
{
    for (int k = 0; k < TILES_A_FRAME; k++) {
        /* The border stays, to keep the crowd in. */
        int column = 1 + crowd_random_below(c, c->map.side - 2);
        int row = 1 + crowd_random_below(c, c->map.side - 2);
        uint8_t *solid = &c->map.solid[row * c->map.side + column];
        *solid = !*solid;
        must(espy_wall_set_tile(p->world, p->map, (uint32_t)column, (uint32_t)row, *solid));
    }
}

static void time_tile_changes(const options *o, int size)
{
    begin_row("%d", size);
    show_progress();
    crowd c = crowd_make_dungeon(LARGE_MAP_SIDE, size, o->seed);
    population p = populate(&c, NULL, true);
    double *samples = NEW(double, WARM_UP + o->steps);
    for (int step = 0; step < WARM_UP + o->steps; step++) {
        crowd_move(&c);
        double start = thread_seconds();
        flip_tiles(&p, &c);
        population_move(&p, &c);
        must(espy_world_step(p.world, CROWD_DT));
        samples[step] = thread_seconds() - start;
    }
    timing time = summarise(samples + WARM_UP, o->steps);
    record("mean", SECONDS, time.mean);
    record("second slowest", SECONDS, time.second_slowest);
    record_with_target("second slowest ÷ mean", RATIO, time.second_slowest / time.mean, at_most(5));
    free(samples);
    population_free(&p);
    crowd_free(&c);
}

static void run_tiles(const options *o)
{
    for (const int *size = o->sizes; *size; size++) time_tile_changes(o, *size);
}

const section tiles_section = {
    .name = "tiles",
    .title = "Changing tiles",
    .about =
        "In each frame 20 tiles of a 900 by 900 dungeon change, everyone moves, and the world steps. Times are the "
        "thread's CPU time.",
    .row_headings = "units",
    .run = run_tiles,
    .sizes = {2000},
    .steps = 3000,
    .runs = 3,
};
