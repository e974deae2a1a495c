/* Asking one sensor about each of the very many units that it holds. */
#include "crowd/populate.h"
#include "sections.h"

static double seconds_a_call(const options *o, int size)
{
    crowd c = crowd_make(BATTLE, size + 1, o->seed);
    population p = populate(&c, NULL, false);
    crowd_sensor over_all = {.range = 2 * c.side, .aspect = 1, .fov = 360, .detects = ESPY_ALL_LAYERS};
    espy_sensor sensor = populate_sensor(p.world, &c, &over_all, p.units[size]);
    must(espy_world_step(p.world, CROWD_DT));
    double start = seconds_now(o);
    for (int i = 0; i < size; i++) {
        bool holds;
        must(espy_sensor_holds(p.world, sensor, p.units[i], &holds));
        if (!holds) fail("the sensor does not hold unit %d", i);
    }
    double seconds = seconds_now(o) - start;
    population_free(&p);
    crowd_free(&c);
    return seconds / size;
}

static void run_holds(const options *o) { record_growth(o, "a call, at a tenth of the size", seconds_a_call); }

const section holds_section = {
    .name = "holds",
    .title = "One sensor that holds everybody",
    .about = "`espy_sensor_holds` for each unit. A growth near 1 is linear in all, and one near 10 is quadratic.",
    .row_headings = "units",
    .run = run_holds,
    .sizes = {100000},
    .steps = 1,
    .runs = 3,
};
