#include "draw/pen.h"

#include "base/check.h"

#include <string.h>

espy_canvas espy_default_canvas(void) { return (espy_canvas){.segments = 64, .stamp = ESPY_STAMP}; }

espy_status espy_pen_start(espy_pen *pen, espy_canvas *canvas)
{
    if (!canvas) return ESPY_ERROR_NULL;
    if (canvas->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    if (canvas->segments < 4 || canvas->segments > ESPY_MAX_SEGMENTS) return ESPY_ERROR_SEGMENTS;
    if ((canvas->figure_capacity && !canvas->figures) || (canvas->point_capacity && !canvas->points) ||
        (canvas->corner_capacity && !canvas->corners))
        return ESPY_ERROR_NULL;
    *pen = (espy_pen){.canvas = canvas};
    return ESPY_OK;
}

espy_status espy_pen_finish(const espy_pen *pen)
{
    if (pen->points > UINT32_MAX || pen->corners > UINT32_MAX) return ESPY_ERROR_TOO_MANY;
    pen->canvas->figure_count = (size_t)pen->figures;
    pen->canvas->point_count = (size_t)pen->points;
    pen->canvas->corner_count = (size_t)pen->corners;
    return ESPY_OK;
}

void espy_pen_figure(espy_pen *pen, const espy_figure *prototype)
{
    if (pen->figures < pen->canvas->figure_capacity) {
        espy_figure *figure = &pen->canvas->figures[pen->figures];
        memset(figure, 0, sizeof *figure); /* the padding too, so that equal drawings are equal bytes */
        figure->user_data = prototype->user_data;
        figure->sensor = prototype->sensor;
        figure->origin = prototype->origin;
        figure->first_point = (uint32_t)pen->first_point;
        figure->point_count = (uint32_t)(pen->points - pen->first_point);
        figure->first_corner = (uint32_t)pen->first_corner;
        figure->corner_count = (uint32_t)(pen->corners - pen->first_corner);
        figure->kind = prototype->kind;
        figure->awareness = prototype->awareness;
        figure->alert = prototype->alert;
    }
    pen->figures++;
    pen->first_point = pen->points;
    pen->first_corner = pen->corners;
}
