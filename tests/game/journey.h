/* A run of calls on one unit and its sensors, within one frame, that makes legs. */
#ifndef TESTS_JOURNEY_H
#define TESTS_JOURNEY_H

#include "game.h"

void game_journey(game *g);

#endif
