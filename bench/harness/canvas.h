/* A canvas with buffers. */
#ifndef BENCH_CANVAS_H
#define BENCH_CANVAS_H

#include "support.h"

static inline espy_canvas canvas_make(size_t figures, size_t points, size_t corners)
{
    espy_canvas canvas = espy_default_canvas();
    canvas.figures = NEW(espy_figure, figures);
    canvas.points = NEW(espy_vec2, points);
    canvas.corners = NEW(espy_vec2, corners);
    canvas.figure_capacity = figures;
    canvas.point_capacity = points;
    canvas.corner_capacity = corners;
    return canvas;
}

/* Drawing past a buffer's end only counts, which would be a false figure. */
static inline void must_draw(espy_status status, const espy_canvas *canvas)
{
    must(status);
    if (canvas->figure_count > canvas->figure_capacity || canvas->point_count > canvas->point_capacity ||
        canvas->corner_count > canvas->corner_capacity)
        fail("a drawing did not fit its canvas");
}

static inline void canvas_free(espy_canvas *canvas)
{
    free(canvas->figures);
    free(canvas->points);
    free(canvas->corners);
}

#endif
