/* Seeded trials of one pair that is within a few floats of a boundary at some time in a step: of the shape, of the
 * limit on turns, or of a wall. */
#ifndef TESTS_CLOSE_CALLS_H
#define TESTS_CLOSE_CALLS_H

#include "../game/dice.h"

#include <espy/espy.h>

enum { WATCHER, TARGET, SIDES };

typedef struct trial {
    espy_sensor_def sensor;
    float radius;
    espy_vec2 from[SIDES], to[SIDES];
    espy_vec2 facings[2];
    bool has_wall;
    espy_vec2 wall[2];
} trial;

trial any_trial(dice *d);

/* Three that are too rare among those. */
trial bullet_along_an_edge(dice *d);
trial bullet_from_afar(dice *d);
trial line_past_a_corner(dice *d);

#endif
