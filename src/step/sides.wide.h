/* What some edges do to one line of sight throughout a step, in floats.
 *
 * Four signed areas say whether an edge crosses a line, as in geometry/shadow.c: which side of the edge the eye is on,
 * which side the unit is on, and which side of the line each end of the edge is on. Each is at most quadratic in time,
 * and so stays between the three control values of that curve. An edge blocks if each pair has opposite signs, and
 * misses if either pair has the same.
 *
 * The area of an end, over its distance from the eye, is how far the ray through it passes from the unit's centre. So
 * the same signs, with a body's reach to spare, say that the edge spans the whole body or misses all of it. The centre
 * being behind such an edge is enough to hide the body: what pokes through is parted from it. */
#ifndef WIDE_SIDES_H
#define WIDE_SIDES_H

#include "lanes/boxes.h"
#include "step/stages.h"

/* The least and the greatest that a signed area may be during the step. */
typedef struct wide_interval {
    wide_float low, high;
} wide_interval;

ESPY_INLINE wide_interval wide_interval_of(wide_float a, wide_float b)
{
    return (wide_interval){wide_min(a, b), wide_max(a, b)};
}

/* Above 0 by the margin with which both surely have the same sign. */
ESPY_INLINE wide_float wide_alike(wide_interval a, wide_interval b)
{
    return wide_max(wide_min(a.low, b.low), wide_negate(wide_max(a.high, b.high)));
}

ESPY_INLINE wide_float wide_opposed(wide_interval a, wide_interval b)
{
    return wide_alike(a, (wide_interval){wide_negate(b.high), wide_negate(b.low)});
}

/* A point's offset from the eye, at the two ends of the step. */
typedef struct wide_offsets {
    wide_vec from, to;
} wide_offsets;

/* Which side of a line one end of an edge is on. */
typedef struct wide_side {
    wide_float at_start, at_end;
    wide_interval throughout;
} wide_side;

ESPY_INLINE wide_side wide_side_of(wide_offsets line, wide_offsets point)
{
    wide_side side = {.at_start = wide_cross(line.from, point.from), .at_end = wide_cross(line.to, point.to)};
    wide_float middle = wide_scale(wide_add(wide_cross(line.from, point.to), wide_cross(line.to, point.from)), 0.5F);
    wide_interval ends = wide_interval_of(side.at_start, side.at_end);
    side.throughout = (wide_interval){wide_min(ends.low, middle), wide_max(ends.high, middle)};
    return side;
}

ESPY_INLINE wide_offsets wide_offsets_between(wide_offsets from, wide_offsets to)
{
    return (wide_offsets){wide_between(from.from, to.from), wide_between(from.to, to.to)};
}

ESPY_INLINE wide_float wide_greatest_length(wide_offsets offset)
{
    return wide_sqrt(wide_max(wide_dot(offset.from, offset.from), wide_dot(offset.to, offset.to)));
}

/* The most that some edges' lengths and their ends' distances get to, and how far rounding may move an area. */
typedef struct wide_edge_sizes {
    wide_float first, second, edge, pad;
} wide_edge_sizes;

ESPY_INLINE wide_edge_sizes wide_sizes_of_edges(wide_offsets first, wide_offsets second, float longest_line)
{
    wide_edge_sizes sizes = {.first = wide_greatest_length(first),
                             .second = wide_greatest_length(second),
                             .edge = wide_greatest_length(wide_offsets_between(first, second))};
    wide_float size = wide_plus(wide_add(sizes.first, sizes.second), longest_line);
    sizes.pad = wide_plus(wide_scale(wide_square(size), WIDE_AREA_ROUNDING), 1e-30F);
    return sizes;
}

typedef struct wide_sides {
    wide_interval eye, unit, first, second;
} wide_sides;

ESPY_INLINE wide_interval wide_widened(wide_interval area, wide_float length, float reach)
{
    wide_float by = wide_scale(length, reach);
    return (wide_interval){wide_sub(area.low, by), wide_add(area.high, by)};
}

/* The ESPY_SIGHT_ bits of a line, given the lanes that count and those of them that may hide it. */
ESPY_INLINE uint8_t wide_sight_past_edges(const wide_sides *sides, const wide_edge_sizes *sizes, float reach,
                                          uint32_t lanes, uint32_t hiding)
{
    wide_interval first = sides->first;
    wide_interval second = sides->second;
    wide_float misses = wide_max(wide_alike(sides->eye, sides->unit), wide_alike(first, second));
    uint32_t near_centre = lanes & ~wide_bits(wide_greater(misses, sizes->pad));
    uint32_t near_body = near_centre;
    if (reach > 0) {
        first = wide_widened(first, sizes->first, reach);
        second = wide_widened(second, sizes->second, reach);
        misses =
            wide_max(wide_alike(sides->eye, wide_widened(sides->unit, sizes->edge, reach)), wide_alike(first, second));
        near_body = lanes & ~wide_bits(wide_greater(misses, sizes->pad));
    }
    wide_float blocks = wide_min(wide_opposed(sides->eye, sides->unit), wide_opposed(first, second));
    return (uint8_t)((near_body ? ESPY_SIGHT_DOUBTFUL : 0) | (near_centre ? ESPY_SIGHT_CENTRE_DOUBTFUL : 0) |
                     (hiding & wide_bits(wide_greater(blocks, sizes->pad)) ? ESPY_SIGHT_HIDDEN : 0));
}

#endif
