#include "draw/region.h"

#include "draw/gather.h"
#include "draw/tracer.h"

/* Room to work in. This is most of the stack that drawing takes. */
typedef struct region_scratch {
    espy_horizon horizon;
    espy_batch batch;
} region_scratch;

/* A wall inside the hole cuts a ring open. Starting the trace at that cut keeps each piece in one outline. */
static void start_ring_at_cut(espy_frame *frame, const espy_viewer *viewer, region_scratch *scratch)
{
    double inside_hole = frame->hole * (1 - ESPY_SLIVER);
    espy_gather_nearest(viewer, frame, inside_hole, &scratch->batch);
    if (!scratch->batch.count) return;

    const espy_span *wall = &scratch->batch.sightings[0].span;
    double nearest = espy_span_bearing(wall, wall->line);
    double opposite = nearest - copysign(ESPY_HALF_TURN, nearest);
    espy_frame_face(frame, espy_frame_direction(frame, opposite));
    frame->all_round = false;
}

static void add_batch_to_horizon(region_scratch *scratch)
{
    for (int i = 0; i < scratch->batch.count; i++)
        espy_horizon_add(&scratch->horizon, &scratch->batch.sightings[i].span);
}

/* Works outward through a patch's bearings, doubling the depth until all that lies beyond is hidden or out of range.
 * Returns false if the horizon gave up some of those bearings. */
static bool add_walls_outward(const espy_frame *frame, const espy_viewer *viewer, region_scratch *scratch,
                              espy_patch *patch, double depth)
{
    espy_batch *batch = &scratch->batch;
    batch->count = 0;
    for (double limit = espy_patch_survey(patch, frame, &scratch->horizon); patch->inner < limit;) {
        patch->outer = espy_min(depth, limit);
        espy_gather_patch(viewer, frame, &scratch->horizon, patch, batch);
        add_batch_to_horizon(scratch);
        if (espy_horizon_end(&scratch->horizon) < patch->to) return false;
        if (batch->count) limit = espy_patch_survey(patch, frame, &scratch->horizon);
        if (batch->count == ESPY_BATCH_CAPACITY) continue;
        batch->count = 0;
        patch->inner = patch->outer, depth *= 2;
    }
    return true;
}

/* Adds every wall that shows. `depth` is how far the first patch in each direction goes. */
static void complete_horizon(const espy_frame *frame, const espy_viewer *viewer, region_scratch *scratch, double depth)
{
    for (double from = scratch->horizon.spans[0].from; from < espy_horizon_end(&scratch->horizon);) {
        espy_patch patch;
        espy_patch_start(&patch, frame, from, espy_min(from + ESPY_QUARTER_TURN, espy_horizon_end(&scratch->horizon)));
        if (add_walls_outward(frame, viewer, scratch, &patch, depth)) from = patch.to;
    }
}

/* One batch is usually all the walls, and one wedge is the whole sector unless more show than a horizon holds. */
static void trace_wedges(espy_tracer *tracer, const espy_viewer *viewer, region_scratch *scratch)
{
    const espy_frame *frame = tracer->frame;
    espy_horizon *horizon = &scratch->horizon;
    espy_batch *batch = &scratch->batch;
    espy_horizon_open(horizon, -frame->half_width, frame->half_width);
    espy_gather_nearest(viewer, frame, frame->range, batch);
    if (!batch->count) return;
    add_batch_to_horizon(scratch);
    bool complete = batch->count < ESPY_BATCH_CAPACITY;
    double depth = espy_max(2 * sqrt(batch->sightings[batch->count - 1].rank), ESPY_MIN_RANGE);
    for (;; complete = false) {
        if (!complete) complete_horizon(frame, viewer, scratch, depth);
        for (int i = 0; i < horizon->count; i++) espy_tracer_add(tracer, &horizon->spans[i]);
        double end = espy_horizon_end(horizon), width = end - horizon->spans[0].from;
        if (frame->half_width - end <= ESPY_SLIVER) return;
        /* Aim to fill two thirds of the next horizon, since one that overflows throws work away. */
        width *= espy_min(2.0 / 3 * ESPY_HORIZON_CAPACITY / horizon->count, 2);
        espy_horizon_open(horizon, end, espy_min(end + width, frame->half_width));
    }
}

void espy_draw_region(espy_pen *pen, const espy_figure *label, const espy_posed_sector *posed, double fov,
                      const espy_viewer *viewer)
{
    region_scratch scratch;
    espy_frame frame;
    espy_tracer tracer;
    espy_frame_set(&frame, posed, fov);
    if (viewer && frame.all_round && frame.hole > 0) start_ring_at_cut(&frame, viewer, &scratch);
    espy_tracer_start(&tracer, pen, label, &frame);
    if (viewer) trace_wedges(&tracer, viewer, &scratch);
    espy_tracer_finish(&tracer);
}
