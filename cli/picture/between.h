/* A world as it is partway through a step, so that the picture shows moves and turns and not only their ends.
 *
 * Whether a turn is swept or snaps is the library's to say, so it is asked. In a copy of the world, the unit stands
 * still, its first cone is made thin, and a probe is put halfway round the turn. Only a swept turn finds the probe. */
#ifndef CLI_BETWEEN_H
#define CLI_BETWEEN_H

#include <espy/espy.h>

/* How a unit gets from the start of a step to its end. */
typedef struct motion {
    espy_pose start;
    bool sweeps; /* its turn; the rest is about that turn */
    espy_sensor cone;
    espy_unit probe;
    double aspect, start_angle, turn; /* on the cone's ground, in radians */
} motion;

/* Where a unit is going and which way it will face. All zeros if it no longer exists. */
espy_pose unit_pose(const espy_world *world, espy_unit unit);

/* Sets up the question in a copy of the world that has yet to step. The probe takes the unit's user data. */
void probe_turn(espy_world *trial, espy_unit unit, motion *m);

/* Takes the answer from an event of that step whose unit has that user data. */
void read_probe(const espy_event *event, motion *m);

/* Shortens the coming move of a unit to a fraction, and its turn too unless that snaps. */
void shorten_motion(espy_world *world, espy_unit unit, const motion *m, float fraction);

#endif
