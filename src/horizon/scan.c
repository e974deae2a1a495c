#include "horizon/scan.h"

#include "base/assert.h"

void espy_scan_start(espy_scan *scan, const espy_viewer *viewer, const espy_frame *frame)
{
    scan->viewer = viewer;
    scan->frame = frame;
    scan->has_horizon = false;
    espy_gather_nearest(viewer, frame, &scan->batch);
}

const espy_stretch *espy_scan_nearest(const espy_scan *scan)
{
    ESPY_ASSERT(!scan->has_horizon);
    return scan->batch.count ? &scan->batch.walls[0].stretch : NULL;
}

static void add_batch_to_horizon(espy_scan *scan)
{
    for (int i = 0; i < scan->batch.count; i++) espy_horizon_add(&scan->horizon, &scan->batch.walls[i].stretch);
}

/* Works outward between two bearings, doubling the depth until all that lies beyond is hidden or out of range.
 * Returns false if the horizon gave up some of those bearings. */
static bool add_walls_outward(espy_scan *scan, double from, double to)
{
    espy_frustum frustum;
    espy_frustum_start(&frustum, scan->frame, from, to);
    double depth = scan->first_depth;
    scan->batch.count = 0;
    for (;;) {
        double visible_depth = espy_frustum_visible_depth(&frustum, scan->frame, &scan->horizon);
        if (frustum.inner >= visible_depth) return true;
        frustum.outer = espy_min(depth, visible_depth);
        espy_gather_in_frustum(scan->viewer, scan->frame, &scan->horizon, &frustum, &scan->batch);
        add_batch_to_horizon(scan);
        if (espy_horizon_end(&scan->horizon) < to) return false;
        if (espy_wall_batch_is_full(&scan->batch)) continue;
        scan->batch.count = 0;
        frustum.inner = frustum.outer;
        depth *= 2;
    }
}

/* Adds every wall that shows, a quarter turn at a time. A quarter that gets cut short is done again as far as it goes.
 */
static void complete_horizon(espy_scan *scan)
{
    double from = espy_horizon_start(&scan->horizon);
    while (from < espy_horizon_end(&scan->horizon)) {
        double to = espy_min(from + ESPY_QUARTER_TURN, espy_horizon_end(&scan->horizon));
        if (add_walls_outward(scan, from, to)) from = to;
    }
}

static void find_first_horizon(espy_scan *scan)
{
    espy_horizon_open(&scan->horizon, -scan->frame->half_width, scan->frame->half_width);
    add_batch_to_horizon(scan);
    if (scan->batch.count == 0) return;
    /* Twice as far as the batch went, so that the first frustum holds a few times as many walls. */
    scan->first_depth = espy_max(2 * sqrt(scan->batch.walls[scan->batch.count - 1].rank), ESPY_MIN_RANGE);
    if (espy_wall_batch_is_full(&scan->batch)) complete_horizon(scan);
}

/* A horizon that overflows throws work away. So this takes walls to be as dense as in the last wedge, aims to fill two
 * thirds of the capacity, and at most doubles the width. */
static void find_later_horizon(espy_scan *scan)
{
    espy_horizon *horizon = &scan->horizon;
    double from = espy_horizon_end(horizon);
    double growth = espy_min(2.0 / 3 * ESPY_HORIZON_CAPACITY / horizon->count, 2);
    double width = (from - espy_horizon_start(horizon)) * growth;
    espy_horizon_open(horizon, from, espy_min(from + width, scan->frame->half_width));
    complete_horizon(scan);
}

bool espy_scan_next(espy_scan *scan)
{
    if (!scan->has_horizon)
        find_first_horizon(scan);
    else if (scan->frame->half_width - espy_horizon_end(&scan->horizon) > ESPY_SLIVER)
        find_later_horizon(scan);
    else
        return false;
    scan->has_horizon = true;
    ESPY_ASSERT(espy_horizon_is_valid(&scan->horizon));
    return true;
}
