/* When, during a step, a moving unit touches a moving and turning sector. */
#ifndef ESPY_GEOMETRY_SWEEP_H
#define ESPY_GEOMETRY_SWEEP_H

#include "geometry/sector.h"
#include "geometry/span.h"

/* A unit's offset from a sensor and the sensor's facing, on the ground, at time 0 and time 1. */
typedef struct espy_passage {
    espy_dvec from, to;
    espy_dvec facing_from, facing_to;
} espy_passage;

/* The first time from `begin` on at which the line between the two is clear, or any time after `end`. */
typedef double espy_first_clear_fn(void *context, double begin, double end);

typedef struct espy_contact {
    double time;  /* or ESPY_NEVER */
    bool touches; /* at some time, clear or not */
    bool delayed; /* it touched before `time`, behind a wall */
} espy_contact;

/* The first time at which the unit is within `reach` of the sector with a clear line. `first_clear` may be NULL.
 * For the last such time, pass the passage backward. */
espy_contact espy_first_contact(const espy_sector *sector, const espy_passage *passage, double reach,
                                espy_first_clear_fn *first_clear, void *context);

/* The angle between two facings of length 1 is at most chord * (1 + this * chord^2), for any chord up to 2. */
#define ESPY_ARC_PER_CHORD_CUBED 0.15

/* A max_sweep in the form that espy_turn_snaps takes: the tangent of half of it. */
float espy_sweep_limit(float max_sweep_degrees);

/* Is the turn between two ground facings too large to sweep? */
static inline bool espy_turn_snaps(espy_dvec from, espy_dvec to, float limit)
{
    espy_dvec chord = espy_sub(to, from), middle = espy_add(from, to);
    return espy_dot(chord, chord) > (double)limit * limit * espy_dot(middle, middle);
}

#endif
