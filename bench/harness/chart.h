/* The headline picture: Espy beside the grid, on the game frame and the steady one. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

#include "figures.h"

/* The columns of the frames' table that it shows. */
#define ESPY_COLUMN "Espy"
#define GRID_COLUMN "grid"
#define SPEED_COLUMN "speed against the grid"

/* Writes chart.svg from the frames' figures at 20,000 units, if they are all there. */
void chart_write(const char *folder, figure_list frames);

#endif
