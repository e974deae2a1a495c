/* The exact part of a sector that walls leave visible. */
#ifndef ESPY_DRAW_REGION_H
#define ESPY_DRAW_REGION_H

#include "draw/pen.h"
#include "geometry/sector.h"
#include "walls/blockers.h"

/* Draws it as figures like `prototype`. A NULL viewer draws the whole sector. */
void espy_draw_region(espy_pen *pen, const espy_figure *prototype, const espy_posed_sector *posed, double fov,
                      const espy_viewer *viewer);

#endif
