/* Espy beside itself, driven or built another way; and what it asks of its allocator. */
#include "harness/agree.h"
#include "sections.h"

static void race_variant(const options *o, course played, runner variant, double goal)
{
    runner runners[] = {variant, {.name = "as usual", .contender = &espy_events_contender}};
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    check_same_events(&runners[0], &runners[1]);
    record_with_target("cost", RATIO, by_medians(&runners[0], &runners[1]), at_most(goal));
}

static void race_single_calls(const options *o, course played)
{
    runner variant = {.name = "single calls", .contender = &espy_events_contender, .chosen.single_calls = true};
    race_variant(o, played, variant, 1.3);
}

static void run_single_calls(const options *o) { for_each_crowd(o, ISLANDS, race_single_calls); }

const section single_calls_section = {
    .name = "single-calls",
    .title = "Single calls",
    .about = "A move per unit, and a turn per cone, in place of the bulk move.",
    .row_headings = "crowd | units",
    .run = run_single_calls,
    .cases = {"battle stealth horde islands"},
    .sizes = {20000},
    .steps = 60,
    .runs = 3,
};

static void race_single_file(const options *o, course played)
{
    runner variant = {.name = "single file", .contender = twin_in(BENCH_SINGLE_FILE_MODULE, &espy_events_contender)};
    race_variant(o, played, variant, 1.05);
}

static void run_single_file(const options *o) { for_each_crowd(o, DUNGEON, race_single_file); }

const section single_file_section = {
    .name = "single-file",
    .title = "Single file",
    .about = "The generated espy.c, compiled with no float flags. The events are checked to be identical.",
    .row_headings = "crowd | units",
    .run = run_single_file,
    .cases = {"battle stealth horde islands dungeon"},
    .sizes = {20000},
    .steps = 60,
    .runs = 3,
};

static void measure_memory(const options *o, course played)
{
    runner espy = {ESPY_RUNNER};
    race(o, played, &espy, 1);
    bound kind = played.kind == BATTLE ? AT_MOST : NO_TARGET;
    record_with_target("steady bytes per unit", AMOUNT, (double)espy.total.memory / played.unit_count,
                       (target){kind, 500});
    record_with_target("peak bytes per unit", AMOUNT, (double)espy.total.peak_memory / played.unit_count,
                       (target){kind, 500});
    record_with_target("allocations", AMOUNT, (double)espy.total.allocations, (target){kind, 0});
}

static void run_memory(const options *o) { for_each_crowd(o, DUNGEON, measure_memory); }

const section memory_section = {
    .name = "memory",
    .title = "Memory",
    .about = "All that the world asks of its allocator. The peak includes the first step, in which every pair enters. "
             "Allocations are counted over all the steps after warming up.",
    .row_headings = "crowd | units",
    .run = run_memory,
    .cases = {"battle stealth horde islands dungeon"},
    .sizes = {20000},
    .steps = 100,
    .runs = 1,
};
