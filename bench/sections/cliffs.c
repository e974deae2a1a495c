/* Things that real levels have, and that ought to cost next to nothing. Each runs beside the same level without it. */
#include "sections.h"

static void see_through_walls(crowd *c) { c->sees_through_walls = true; }

/* Round a wide circle, so that coordinates stay small. */
static void drive_on(crowd *c)
{
    espy_vec2 velocity = turned(c->shared_velocity, (espy_vec2){cosf(0.03f), sinf(0.03f)});
    for (int i = 0; i < c->unit_count; i++)
        c->position[i] = (espy_vec2){c->position[i].x + velocity.x, c->position[i].y + velocity.y};
    c->shared_velocity = velocity;
}

static void drive_together(crowd *c, float speed)
{
    c->shared_velocity = (espy_vec2){speed, 0};
    c->on_every_move = drive_on;
}

/* Battle's typical range is 10, and horde's 15. */
static void form_convoy(crowd *c) { drive_together(c, 35); }
static void hurry(crowd *c) { drive_together(c, 7.5f); }

static void add_giant(crowd *c)
{
    crowd_see_any_part(c);
    c->radius[0] = 30;
}

static const struct cliff {
    const char *name, *about;
    crowd_kind kind;
    double goal;
    runner with, without;
} cliffs[] = {
    {"far-wall", "battle with one small wall far away", BATTLE, 1.1, {.chosen.far_wall = true}, {0}},
    {"ignored-wall",
     "the same, with `blocked_by` 0",
     BATTLE,
     1.1,
     {.chosen.far_wall = true, .twist = see_through_walls},
     {0}},
    {"crates", "12 far crates removed and added in each step", BATTLE, 1.2, {.chosen.remade_crates = true}, {0}},
    {"convoy", "all of battle moves 3.5 ranges a step", BATTLE, 2, {.twist = form_convoy}, {0}},
    {"tiny-sensor",
     "one was added to a horde that moves half a range a step, and removed",
     HORDE,
     1.05,
     {.chosen.had_tiny_sensor = true, .twist = hurry},
     {.twist = hurry}},
    {"flier", "one unit in the dungeon is seen over its walls", DUNGEON, 1.1, {.chosen.has_flier = true}, {0}},
    {"owned-walls", "the dungeon's walls have an owner", DUNGEON, 1.1, {.chosen.owns_map = true}, {0}},
    {"giant",
     "one body in the dungeon has a radius of 30, and sight is of any part",
     DUNGEON,
     1.1,
     {.twist = add_giant},
     {.twist = crowd_see_any_part}},
};

static void race_cliff(const options *o, const struct cliff *cliff, int size)
{
    begin_row("%s | %s | %d", cliff->name, cliff->about, size);
    runner runners[] = {cliff->with, cliff->without};
    runners[0].name = "with";
    runners[1].name = "without";
    for (int i = 0; i < COUNT_OF(runners); i++) runners[i].contender = &espy_events_contender;
    if (race(o, (course){.kind = cliff->kind, .unit_count = size}, runners, COUNT_OF(runners)))
        record_with_target("cost", RATIO, by_means(&runners[0], &runners[1]), at_most(cliff->goal));
}

static void run_cliffs(const options *o)
{
    for (const struct cliff *cliff = cliffs; cliff < cliffs + COUNT_OF(cliffs); cliff++)
        for (const int *size = o->sizes; *size && wanted(o, cliff->name); size++) race_cliff(o, cliff, *size);
}

const section cliffs_section = {
    .name = "cliffs",
    .title = "Cliffs",
    .about = "Times are of the median step. The cost is by means, so that work which is put off counts too.",
    .row_headings = "case | about | units",
    .run = run_cliffs,
    .cases = {"far-wall ignored-wall crates convoy tiny-sensor flier owned-walls giant"},
    .sizes = {2000, 20000},
    .steps = 50,
    .runs = 3,
};
