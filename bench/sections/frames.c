/* The headline: a game's whole frame, from its calls going in to the answers coming out, beside the grid. */
#include "sections.h"

static const struct frame {
    const char *name;
    frame_style style;
    double goals[HORDE + 1]; /* speed against the grid, for each crowd; 0 is none */
    bool is_headline;
} frames[] = {
    {"steady", {0}, {3, 2.5, 1.8}, true},
    {"targets", {.targets = true}, {3, 2.2, 1.7}, false},
    {"slow-tick", {.slow_tick = true}, {0}, false},
    {"churn", {.churn = true}, {0}, false},
    {"game", {.targets = true, .slow_tick = true, .churn = true}, {2, 1.5, 1.2}, true},
};

static void for_each_frame(const options *o, void measure(const options *, course, const struct frame *))
{
    for (crowd_kind kind = BATTLE; kind <= HORDE; kind++) {
        for (const struct frame *frame = frames; frame < frames + COUNT_OF(frames); frame++) {
            if (!wanted(o, crowd_name(kind)) || !wanted(o, frame->name)) continue;
            for (const int *size = o->sizes; *size; size++) {
                begin_row("%s | %s | %d", crowd_name(kind), frame->name, *size);
                measure(o, (course){.kind = kind, .unit_count = *size, .style = frame->style}, frame);
            }
        }
    }
}

static void race_grid(const options *o, course played, const struct frame *frame)
{
    runner runners[] = {{ESPY_RUNNER}, {GRID_RUNNER(native_grid)}};
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    double goal = frame->goals[played.kind];
    record("its cell", AMOUNT, runners[1].chosen.cell);
    record_with_target(SPEED_COLUMN, RATIO, by_medians(&runners[1], runners),
                       (target){goal ? AT_LEAST : NO_TARGET, goal});
    record("by means", RATIO, by_means(&runners[1], runners));
}

static void run_frames(const options *o) { for_each_frame(o, race_grid); }

const section frames_section = {
    .name = "frames",
    .title = "Frames",
    .about = "A steady frame is the moves going in and the events coming out. With targets, every sensor's nearest is "
             "read too. A slow tick takes three frames' moves. In churn, 1 unit in 100 is removed and a new one added, "
             "which the grid only moves. The game frame is all three. Only Espy sweeps. Times are of the median frame.",
    .row_headings = "crowd | frame | units",
    .run = run_frames,
    .cases = {"battle stealth horde", "steady targets slow-tick churn game"},
    .sizes = {2000, 20000},
    .steps = 100,
    .runs = 5,
};

static bool processor_has(espy_simd simd)
{
    espy_world_def def = espy_default_world_def();
    def.simd = simd;
    espy_world *world;
    if (espy_world_create(&def, &world) == ESPY_ERROR_SIMD) return false;
    espy_world_destroy(world);
    return true;
}

static void race_fewer_lanes(const options *o, course played, const struct frame *frame)
{
    if (!frame->is_headline) return;
    runner runners[] = {{.name = "AVX2", .contender = &espy_events_contender, .chosen.simd = ESPY_SIMD_AVX2},
                        {GRID_RUNNER(native_grid)},
                        {.name = "SSE2", .contender = &espy_events_contender, .chosen.simd = ESPY_SIMD_SSE2},
                        {GRID_RUNNER(portable_grid)}};
    runners[3].name = "plain grid";
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    record("speed on AVX2", RATIO, by_medians(&runners[1], &runners[0]));
    record("speed on SSE2", RATIO, by_medians(&runners[3], &runners[2]));
}

static void run_fewer_lanes(const options *o)
{
    if (processor_has(ESPY_SIMD_AVX2)) for_each_frame(o, race_fewer_lanes);
}

const section lanes_section = {
    .name = "lanes",
    .title = "Fewer lanes",
    .about = "Espy on AVX2 against the grid at its best, and on SSE2 against the grid compiled for plain x86-64.",
    .row_headings = "crowd | frame | units",
    .run = run_fewer_lanes,
    .cases = {"battle stealth horde", "steady game"},
    .sizes = {2000, 20000},
    .steps = 60,
    .runs = 3,
};

static double spike(const runner *r) { return r->time.second_slowest / r->time.median; }

static void race_slow_steps(const options *o, course played, const struct frame *frame)
{
    if (!frame->is_headline) return;
    played.replays = 2;
    runner runners[] = {{ESPY_RUNNER}, {.name = GRID_COLUMN, .contender = &native_grid, .chosen.cell = 8}};
    bool compared = race(o, played, runners, COUNT_OF(runners));
    record_with_target("Espy's second slowest ÷ median", RATIO, spike(&runners[0]), at_most(1.5));
    if (compared) record("the grid's", RATIO, spike(&runners[1]));
}

static void run_slow_steps(const options *o)
{
    options on_thread_time = *o;
    on_thread_time.cpu_time = true;
    for_each_frame(&on_thread_time, race_slow_steps);
}

const section slow_steps_section = {
    .name = "slow-steps",
    .title = "Slow steps",
    .about =
        "A game drops a frame on its worst step. The same game is played three times, and each step keeps its quickest "
        "CPU time, which drops the machine's interruptions and none of Espy's own work.",
    .row_headings = "crowd | frame | units",
    .run = run_slow_steps,
    .cases = {"battle stealth horde", "steady game"},
    .sizes = {2000, 20000},
    .steps = 300,
    .runs = 1,
};

static void choose_farthest(crowd *c) { c->choice = ESPY_FARTHEST; }
static void choose_held_longest(crowd *c) { c->choice = ESPY_HELD_LONGEST; }
static void choose_highest(crowd *c) { c->choice = ESPY_HIGHEST; }
static void choose_lowest(crowd *c) { c->choice = ESPY_LOWEST; }
static void keep_targets(crowd *c) { c->keeps_target = true; }

static void race_choices(const options *o, course played)
{
    static const struct {
        const char *name;
        crowd_change_fn *twist;
    } choices[] = {{"nearest", NULL},           {"farthest", choose_farthest}, {"held-longest", choose_held_longest},
                   {"highest", choose_highest}, {"lowest", choose_lowest},     {"keep-target", keep_targets}};
    played.style.targets = true;
    for (int i = 0; i < COUNT_OF(choices); i++) {
        if (!wanted(o, choices[i].name)) continue;
        begin_row("%s | %d | %s", crowd_name(played.kind), played.unit_count, choices[i].name);
        runner runners[] = {{ESPY_RUNNER, .twist = choices[i].twist}, {GRID_RUNNER(native_grid)}};
        if (race(o, played, runners, COUNT_OF(runners))) record(SPEED_COLUMN, RATIO, by_medians(&runners[1], runners));
    }
}

static void run_choices(const options *o) { for_each_crowd(o, HORDE, race_choices); }

const section choices_section = {
    .name = "choices",
    .title = "Choices of target",
    .about = "The frame with targets, for each way of choosing. The grid always picks the nearest.",
    .row_headings = "crowd | units | choice",
    .run = run_choices,
    .cases = {"battle stealth horde", "nearest farthest held-longest highest lowest keep-target"},
    .sizes = {2000, 20000},
    .steps = 40,
    .runs = 3,
};
