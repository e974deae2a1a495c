/* Puts a crowd into an Espy world. A unit's user data is its number in the crowd. */
#ifndef BENCH_POPULATE_H
#define BENCH_POPULATE_H

#include "crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

espy_shape shape_of(const crowd_sensor *sensor);
espy_unit populate_unit(espy_world *world, const crowd *c, int unit);
espy_sensor populate_sensor(espy_world *world, const crowd *c, const crowd_sensor *sensor, espy_unit carrier);
espy_wall populate_map(espy_world *world, const tiles *map);

/* A world with a whole crowd in it, and the handles that a game would keep. */
typedef struct population {
    espy_world *world;
    espy_unit *units;
    espy_sensor *sensors;
    espy_wall map;
} population;

population populate(const crowd *c, const espy_world_def *def, bool with_sensors);
void population_free(population *p);

/* One bulk move, with facings only if some sensor has a use for them. */
void population_move(const population *p, const crowd *c);

#ifdef __cplusplus
}
#endif

#endif
