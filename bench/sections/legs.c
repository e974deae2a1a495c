/* What legs cost: a last move before each death, and long chains of waypoints. */
#include "crowd/populate.h"
#include "sections.h"

static void race_last_moves(const options *o, course played)
{
    runner runners[] = {{.name = "moved first", .contender = &espy_events_contender, .chosen.last_moves = true},
                        {.name = "not", .contender = &espy_events_contender}};
    played.style = GAME_FRAME;
    if (race(o, played, runners, COUNT_OF(runners)))
        record_with_target("cost", RATIO, by_medians(&runners[0], &runners[1]), at_most(1.15));
}

static void run_last_moves(const options *o) { for_each_crowd(o, DUNGEON, race_last_moves); }

const section last_moves_section = {
    .name = "last-moves",
    .title = "Last moves",
    .about = "The game frame, in which every unit that is removed has moved and turned first, and in which none has.",
    .row_headings = "crowd | units",
    .run = run_last_moves,
    .cases = {"battle stealth horde islands dungeon"},
    .sizes = {2000, 20000},
    .steps = 100,
    .runs = 5,
};

enum { WALKERS = 100, WALKED_CROWD = 2000 };

/* Every walker goes round and round its place, so it meets the same sensors on each lap. */
static double seconds_a_leg(const options *o, int size)
{
    int legs = size < ESPY_MAX_LEGS ? size : ESPY_MAX_LEGS;
    crowd c = crowd_make(BATTLE, WALKED_CROWD, o->seed);
    population p = populate(&c, NULL, true);
    must(espy_world_step(p.world, CROWD_DT));
    double start = seconds_now(o);
    for (int walker = 0; walker < WALKERS; walker++) {
        espy_vec2 centre = c.position[walker];
        espy_vec2 out = {3, 0};
        for (int leg = 0; leg < legs; leg++) {
            out = turned(out, (espy_vec2){0.8F, 0.6F});
            must(espy_unit_move_via(p.world, p.units[walker], (espy_vec2){centre.x + out.x, centre.y + out.y}));
        }
    }
    must(espy_world_step(p.world, CROWD_DT));
    double seconds = seconds_now(o) - start;
    population_free(&p);
    crowd_free(&c);
    return seconds / (WALKERS * legs);
}

static void run_waypoints(const options *o) { record_growth(o, "a leg, at a tenth of the size", seconds_a_leg); }

const section waypoints_section = {
    .name = "waypoints",
    .title = "Waypoints",
    .about = "In a battle of 2,000, 100 units walk in circles by waypoints within one step. A growth near 1 is linear.",
    .row_headings = "legs each",
    .run = run_waypoints,
    .sizes = {2000},
    .steps = 1,
    .runs = 3,
};
