/* Espy's exact visible region beside a fan of rays. */
#include "contenders/regions.h"
#include "sections.h"

static void check_areas(const options *o, int size)
{
    crowd c = crowd_make(DUNGEON, size, o->seed);
    double exact = area_by_regions(&c), sampled = area_by_fans(&c);
    if (fabs(exact / sampled - 1) > 0.02) fail("the regions cover %g and the fans %g", exact, sampled);
    crowd_free(&c);
}

static void run_regions(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        begin_row("%d", *size);
        check_areas(o, *size);
        runner runners[] = {{.name = "Espy", .contender = &espy_regions}, {.name = "100 rays", .contender = &ray_fans}};
        if (race(o, (course){.kind = DUNGEON, .unit_count = *size}, runners, COUNT_OF(runners)))
            record_with_target("speed against the rays", RATIO, by_medians(&runners[1], runners), at_least(2));
    }
}

const section regions_section = {
    .name = "regions",
    .title = "Visible regions",
    .about = "The time to find what 1,000 guards see in the dungeon. Espy writes outlines and triangles, and the fan "
             "only the ends of its rays. Their areas are checked to agree.",
    .row_headings = "units",
    .run = run_regions,
    .sizes = {2000, 20000},
    .steps = 100,
    .runs = 3,
};
