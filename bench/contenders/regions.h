/* What the two ways of finding what guards see have in common. */
#ifndef BENCH_REGIONS_H
#define BENCH_REGIONS_H

#include "contender.h"

#define GUARDS 1000

static inline int guards_in(const crowd *c) { return c->sensor_count < GUARDS ? c->sensor_count : GUARDS; }

static inline double triangle_area(espy_vec2 a, espy_vec2 b, espy_vec2 c)
{
    return fabs((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;
}

/* The sum of the areas that the guards see, by each way. */
double area_by_regions(const crowd *c);
double area_by_fans(const crowd *c);

#endif
