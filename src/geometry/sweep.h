/* When, during a step, a moving unit touches a moving and turning sector. */
#ifndef ESPY_GEOMETRY_SWEEP_H
#define ESPY_GEOMETRY_SWEEP_H

#include "geometry/sector.h"
#include "geometry/span.h"

/* A unit's offset from a sensor, and the sensor's facing, at one instant. Both are on the ground. */
typedef struct espy_relative_pose {
    espy_dvec offset, facing;
} espy_relative_pose;

/* The first time from `begin` on at which the line between the two is clear, or any time after `end`. */
typedef double espy_first_clear_fn(void *context, double begin, double end);

typedef struct espy_contact {
    double time;  /* or ESPY_NEVER */
    bool touches; /* at some time, clear or not */
    bool delayed; /* it touched before `time`, behind a wall */
} espy_contact;

/* Asks for the first time at which a unit is within `reach` of a sector with a clear line. For the last such time, swap
 * the two poses. */
typedef struct espy_sweep {
    const espy_sector *sector;
    double reach;
    const espy_relative_pose *from, *to; /* at time 0 and time 1 */
    espy_first_clear_fn *first_clear;    /* NULL if the line is always clear */
    void *context;
    espy_contact contact; /* the answer */
} espy_sweep;

/* A set of sweeps is 64 bits, and each takes about 500 bytes of stack in all. */
enum { ESPY_MOST_SWEEPS = 48 };

/* Answers a set of the sweeps. Many together take far less time than each alone. */
void espy_find_contacts(espy_sweep *sweeps, uint64_t asked);

/* How far, in ranges, the straight pieces of a turn may stray: half of what the rules allow. */
#define ESPY_TURN_TOLERANCE 5e-4

/* The bound on a turn's bow. In the frame of a sensor that turns steadily, a unit that moves straight follows a curve,
 * which is never farther from its chord than
 *
 *     turn^2 / 8 * distance + turn / 4 * travel,
 *
 * where `turn` is in radians, `travel` is how far the offset moves, and `distance` is the most that its length gets to.
 * For the curve is R(t) p(t), a steady rotation of a steady move. Its second derivative is R'' p + 2 R' p', of length
 * at most turn^2 * distance + 2 * turn * travel. Over a time of 1, a curve strays from its chord by an eighth of that.
 */
static inline double espy_bow(double turn, double distance, double travel)
{
    return turn * (turn * distance + 2 * travel) / 8;
}

/* The angle between two facings of length 1 is at most chord * (1 + this * chord^2). It is 2 asin(chord / 2), and
 * (angle / chord - 1) / chord^2 rises from 1/24 to (pi / 2 - 1) / 4 = 0.143 as the chord goes from 0 to 2. */
#define ESPY_ARC_PER_CHORD_CUBED 0.15

/* A max_sweep in the form that espy_turn_snaps takes: the tangent of half of it. */
static inline float espy_sweep_limit(float max_sweep_degrees)
{
    /* A turn of just max_sweep is within it, though the facings were rounded. */
    espy_dvec half = espy_direction(espy_min(max_sweep_degrees + 1e-5, 179.999995) / 2);
    return (float)(half.y / half.x * (1 + 1e-7));
}

/* Is the turn between two ground facings too large to sweep? The tangent of half of it is the length of their
 * difference over that of their sum. */
static inline bool espy_turn_snaps(espy_dvec from, espy_dvec to, float limit)
{
    espy_dvec chord = espy_sub(to, from);
    espy_dvec sum = espy_add(from, to);
    return espy_dot(chord, chord) > (double)limit * limit * espy_dot(sum, sum);
}

#endif
