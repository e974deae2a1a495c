#include "draw/region.h"

#include "draw/tracer.h"
#include "horizon/scan.h"

/* A wall inside the hole cuts a ring open, and a tile against the eye a disc. Turning the frame so that the trace
 * starts and ends in that cut keeps each piece in one outline. A stretch's line points at its nearest point. */
static void turn_back_to_cut(espy_frame *frame, const espy_stretch *wall)
{
    double cut = espy_stretch_bearing(wall, wall->line);
    espy_frame_face(frame, espy_frame_direction(frame, cut - copysign(ESPY_HALF_TURN, cut)));
}

/* The wall that cuts a ring or a disc open, or NULL. For a disc, it leaves the scan started. */
static const espy_stretch *find_cut(espy_scan *scan, const espy_viewer *viewer, const espy_frame *frame)
{
    if (frame->hole > 0) {
        espy_frame hole = *frame;
        hole.range = frame->hole * (1 - ESPY_SLIVER);
        espy_scan_start(scan, viewer, &hole);
        return espy_scan_nearest(scan);
    }
    espy_scan_start(scan, viewer, frame);
    const espy_stretch *nearest = espy_scan_nearest(scan);
    return nearest && espy_stretch_is_at_eye(nearest) ? nearest : NULL;
}

static void trace_walls(espy_tracer *tracer, espy_frame *frame, const espy_viewer *viewer)
{
    espy_scan scan;
    const espy_stretch *cut = tracer->surrounds_eye ? find_cut(&scan, viewer, frame) : NULL;
    if (cut) {
        turn_back_to_cut(frame, cut);
        tracer->surrounds_eye = false;
    }
    bool is_whole_disc = tracer->surrounds_eye && frame->hole == 0;
    if (!is_whole_disc) espy_scan_start(&scan, viewer, frame);
    while (espy_scan_next(&scan))
        for (int i = 0; i < scan.horizon.count; i++) espy_tracer_add(tracer, &scan.horizon.stretches[i]);
}

void espy_draw_region(espy_pen *pen, const espy_figure *prototype, const espy_posed_sector *posed, double fov,
                      const espy_viewer *viewer)
{
    espy_frame frame;
    espy_frame_set(&frame, posed, fov);
    /* The tracer starts first, so that the processor works out its sine and cosine while it searches for walls. */
    espy_tracer tracer;
    espy_tracer_start(&tracer, pen, prototype, &frame);
    if (viewer) trace_walls(&tracer, &frame, viewer);
    espy_tracer_finish(&tracer);
}
