/* Writes a recorded scene as one animated SVG, with no script and nothing to fetch. */
#ifndef CLI_SVG_H
#define CLI_SVG_H

#include "picture/recording.h"

void write_svg(FILE *out, const recording *rec, const scene *played);

#endif
