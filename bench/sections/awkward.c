/* Crowds that are known to make spatial indexes slow, each beside the plain crowd. */
#include "sections.h"

enum { GIANTS = 4, BULLETS = 20, FRIENDS = 10000 };

static void add_outlier(crowd *c) { c->position[0] = (espy_vec2){1e6f, 1e6f}; }

static void add_giants(crowd *c)
{
    for (int i = 0; i < fewer(GIANTS, c->unit_count); i++) c->radius[i] = 100;
}

/* Bullets are the units without sensors. Each goes to a random place on the opposite side. */
static void fly_bullets(crowd *c)
{
    for (int i = c->sensor_count; i < c->unit_count; i++)
        c->position[i] = (espy_vec2){c->position[i].x < c->side / 2 ? c->side : 0, crowd_random(c) * c->side};
}

static void add_bullets(crowd *c)
{
    c->sensor_count -= fewer(BULLETS, c->unit_count);
    for (int i = c->sensor_count; i < c->unit_count; i++) c->sensor_of[i] = -1;
    c->on_every_move = fly_bullets;
}

static void add_turnover(crowd *c) { c->births = c->unit_count / 20; }

static void turn_some(crowd *c, float least_degrees, float most_degrees)
{
    for (int i = 0; i < c->unit_count; i++) {
        if (crowd_random(c) >= 0.1f) continue;
        float angle = (least_degrees + crowd_random(c) * (most_degrees - least_degrees)) * (float)M_PI / 180;
        c->facing[i] = turned(c->facing[i], (espy_vec2){cosf(angle), sinf(angle)});
    }
}

/* Either side of the default max_sweep. */
static void snap_some(crowd *c) { turn_some(c, 105, 255); }
static void swing_some(crowd *c) { turn_some(c, 10, 85); }

static void add_snaps(crowd *c) { c->on_every_move = snap_some; }
static void add_swings(crowd *c) { c->on_every_move = swing_some; }

static void mix_layers(crowd *c)
{
    for (int i = 0; i < c->unit_count; i++) c->layer[i] = 1u << (int)(crowd_random(c) * 32);
    for (int s = 0; s < c->sensor_count; s++) {
        uint32_t low = (uint32_t)(crowd_random(c) * 65536);
        c->sensors[s].detects = low | (uint32_t)(crowd_random(c) * 65536) << 16;
    }
}

static void mix_aspects(crowd *c)
{
    for (int s = 0; s < c->sensor_count; s++) c->sensors[s].aspect = powf(16, crowd_random(c)) / 8;
}

/* Unit 0 is the player, and starts within reach. The friends walk as one, the other way, so the player comes and goes.
 */
static void stack_friends(crowd *c)
{
    enum { FRIEND = 4, PLAYER = 8 };
    c->layer[0] = PLAYER;
    for (int i = 1; i < fewer(FRIENDS + 1, c->unit_count); i++) {
        c->position[i] = (espy_vec2){c->position[0].x + 8, c->position[0].y};
        c->velocity[i] = (espy_vec2){-c->velocity[0].x, -c->velocity[0].y};
        c->spin[i] = c->spin[0];
        c->layer[i] = FRIEND;
        c->sensors[i].detects = PLAYER;
    }
}

static const struct awkward {
    const char *name, *about;
    crowd_kind kind;
    crowd_change_fn *twist;
} awkward_crowds[] = {
    {"outlier", "one unit a million away", BATTLE, add_outlier},
    {"giants", "4 bodies of radius 100", BATTLE, add_giants},
    {"bullets", "20 cross the map each step", BATTLE, add_bullets},
    {"turnover", "5% removed and added each step", BATTLE, add_turnover},
    {"layers", "32 layers, random masks", BATTLE, mix_layers},
    {"aspects", "from 1/8 to 2", BATTLE, mix_aspects},
    {"friends", "10,000 on one spot watch a player", BATTLE, stack_friends},
    {"snaps", "10% of stealth's cones snap each step", STEALTH, add_snaps},
    {"swings", "10% of them sweep by 10° to 85°", STEALTH, add_swings},
};

static double per_step(const runner *r, uint64_t total) { return (double)total / r->steps; }

static void race_awkward(const options *o, const struct awkward *awkward, int size)
{
    begin_row("%s | %s | %d", awkward->name, awkward->about, size);
    runner runners[] = {{.name = "awkward", .contender = &espy_events_contender, .twist = awkward->twist},
                        {.name = "plain", .contender = &espy_events_contender}};
    if (!race(o, (course){.kind = awkward->kind, .unit_count = size}, runners, COUNT_OF(runners))) return;
    record("cost", RATIO, by_means(&runners[0], &runners[1]));
    record("events a step", AMOUNT, per_step(&runners[0], runners[0].total.events));
    record("in the plain crowd", AMOUNT, per_step(&runners[1], runners[1].total.events));
}

static void run_awkward(const options *o)
{
    for (const struct awkward *awkward = awkward_crowds; awkward < awkward_crowds + COUNT_OF(awkward_crowds); awkward++)
        for (const int *size = o->sizes; *size && wanted(o, awkward->name); size++) race_awkward(o, awkward, *size);
}

const section awkward_section = {
    .name = "awkward",
    .title = "Awkward crowds",
    .about = "Each beside the plain crowd. Times are of the median step, and the cost is by means.",
    .row_headings = "case | about | units",
    .run = run_awkward,
    .cases = {"outlier giants bullets turnover layers aspects friends snaps swings"},
    .sizes = {2000, 20000},
    .steps = 60,
    .runs = 3,
};

static int movers_in(const crowd *c) { return (c->unit_count + 99) / 100; }

static void stop_most(crowd *c)
{
    for (int i = movers_in(c); i < c->unit_count; i++) {
        c->velocity[i] = (espy_vec2){0, 0};
        c->spin[i] = (espy_vec2){1, 0};
    }
}

static void stop_and_omit_most(crowd *c)
{
    stop_most(c);
    c->reported_count = movers_in(c);
}

static void race_still(const options *o, course played)
{
    runner runners[] = {
        {.name = "all passed", .contender = &espy_events_contender, .twist = stop_most},
        {.name = "movers passed", .contender = &espy_events_contender, .twist = stop_and_omit_most},
        {.name = "everyone moves", .contender = &espy_events_contender},
    };
    if (!race(o, played, runners, COUNT_OF(runners))) return;
    record_with_target("speed, all passed", RATIO, by_medians(&runners[2], &runners[0]), at_least(2));
    record_with_target("speed, movers passed", RATIO, by_medians(&runners[2], &runners[1]), at_least(2));
}

static void run_still(const options *o) { for_each_crowd(o, STEALTH, race_still); }

const section still_section = {
    .name = "still",
    .title = "Standing still",
    .about = "99% stand still. A game may pass every unit to the bulk move, or only those that moved.",
    .row_headings = "crowd | units",
    .run = run_still,
    .cases = {"battle stealth"},
    .sizes = {20000},
    .steps = 60,
    .runs = 3,
};
