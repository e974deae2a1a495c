#include "draw/region.h"

#include "draw/tracer.h"
#include "horizon/scan.h"

/* A wall inside the hole cuts a ring open. Turning the frame so that the trace starts and ends in that cut keeps each
 * piece in one outline. A stretch's line points at its nearest point. */
static void turn_back_to_cut(espy_frame *frame, const espy_stretch *wall)
{
    double cut = espy_stretch_bearing(wall, wall->line);
    espy_frame_face(frame, espy_frame_direction(frame, cut - copysign(ESPY_HALF_TURN, cut)));
}

/* The nearest wall inside the hole, or NULL. It lasts until the scan is started again. */
static const espy_stretch *find_wall_in_hole(espy_scan *scan, const espy_viewer *viewer, const espy_frame *frame)
{
    espy_frame hole = *frame;
    hole.range = frame->hole * (1 - ESPY_SLIVER);
    espy_scan_start(scan, viewer, &hole);
    return espy_scan_nearest(scan);
}

static void draw_open_region(espy_pen *pen, const espy_figure *prototype, const espy_frame *frame)
{
    espy_tracer tracer;
    espy_tracer_start(&tracer, pen, prototype, frame, frame->fov == 360);
    espy_tracer_finish(&tracer);
}

static void draw_region_among_walls(espy_pen *pen, const espy_figure *prototype, espy_frame *frame,
                                    const espy_viewer *viewer)
{
    espy_scan scan;
    bool is_round = frame->fov == 360;
    const espy_stretch *cut = is_round && frame->hole > 0 ? find_wall_in_hole(&scan, viewer, frame) : NULL;
    if (cut) turn_back_to_cut(frame, cut);
    espy_scan_start(&scan, viewer, frame);
    espy_tracer tracer;
    espy_tracer_start(&tracer, pen, prototype, frame, is_round && !cut);
    while (espy_scan_next(&scan))
        for (int i = 0; i < scan.horizon.count; i++) espy_tracer_add(&tracer, &scan.horizon.stretches[i]);
    espy_tracer_finish(&tracer);
}

void espy_draw_region(espy_pen *pen, const espy_figure *prototype, const espy_posed_sector *posed, double fov,
                      const espy_viewer *viewer)
{
    espy_frame frame;
    espy_frame_set(&frame, posed, fov);
    if (viewer)
        draw_region_among_walls(pen, prototype, &frame, viewer);
    else
        draw_open_region(pen, prototype, &frame);
}
