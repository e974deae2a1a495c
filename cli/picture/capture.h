/* Sorts the library's figures into a recording's timelines. */
#ifndef CLI_CAPTURE_H
#define CLI_CAPTURE_H

#include "picture/recording.h"

/* Records the way that each unit has come by a time in the step, even if it is gone by then. Call this first. */
void capture_trails(recording *rec, uint32_t frame, double time);

/* Records all but the walls of a world, which is the scene's own or a replay's, and has these things.
 * Complains if the recording grows too large. */
bool capture_frame(recording *rec, const scene *s, const thing *things, const espy_world *world, uint32_t frame);

/* Records every edge that a change may touch: as going before it, and as coming after it. */
void capture_wall(recording *rec, const stage *s, change c);

#endif
