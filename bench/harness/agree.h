/* Checks that the work which was timed gave the right pairs and targets, give or take those within rounding of an edge.
 */
#ifndef BENCH_AGREE_H
#define BENCH_AGREE_H

#include "race.h"

/* Two runners that have taken as many steps must have found the same. */
void check_same_pairs(const runner *a, const runner *b);

/* Tests a spread of a runner's sensors against every unit. This covers crowds that no peer can play. */
void check_some_sensors(const runner *r);

/* Two finished runs of Espy must have given the same bytes. */
void check_same_events(const runner *a, const runner *b);

#endif
