/* Plays a step again in pieces, so that the picture shows moves and turns and not only their ends.
 * Every piece is a step of a real world, so targets and awareness are the library's own. */
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "picture/schedule.h"
#include "picture/turn.h"
#include "scene/scene.h"

typedef struct replay {
    stage stage; /* as it is at `time` */
    double time;
    size_t cues_given;
    LIST(turn) turns;    /* one for each of the stage's things */
    espy_world *partway; /* a copy that has gone on to the time that was last asked for */
} replay;

/* Keeps the scene as it is between two steps. Like the rest, false once it has complained. */
bool replay_save(replay *r, const scene *s);

/* Starts on the step whose commands the scene has now been given. */
bool replay_begin(replay *r, const scene *s, const schedule *plan);

/* Leaves `partway` as the world is just before a time. Each time must be later than the last. */
bool replay_until(replay *r, const scene *s, const schedule *plan, double time);

void replay_free(replay *r);

#endif
