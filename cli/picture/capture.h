/* Sorts the library's figures into a recording's timelines. */
#ifndef CLI_CAPTURE_H
#define CLI_CAPTURE_H

#include "picture/recording.h"

/* Records all but the walls of a world, which is the scene's own or a copy. Complains if the recording grows too large.
 */
bool capture_frame(recording *rec, const scene *s, const espy_world *world, uint32_t frame);

/* Records every edge that a change may touch: as going before it, and as coming after it. */
void capture_wall(recording *rec, const stage *s, change c);

#endif
