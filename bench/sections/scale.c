/* The game frame on more than one thread. */
#include "harness/agree.h"
#include "sections.h"

static void race_threads(const options *o, course played)
{
    played.style = GAME_FRAME;
    runner runners[] = {{.name = "two threads", .contender = &espy_events_contender, .chosen.threads = 2},
                        {.name = "one thread", .contender = &espy_events_contender}};
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    check_same_events(&runners[0], &runners[1]);
    target aim = {played.kind == HORDE ? NO_TARGET : AT_LEAST, 1.6};
    record_with_target("speed on two", RATIO, by_medians(&runners[1], &runners[0]), aim);
}

static void run_threads(const options *o)
{
    options on_wall_clock = *o;
    on_wall_clock.cpu_time = false;
    for_each_crowd(&on_wall_clock, HORDE, race_threads);
}

const section threads_section = {
    .name = "threads",
    .title = "Two threads",
    .about = "The game frame, with OpenMP as the parallel-for. The events are checked to be identical.",
    .row_headings = "crowd | units",
    .run = run_threads,
    .cases = {"battle stealth horde"},
    .sizes = {100000},
    .steps = 30,
    .runs = 3,
};

static void measure_serial_share(const options *o, course played)
{
    enum { CORES = 8, MILLION = 1000000 };
    played.style = GAME_FRAME;
    runner espy = {ESPY_RUNNER, .chosen.times_tasks = true};
    race(o, played, &espy, 1);
    double serial = 1 - espy.total.task_seconds / espy.steps / espy.time.mean;
    double speed_up = 1 / (serial + (1 - serial) / CORES);
    record("serial", SHARE, serial);
    record("predicted speed on 8 cores", RATIO, speed_up);
    record("a million units on 8 cores", SECONDS, espy.time.median * MILLION / played.unit_count / speed_up);
}

static void run_serial(const options *o)
{
    options on_thread_time = *o;
    on_thread_time.cpu_time = true;
    for_each_crowd(&on_thread_time, HORDE, measure_serial_share);
}

const section serial_section = {
    .name = "serial",
    .title = "The serial share",
    .about = "The share of the game frame that is spent outside the parallel-for, on one thread. The prediction is "
             "Amdahl's law, which takes the rest to divide evenly and memory to keep up, so it is the best case.",
    .row_headings = "crowd | units",
    .run = run_serial,
    .cases = {"battle stealth horde"},
    .sizes = {100000, 1000000},
    .steps = 8,
    .runs = 1,
};
