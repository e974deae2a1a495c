/* Writes the regions, walls, lines, units and labels of a recorded scene. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "picture/pen.h"

void write_figures(const pen *p, const stage *s);

#endif
