/* Espy beside other ways of getting the same enters and exits, on the steady frame. */
#include "sections.h"

#define SLOW_RUNNER(label, peer) .name = (label), .contender = &(peer), .slow = true, .same_pairs = true

static void race_libraries(const options *o, course played)
{
    enum { ESPY, GRID, NANOFLANN, CHIPMUNK, BOX2D };
    runner runners[] = {
        [ESPY] = {ESPY_RUNNER},
        [GRID] = {GRID_RUNNER(native_grid)},
        [NANOFLANN] = {SLOW_RUNNER("nanoflann", nanoflann_events)},
        [CHIPMUNK] = {SLOW_RUNNER("Chipmunk", chipmunk_events), .tune_cell = true},
        [BOX2D] = {SLOW_RUNNER("Box2D", box2d_events)},
    };
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    double against_libraries = INFINITY;
    for (int i = NANOFLANN; i <= BOX2D; i++)
        against_libraries = fmin(against_libraries, by_medians(&runners[i], runners));
    /* The other crowds have their targets among the frames. */
    target aim = {played.kind == ISLANDS ? AT_LEAST : NO_TARGET, 3};
    record_with_target(SPEED_COLUMN, RATIO, by_medians(&runners[GRID], runners), aim);
    bool ellipses = played.kind == BATTLE || played.kind == ISLANDS;
    record_with_target("against the fastest library", RATIO, against_libraries, at_least(ellipses ? 12 : 10));
}

static void run_crowds(const options *o) { for_each_crowd(o, ISLANDS, race_libraries); }

const section crowds_section = {
    .name = "crowds",
    .title = "Against libraries",
    .about =
        "The steady frame. Only Espy sweeps; the others test end positions. Debian builds Chipmunk with assertions on.",
    .row_headings = "crowd | units",
    .run = run_crowds,
    .cases = {"battle stealth horde islands"},
    .sizes = {2000, 20000},
    .steps = 60,
    .runs = 3,
};

static void race_small(const options *o, course played)
{
    runner runners[] = {
        {ESPY_RUNNER},
        {GRID_RUNNER(native_grid)},
        {.name = "every pair", .contender = &every_pair, .same_pairs = true},
    };
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    double behind = runners[0].time.median - fmin(runners[1].time.median, runners[2].time.median);
    record_with_target("time over the faster", SECONDS, behind, at_most(1e-6));
}

static void run_small(const options *o) { for_each_crowd(o, ISLANDS, race_small); }

const section small_section = {
    .name = "small",
    .title = "Small crowds",
    .about = "The steady frame. Each time includes one reading of the clock.",
    .row_headings = "crowd | units",
    .run = run_small,
    .cases = {"battle stealth horde islands"},
    .sizes = {10, 100, 1000},
    .steps = 300,
    .runs = 3,
};

static void run_dungeon(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        begin_row("%d", *size);
        runner runners[] = {{ESPY_RUNNER}, {GRID_RUNNER(native_grid)}, {SLOW_RUNNER("Box2D", box2d_events)}};
        if (!race(o, (course){.kind = DUNGEON, .unit_count = *size}, runners, COUNT_OF(runners))) continue;
        record_with_target(SPEED_COLUMN, RATIO, by_medians(&runners[1], runners), at_least(2));
        record_with_target("against Box2D", RATIO, by_medians(&runners[2], runners), at_least(10));
    }
}

const section dungeon_section = {
    .name = "walls",
    .title = "Dungeon",
    .about = "The stealth crowd in rooms and corridors. For each pair in a cone, the grid walks a ray through the "
             "tiles and Box2D casts one at the merged edges.",
    .row_headings = "units",
    .run = run_dungeon,
    .cases = {"dungeon"},
    .sizes = {2000, 20000},
    .steps = 60,
    .runs = 3,
};
