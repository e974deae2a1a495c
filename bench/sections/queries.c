/* Immediate queries beside nanoflann. */
#include "sections.h"

static void make_round(crowd *c)
{
    for (int s = 0; s < c->sensor_count; s++) c->sensors[s].aspect = 1;
}

static void race_queries(const options *o, const char *name, int nearest, int size)
{
    if (!wanted(o, name)) return;
    begin_row("%s | %d", name, size);
    runner runners[] = {
        {.name = "Espy", .contender = &espy_queries},
        {.name = "nanoflann", .contender = &nanoflann_queries, .same_pairs = true},
        {.name = "Espy, by turns", .contender = &espy_alternating_queries},
    };
    for (int i = 0; i < COUNT_OF(runners); i++) {
        runners[i].twist = make_round;
        runners[i].chosen.nearest = nearest;
    }
    if (!race(o, (course){.kind = BATTLE, .unit_count = size}, runners, COUNT_OF(runners))) return;
    record_with_target("speed against nanoflann", RATIO, by_medians(&runners[1], runners), at_least(2));
    record_with_target("cost of going by turns", RATIO, by_medians(&runners[2], runners), at_most(3));
}

static void run_queries(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        race_queries(o, "radius", 0, *size);
        race_queries(o, "nearest-1", 1, *size);
        race_queries(o, "nearest-8", MAX_NEAREST, *size);
    }
}

const section queries_section = {
    .name = "queries",
    .title = "Queries",
    .about = "Every unit of the battle crowd moves, then each asks about the enemies in a circle. Each side's index "
             "upkeep is counted. \"By turns\" moves one unit and asks once, through the whole crowd.",
    .row_headings = "query | units",
    .run = run_queries,
    .cases = {"radius nearest-1 nearest-8"},
    .sizes = {2000, 20000},
    .steps = 20,
    .runs = 3,
};
