/* Spans: the stretches of time in which something that moves steadily, from time 0 to time 1, is inside a shape. */
#ifndef ESPY_GEOMETRY_SPAN_H
#define ESPY_GEOMETRY_SPAN_H

#include "geometry/vec.h"

/* A time after the step: it never happens. */
#define ESPY_NEVER 2.0

/* Its ends are included. It is empty when it begins after it ends. */
typedef struct espy_time_span {
    double begin, end;
} espy_time_span;

#define ESPY_NO_TIME ((espy_time_span){ESPY_NEVER, -ESPY_NEVER})
#define ESPY_WHOLE_STEP ((espy_time_span){0, 1})

static inline bool espy_span_is_empty(espy_time_span span) { return span.begin > span.end; }

static inline espy_time_span espy_span_overlap(espy_time_span a, espy_time_span b)
{
    return (espy_time_span){espy_max(a.begin, b.begin), espy_min(a.end, b.end)};
}

/* The least span that covers both. */
static inline espy_time_span espy_span_hull(espy_time_span a, espy_time_span b)
{
    if (espy_span_is_empty(a)) return b;
    if (espy_span_is_empty(b)) return a;
    return (espy_time_span){espy_min(a.begin, b.begin), espy_max(a.end, b.end)};
}

/* When a value that changes steadily is at most 0. */
static inline espy_time_span espy_span_not_above_zero(double from, double to)
{
    if ((from <= 0) == (to <= 0)) return from <= 0 ? ESPY_WHOLE_STEP : ESPY_NO_TIME;
    double crossing = from / (from - to);
    return from <= 0 ? (espy_time_span){0, crossing} : (espy_time_span){crossing, 1};
}

static inline espy_time_span espy_span_within(double from, double to, double low, double high)
{
    return espy_span_overlap(espy_span_not_above_zero(low - from, low - to),
                             espy_span_not_above_zero(from - high, to - high));
}

/* When a point is in a disc about the origin. Solved about the closest approach, which long paths do not blur: the path
 * misses the origin by cross(from, move) / speed, at the time -dot(from, move) / speed^2, and is in the disc for
 * sqrt(radius^2 - miss^2) / speed either side of that. Each term below is scaled by a power of the speed. */
static inline espy_time_span espy_span_in_disc(espy_dvec from, espy_dvec to, double radius)
{
    espy_dvec move = espy_sub(to, from);
    double speed_square = espy_dot(move, move);
    if (speed_square == 0) return espy_dot(from, from) <= radius * radius ? ESPY_WHOLE_STEP : ESPY_NO_TIME;
    double miss = espy_cross(from, move);
    double half_square = radius * radius * speed_square - miss * miss;
    if (half_square < 0) return ESPY_NO_TIME;
    double closest = -espy_dot(from, move);
    double half = sqrt(half_square);
    return espy_span_overlap(ESPY_WHOLE_STEP,
                             (espy_time_span){(closest - half) / speed_square, (closest + half) / speed_square});
}

#endif
